"""What both lessons are: figures with settings, and one task for each check question."""

from collections.abc import Iterable

from app.engine.field import Values
from app.engine.snapshot import Snapshot, Task
from app.learn.teachable import Teachable


class LessonWithChecks(Teachable[Values]):
    def parse(self, values: Values) -> Values:
        return values

    def tasks(self, snapshot: Snapshot[Values]) -> Iterable[Task]:
        return [
            Task(each.name, each.prompt, snapshot.checks[each.name].passed)
            for each in self.fixed_questions
        ]

"""A check, and a page of practice on one idea. Each student has their own numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import cycle
from typing import NamedTuple

from app.digests import digest
from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import Field, Kind
from app.engine.idea import Idea
from app.engine.question import Check, ChoiceQuestion, Question
from app.engine.snapshot import Snapshot, Task
from app.engine.state import State
from app.i18n import N_, _
from app.learn.ideas import stories
from app.learn.ideas.problems import PROBLEMS, Numbers, ShortProblem
from app.learn.ideas.stories import Story
from app.learn.teachable import RoomQuestion, TextActivity

BEFORE, AFTER = "checks/before", "checks/after"
# Translators: A check is a short test, which a class takes before and after the course.
CHECK_TITLES = {BEFORE: N_("Check before"), AFTER: N_("Check after")}
MERGED = "merged"  # in place of an answer that a merged record gave, for other numbers
_CHECK_STORIES = {BEFORE: stories.ILLNESS, AFTER: stories.SPAM}
_PRACTICE_STORIES = (stories.BOTTLES, stories.BAGS, stories.TREES)


class _Item(NamedTuple):
    name: str
    problem: ShortProblem
    story: Story
    numbers: Numbers

    def question(self) -> ChoiceQuestion:
        return self.problem.ask(self.name, self.story, self.numbers)


class ShortQuestions(TextActivity):
    def __init__(
        self, id: str, learner: str, asked: Iterable[tuple[str, ShortProblem, Story]]
    ) -> None:
        self.id = id
        self._items: list[_Item] = []
        for name, problem, story in asked:
            used = [each.numbers for each in self._items if each.problem is problem]
            versions = [each for each in problem.versions if each not in used]
            version = int(digest(f"{learner} {id} {name}"), 16) % len(versions)
            self._items.append(_Item(name, problem, story, versions[version]))
        self.names = [item.name for item in self._items]

    @property
    def fixed_questions(self) -> Sequence[ChoiceQuestion]:  # type: ignore[override]
        return [item.question() for item in self._items]

    def question_named(self, name: str) -> ChoiceQuestion:
        return self._items[self.names.index(name)].question()

    def room_question(self, question: Question) -> RoomQuestion:
        """Several have the same prompt, so the room tells them apart by their ideas."""
        title = f"{self.names.index(question.name) + 1}. {Idea(question.idea).label}"
        return replace(super().room_question(question), title=title)


def _given(name: str) -> str:
    return f"given-{name}"


def answered_elsewhere(own: Mapping[str, str], other: Mapping[str, str]) -> dict[str, str]:
    """The texts that close each question of a check that only the other record has answered."""
    names = (_given(each.name) for each in PROBLEMS)
    return {name: MERGED for name in names if other.get(name) and not own.get(name)}


class CheckPage(ShortQuestions):
    """An answer is a draft until it is given, and then it cannot change."""

    def __init__(self, id: str, learner: str) -> None:
        super().__init__(id, learner, ((it.name, it, _CHECK_STORIES[id]) for it in PROBLEMS))

    @property
    def title(self) -> str:  # type: ignore[override]
        return CHECK_TITLES[self.id]

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *(Field(_given(name), Kind.SEEN) for name in self.names))

    def own_commands(self) -> Iterable[Command[None]]:
        return [Command(f"give-{it}", partial(self._give, it), commits=[it]) for it in self.names]

    def _give(self, name: str, before: Snapshot[None], _value: str) -> State:
        if self.given(before.state, name) not in ("", answer := before.state.text[name]):
            message = _(
                "You had already answered question %(number)s. Only that first answer counts.",
                number=self.names.index(name) + 1,
            )
            raise Refused(message)
        if not answer:
            raise Refused(_("Choose an answer first. “I do not know” is an answer too."))
        return before.state.with_text({self.fields[_given(name)]: answer})

    def given(self, state: State, name: str) -> str:
        return state.text[_given(name)]

    def checks(self, snapshot: Snapshot[None]) -> Iterable[Check]:
        answers = ((name, self.given(snapshot.state, name)) for name in self.names)
        return [
            self.question_named(it).judge(own) for it, own in answers if own not in ("", MERGED)
        ]

    def answered_by(self, name: str) -> Sequence[str]:
        return super().answered_by(name) if name in self.commands else ()

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        """Any answer finishes its task, so that no score gives a verdict away."""
        return [
            Task(
                name,
                N_("Answer question %(number)s", number=number),
                bool(self.given(snapshot.state, name)),
            )
            for number, name in enumerate(self.names, 1)
        ]


class IdeaPractice(ShortQuestions):
    def __init__(self, idea: Idea, learner: str) -> None:
        self.idea, problems = idea, cycle(it for it in PROBLEMS if it.idea == idea)
        asked = ((story.id, next(problems), story) for story in _PRACTICE_STORIES)
        super().__init__(practice_page(idea), learner, asked)

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.idea.label

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        return [
            Task(name, N_("Solve problem %(number)s", number=number), snapshot.checks[name].passed)
            for number, name in enumerate(self.names, 1)
        ]


def practice_page(idea: Idea) -> str:
    return f"ideas/{idea}"


check_page = lru_cache(maxsize=1024)(CheckPage)
idea_practice = lru_cache(maxsize=1024)(IdeaPractice)

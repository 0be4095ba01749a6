"""Work as a student may see it, with the verdicts that must wait taken out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.engine.grading import Verdict
from app.engine.keywords import in_words
from app.engine.pacing import Pacing
from app.engine.question import Check
from app.engine.record import Record
from app.engine.snapshot import Snapshot, Task
from app.engine.workspace import Workspace
from app.i18n import N_
from app.parsing.characters import plain

_KEEP_TYPING = N_(
    "Keep typing if this is the start of a fraction or a decimal. If not, press Enter."
)


@dataclass(frozen=True, eq=False)
class _Unjudged(Snapshot[Any]):
    @cached_property
    def checks(self) -> Mapping[str, Check]:
        return {each.name: Check(each.name, Verdict.EMPTY) for each in self.activity.checks(self)}

    @cached_property
    def tasks(self) -> Sequence[Task]:
        return tuple(task._replace(done=False) for task in self.activity.tasks(self))


@dataclass(frozen=True, eq=False)
class _HalfTyped(Snapshot[Any]):
    name: str

    @cached_property
    def checks(self) -> Mapping[str, Check]:
        checks = {each.name: each for each in self.activity.checks(self)}
        return checks | {self.name: Check(self.name, Verdict.UNFINISHED, _KEEP_TYPING)}


def shown_snapshot(workspace: Workspace, pacing: Pacing) -> Snapshot[Any]:
    snapshot = _with_keywords_in_words(workspace)
    if not pacing.solutions_allowed:
        snapshot = snapshot.without_spoilers()
    if pacing.hides_verdicts:
        return _Unjudged(snapshot.activity, snapshot.state)
    if _may_be_half_typed(snapshot, name := workspace.uncommitted):
        return _HalfTyped(snapshot.activity, snapshot.state, name)
    return snapshot


def shown_record(workspace: Workspace, pacing: Pacing) -> Record:
    return Record() if pacing.hides_verdicts else workspace.record


def _with_keywords_in_words(workspace: Workspace) -> Snapshot[Any]:
    """Text that is still being typed is left alone."""
    snapshot, fields = workspace.snapshot, workspace.activity.typed_answers
    settled = (field for name, field in fields.items() if name != workspace.uncommitted)
    return snapshot.with_text({field: in_words(snapshot.state[field]) for field in settled})


def _may_be_half_typed(snapshot: Snapshot[Any], name: str) -> bool:
    """A lone whole number is not called wrong until the student commits it."""
    check = snapshot.checks.get(name) if name else None
    if check is None or check.verdict is not Verdict.WRONG:
        return False
    return plain(snapshot.state.text[name]).isdecimal()

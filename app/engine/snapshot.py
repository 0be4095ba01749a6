"""A state together with everything that follows from it, each worked out at most once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.engine.field import HINT, SOLUTION, Field
from app.engine.grading import Verdict
from app.engine.question import Check
from app.engine.state import State

Model = TypeVar("Model")


class Task(NamedTuple):
    """One line of a checklist. The id is stored, so it never changes, but the text may."""

    id: str
    text: str
    done: bool
    in_place_of: str = ""  # a task that can no longer be done, whose points this one earns


class AuditState(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCOMPLETE = "incomplete"
    STALE = "stale"  # an edit has not been judged

    @classmethod
    def of(cls, passed: bool, checks: Iterable[Check]) -> "AuditState":
        if passed:
            return cls.PASS
        wrong = any(check.verdict is Verdict.WRONG for check in checks)
        return cls.FAIL if wrong else cls.INCOMPLETE


class Judge(Protocol[Model]):
    """What a snapshot needs of its activity."""

    id: str

    @property
    def fields(self) -> Mapping[str, Field]: ...

    def model(self, state: State) -> Model: ...
    def checks(self, snapshot: "Snapshot[Model]") -> Iterable[Check]: ...
    def tasks(self, snapshot: "Snapshot[Model]") -> Iterable[Task]: ...
    def hints_for(self, snapshot: "Snapshot[Model]") -> Sequence[str]: ...


@dataclass(frozen=True, eq=False)
class Snapshot(Generic[Model]):
    activity: Judge[Model]
    state: State

    @cached_property
    def model(self) -> Model:
        return self.activity.model(self.state)

    @cached_property
    def checks(self) -> Mapping[str, Check]:
        return {check.name: check for check in self.activity.checks(self)}

    @cached_property
    def tasks(self) -> Sequence[Task]:
        return tuple(self.activity.tasks(self))

    @cached_property
    def complete(self) -> bool:
        return bool(self.tasks) and all(task.done for task in self.tasks)

    @property
    def audit_state(self) -> AuditState:
        return AuditState.of(self.complete, self.checks.values())

    @property
    def hints_shown(self) -> Sequence[str]:
        count = int(self.state[HINT] or 0)
        return self.activity.hints_for(self)[:count] if count else ()

    @property
    def solution_shown(self) -> bool:
        return bool(self.state[SOLUTION])

    def with_state(self, state: State) -> "Snapshot[Model]":
        return Snapshot(self.activity, state)

    def with_text(self, changes: Mapping[Field, str]) -> "Snapshot[Model]":
        if all(self.state[field] == text for field, text in changes.items()):
            return self
        return self.with_state(self.state.with_text(changes))

    def without_spoilers(self) -> "Snapshot[Model]":
        fields = self.activity.fields.values()
        return self.with_text({field: "" for field in fields if field.spoiler})

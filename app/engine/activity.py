"""An activity: anything a student works on, as a flat state of text and pure functions of it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import parse_qsl

from app.engine.grading import Verdict
from app.engine.question import Check, Choice, Question

MAX_TEXT = 2000

State = Mapping[str, str]
NOTHING: State = MappingProxyType({})


class Refused(ValueError):
    """An edit that cannot be applied. The message says why."""


class Task(NamedTuple):
    """One line of a checklist."""

    text: str
    done: bool


class Activity:
    """The base of the free board, the guide's pages, practice problems and labs.

    An edit sets a field of the state to an absolute value, or names a command such as `reset`.
    """

    id: str
    title: str
    task = ""  # one sentence saying what to do
    sheet: str  # which template draws it
    version = 1
    opening: State = NOTHING
    hints: Sequence[str] = ()
    takeaway = ""
    # Fields that hold one of a few values. The rest hold whatever was typed.
    choices: Mapping[str, Sequence[str]] = NOTHING
    # Fields that the activity sets itself, and an edit cannot.
    derived: frozenset[str] = frozenset()
    # Fields that say which problem is posed. A solution is shown for one problem at a time.
    poses: Sequence[str] = ()
    # Fields that a share link carries.
    shared: Sequence[str] = ()
    # Fields that open or close something. Undo passes them by.
    disclosures = frozenset({"hint", "solution"})
    # Fields that give answers away, closed while an instructor withholds solutions.
    spoilers = frozenset({"solution"})

    def load(self, stored: State) -> State:
        """A stored state, with any field that it lacks at its opening value."""
        return {"hint": "", "solution": "", **self.opening, **stored}

    def apply(self, state: State, field: str, value: str) -> State:
        if field == "reset":
            return self.load({})
        if field == "link" and self.shared:
            return self._follow_link(dict(parse_qsl(value, keep_blank_values=True)))
        if field not in state or field in self.derived:
            raise Refused("This page has no such field.")
        if len(value) > MAX_TEXT:
            raise Refused(f"That is {len(value):,} characters. The limit is {MAX_TEXT:,}.")
        allowed = self._allowed(state, field)
        if allowed is not None and value not in allowed:
            raise Refused("That is not one of the choices.")
        return {**state, field: value}

    def _allowed(self, state: State, field: str) -> Sequence[str] | None:
        if field == "hint":
            return ["", *(str(level) for level, _ in enumerate(self.hints_for(state), 1))]
        if field in self.disclosures:
            return self.choices.get(field, ("", "open"))
        for question in self.questions(state):
            if question.name == field and isinstance(question, Choice):
                return ["", *(option.value for option in question.options)]
        return self.choices.get(field)

    def _follow_link(self, given: State) -> State:
        state = self.load({})
        for field in self.shared:
            if field in given:
                state = self.apply(state, field, given[field])
        return state

    def hints_for(self, state: State) -> Sequence[str]:
        return self.hints

    def part(self, state: State) -> str:
        """Which part is being worked on, where parts have hints of their own."""
        return ""

    def withhold(self, state: State) -> State:
        return {**state, **dict.fromkeys(self.spoilers, "")}

    def questions(self, state: State) -> Sequence[Question]:
        return ()

    def checks(self, state: State) -> Sequence[Check]:
        """The verdicts that the student is shown."""
        return [question.judge(state[question.name]) for question in self.questions(state)]

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        """The checklist. Credit is earned when every line is done."""
        return ()

    def review(self, state: State) -> "Review":
        checks = {check.name: check for check in self.checks(state)}
        return Review(checks, tuple(self.tasks(state, checks)))


class Review(NamedTuple):
    checks: Mapping[str, Check]
    tasks: Sequence[Task]

    @property
    def done(self) -> int:
        return sum(task.done for task in self.tasks)

    @property
    def complete(self) -> bool:
        return bool(self.tasks) and self.done == len(self.tasks)

    @property
    def outcome(self) -> str:
        if self.complete:
            return "pass"
        wrong = any(check.verdict is Verdict.WRONG for check in self.checks.values())
        return "fail" if wrong else "incomplete"

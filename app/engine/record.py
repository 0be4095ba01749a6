"""The record: attempts, hints, reveals and credit. No edit takes any of it back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.engine.grading import Verdict
from app.engine.snapshot import Snapshot

# A hint or a reveal has this in place of both a question and a verdict.
HINT_EVENT, REVEAL_EVENT = "hint", "reveal"


class Event(NamedTuple):
    """An attempt, a hint or a reveal that is on the student's screen."""

    problem_id: str
    question: str
    answer: str  # as it was read; for a hint, its number
    verdict: str
    typed: str = ""
    mistake_ids: tuple[str, ...] = ()
    other_problem: bool = False

    @property
    def key(self) -> str:
        """Events with the same key are recorded once."""
        return f"{self.problem_id}|{self.question}|{self.answer}"


def events_shown(snapshot: Snapshot[Any]) -> Iterator[Event]:
    activity = snapshot.activity
    for check in snapshot.checks.values():
        if check.is_attempt:
            # An answer to another problem, or one with no field, is recorded as it was read.
            typed = None if check.other_problem else snapshot.state.text.get(check.name)
            yield Event(
                check.problem_id,
                check.name,
                check.answer,
                check.verdict,
                typed or check.answer,
                tuple(mistake.id for mistake in check.mistakes),
                check.other_problem,
            )
    for number, _ in enumerate(snapshot.hints_shown, 1):
        yield Event(activity.hints_id(snapshot), HINT_EVENT, str(number), HINT_EVENT)
    if snapshot.solution_shown:
        yield Event(activity.problem_id(snapshot), REVEAL_EVENT, "", REVEAL_EVENT)


class NewEvent(NamedTuple):
    """An event that an edit has just put on the screen."""

    event: Event
    after_credit: bool


class Placement(NamedTuple):
    """Where an event stands among those that were recorded before it."""

    first: bool  # for its question and problem
    after_reveal: bool


@dataclass
class Record:
    """The totals for one learner and one activity."""

    credited: bool = False
    revealed: bool = False
    hints: int = 0
    attempts: int = 0
    wrong: int = 0
    tasks_done: frozenset[str] = frozenset()  # the ids of the tasks that were ever done

    def add_progress(self, snapshot: Snapshot[Any]) -> None:
        self.tasks_done |= {task.id for task in snapshot.tasks if task.done}
        self.credited |= snapshot.complete

    def add_event(self, new: NewEvent, earlier_answers: Collection[str]) -> Placement | None:
        """Count the event, unless it repeats an earlier answer to its question and problem."""
        if new.event.answer in earlier_answers:
            return None
        placement = Placement(first=not earlier_answers, after_reveal=self.revealed)
        if new.event.verdict == HINT_EVENT:
            self.hints += 1
        elif new.event.verdict == REVEAL_EVENT:
            # Reading the solution after finishing the work does not count as a reveal.
            self.revealed |= not new.after_credit
        else:
            self.attempts += 1
            self.wrong += new.event.verdict == Verdict.WRONG
        return placement


class Entry(NamedTuple):
    """An event as it was recorded."""

    learner: str
    activity: str
    problem: str  # an id
    question: str
    answer: str
    verdict: str
    typed: str
    mistakes: str  # ids, with spaces between them
    other_problem: bool
    after_reveal: bool
    at: float

    @property
    def is_attempt(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.WRONG)

    @property
    def mistake_ids(self) -> list[str]:
        return self.mistakes.split()

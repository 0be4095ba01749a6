"""The record: attempts, votes, hints, reveals and credit. No edit takes any of it back."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.engine.activity import AnyActivity
from app.engine.edit import Edit
from app.engine.grading import Verdict
from app.engine.question import Check
from app.engine.snapshot import Snapshot

# A hint or a reveal has this in place of both a question and a verdict.
HINT_EVENT, REVEAL_EVENT = "hint", "reveal"
# So has a task, when it is first finished. Its id is in place of an answer.
DONE_EVENT = "done"
# A prediction has this in place of a verdict.
VOTE = "vote"


class Event(NamedTuple):
    """An attempt, a vote, a hint, a reveal or a finished task."""

    problem_id: str
    question: str
    answer: str  # as it was read; for a hint, its number
    verdict: str
    typed: str = ""
    mistake_ids: tuple[str, ...] = ()
    other_problem: bool = False
    idea: str = ""


def answer_events(activity: AnyActivity, snapshot: Snapshot[Any], edit: Edit) -> Iterator[Event]:
    """The answers that the edit gives, if the student means them."""
    for name in activity.answered_by(edit.name):
        if not (check := snapshot.checks.get(name)):  # prose gets no verdict
            continue
        if check.is_vote and edit.committed:
            yield Event(check.problem_id, name, check.answer, VOTE, _typed(snapshot, check))
        elif check.is_attempt and (edit.committed or _needs_no_commit(snapshot, check)):
            yield Event(
                check.problem_id,
                name,
                check.answer,
                check.verdict,
                _typed(snapshot, check),
                tuple(mistake.id for mistake in check.mistakes),
                check.other_problem,
                check.idea,
            )


def _needs_no_commit(snapshot: Snapshot[Any], check: Check) -> bool:
    """Correct text is meant. The arrow keys may be only passing a correct option."""
    field = snapshot.activity.fields.get(check.name)
    is_typed = field is not None and field.options is None
    return check.passed and (is_typed or snapshot.complete)


def _typed(snapshot: Snapshot[Any], check: Check) -> str:
    """An answer to another problem, or one with no field, is recorded as it was read."""
    typed = None if check.other_problem else snapshot.state.text.get(check.name)
    return typed or check.answer


def help_events(activity: AnyActivity, snapshot: Snapshot[Any]) -> list[Event]:
    """The hints and the solution that are open."""
    events = [
        Event(activity.hints_id(snapshot), HINT_EVENT, str(number), HINT_EVENT)
        for number, _ in enumerate(snapshot.hints_shown, 1)
    ]
    if snapshot.solution_shown:
        events.append(Event(activity.problem_id(snapshot), REVEAL_EVENT, "", REVEAL_EVENT))
    return events


class NewEvent(NamedTuple):
    """An event on its way to the record."""

    event: Event
    after_credit: bool


class Placement(NamedTuple):
    """Where an event stands among those that were recorded before it."""

    first: bool  # for its question and problem
    after_reveal: bool


@dataclass
class Record:
    """The totals for one learner and one activity. Answers to another problem are not in them."""

    credited: bool = False
    revealed: bool = False
    hints: int = 0
    attempts: int = 0
    wrong: int = 0
    tasks_done: frozenset[str] = frozenset()  # the ids of the tasks that were ever done

    def take_credit(self, snapshot: Snapshot[Any], events: Iterable[Event]) -> list[NewEvent]:
        """Gives these events, after one for each task that is finished for the first time.

        Each is counted later, once the earlier answers to its question are known.
        """
        done = [task for task in snapshot.tasks if task.done]
        first = sorted(it.in_place_of or it.id for it in done if it.id not in self.tasks_done)
        finishes = (Event("", DONE_EVENT, id, DONE_EVENT) for id in first)
        new = [NewEvent(event, self.credited) for event in (*finishes, *events)]
        self.tasks_done |= {task.id for task in done}
        self.credited |= snapshot.complete
        return new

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
        elif new.event.verdict not in (VOTE, DONE_EVENT) and not new.event.other_problem:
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
    idea: str = ""

    @property
    def is_answer(self) -> bool:
        """Whether it is an attempt or a vote."""
        return self.verdict in (Verdict.CORRECT, Verdict.WRONG, VOTE)

    @property
    def mistake_ids(self) -> list[str]:
        return self.mistakes.split()

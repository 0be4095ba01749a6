"""How a class is doing, from the generic record. Nothing here knows an activity by name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from app.engine.activity import Activity
from app.engine.grading import Verdict

STUCK_AFTER_WRONG = 3
STUCK_AFTER_SECONDS = 180
COMMONEST = 5
_LABELS = {"class": "How many mixtures fit?", "posterior": "P(S|+)"}


class Status(StrEnum):
    NOT_STARTED = "not started"
    WORKING = "working"
    STUCK = "stuck"
    DONE = "done"
    REVEALED = "solution revealed"


class Work(NamedTuple):
    """The record of one student on one page."""

    learner: str = ""
    activity: str = ""
    credited: bool = False
    revealed: bool = False
    hints: int = 0
    attempts: int = 0
    wrong: int = 0
    tasks: int = 0
    updated: float = 0

    def status(self, now: float = 0, seconds_open: float = 0) -> Status:
        """Idleness counts only while the page is open, and so not at all in an export."""
        if self.revealed:
            return Status.REVEALED
        if self.credited:
            return Status.DONE
        if not self.updated:
            return Status.NOT_STARTED
        idle = min(now - self.updated, seconds_open) > STUCK_AFTER_SECONDS
        return Status.STUCK if idle or self.wrong >= STUCK_AFTER_WRONG else Status.WORKING

    def has_done(self, task: int) -> bool:
        return bool(self.tasks >> task & 1)


UNTOUCHED = Work()


class Entry(NamedTuple):
    """An attempt, a hint or a reveal, as it was recorded."""

    learner: str
    activity: str
    problem: str
    question: str
    answer: str
    verdict: str
    typed: str
    mistakes: str
    after_reveal: bool
    at: float

    @property
    def is_attempt(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.WRONG)


class Tally(NamedTuple):
    """The class's answers to one question."""

    question: str
    prompt: str
    attempts: int
    right_in_the_end: int
    first: Counter[tuple[str, str]]  # students by first answer and its verdict

    @property
    def students(self) -> int:
        return self.first.total()

    @property
    def right_first(self) -> int:
        return sum(n for (_, verdict), n in self.first.items() if verdict == Verdict.CORRECT)

    @property
    def commonest(self) -> list[tuple[tuple[str, str], int]]:
        return self.first.most_common(COMMONEST)

    @property
    def others(self) -> int:
        return self.students - sum(n for _, n in self.commonest)


def task_names(activity: Activity) -> list[str]:
    return [task.text for task in activity.review(activity.load({})).tasks]


def tallies(activity: Activity, entries: Iterable[Entry]) -> list[Tally]:
    """In the order of the page's questions. The entries come oldest first."""
    asked: dict[str, list[Entry]] = {name: [] for name in activity.review(activity.load({})).checks}
    for entry in entries:
        if entry.is_attempt:
            asked.setdefault(entry.question, []).append(entry)
    prompts = _LABELS | {each.name: each.prompt for each in activity.questions(activity.load({}))}
    return [
        _tally(name, prompts.get(name, name), attempts)
        for name, attempts in asked.items()
        if attempts
    ]


def _tally(question: str, prompt: str, attempts: Sequence[Entry]) -> Tally:
    first = {entry.learner: (entry.answer, entry.verdict) for entry in reversed(attempts)}
    right = {entry.learner for entry in attempts if entry.verdict == Verdict.CORRECT}
    return Tally(question, prompt, len(attempts), len(right), Counter(first.values()))


def mistakes(entries: Iterable[Entry]) -> list[tuple[str, int]]:
    """How many students may have made each named mistake, commonest first."""
    students = defaultdict(set)
    for entry in entries:
        for name in entry.mistakes.splitlines():
            students[name].add(entry.learner)
    return Counter({name: len(who) for name, who in students.items()}).most_common()

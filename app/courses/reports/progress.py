"""How each student is doing, worked out from the record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from app.courses.live.votes import Ballot
from app.engine.mistake import mistake_name
from app.engine.record import Entry
from app.i18n import N_
from app.learn.guide.witnesses import OWN_WITNESS
from app.learn.practice.rules import PRACTICE, PROBLEMS_TO_SOLVE, page_of

STUCK_AFTER_WRONG = 3
STUCK_AFTER_SECONDS = 180


class Status(StrEnum):
    NOT_STARTED = "not started"
    WORKING = "working"
    STUCK = "stuck"
    DONE = "done"
    REVEALED = "solution revealed"


class Work(NamedTuple):
    """The totals of one student on one page."""

    learner: str = ""
    activity: str = ""
    credited: bool = False
    revealed: bool = False
    hints: int = 0
    attempts: int = 0
    wrong: int = 0
    tasks_done: str = ""  # ids, with spaces between them
    updated: float = 0
    wrong_earlier: int = 0  # how many of the wrong answers were to earlier practice problems

    def status(self) -> Status:
        """An overview also calls a student stuck who is working but idle."""
        if self.revealed:
            return Status.REVEALED
        if self.credited:
            return Status.DONE
        if not self.updated:
            return Status.NOT_STARTED
        keeps_missing = self.wrong - self.wrong_earlier >= STUCK_AFTER_WRONG
        return Status.STUCK if keeps_missing else Status.WORKING

    def has_done(self, task_id: str) -> bool:
        return task_id in self.tasks_done.split()


NO_WORK = Work()


def by_page(work: Iterable[Work]) -> list[Work]:
    """Each student's practice problems are added up into one page."""
    pages: list[Work] = []
    problems: dict[str, list[Work]] = defaultdict(list)
    for each in work:
        (problems[each.learner] if page_of(each.activity) == PRACTICE else pages).append(each)
    return pages + [_practice(each) for each in problems.values()]


def _practice(problems: Sequence[Work]) -> Work:
    *earlier, latest = sorted(problems, key=attrgetter("updated"))
    solved = [each for each in problems if each.credited]
    is_done = len(solved) >= PROBLEMS_TO_SOLVE
    return latest._replace(
        activity=PRACTICE,
        credited=is_done,
        revealed=is_done and sum(not each.revealed for each in solved) < PROBLEMS_TO_SOLVE,
        hints=sum(each.hints for each in problems),
        attempts=sum(each.attempts for each in problems),
        wrong=sum(each.wrong for each in problems),
        wrong_earlier=sum(each.wrong for each in earlier),
        tasks_done=" ".join(sorted({id for each in problems for id in each.tasks_done.split()})),
    )


def with_votes(work: Iterable[Work], votes: Iterable[Ballot]) -> list[Work]:
    """A vote is no attempt, but whoever has voted on an instructor's question has done its page."""
    merged = {(each.learner, each.activity): each for each in work}
    for vote in votes:
        own = merged.get((vote.learner, vote.page)) or Work(vote.learner, vote.page)
        done = own._replace(credited=True, tasks_done=vote.question)
        merged[vote.learner, vote.page] = done._replace(updated=max(own.updated, vote.at))
    return list(merged.values())


_QUESTION_LABELS = {OWN_WITNESS: N_("own witness")}


def question_label(question: str, other_problem: bool) -> str:
    label = _QUESTION_LABELS.get(question, question)
    return N_("%(question)s (another problem)", question=label) if other_problem else label


def mistakes_label(entry: Entry) -> str:
    return "; ".join(str(mistake_name(id)) for id in entry.mistake_ids)

"""Turn one student's record into their score. Nothing here reads the clock or the database."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import compress
from operator import mul
from typing import NamedTuple

from app.courses.assignment import Member
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.rubric import Level
from app.courses.grading.writing import NO_MARK, Mark, Writing
from app.courses.plans.page import EarnedBy, Page
from app.courses.plans.plan import Plan
from app.display.points import add_up, rounded
from app.engine.grading import Verdict
from app.engine.record import DONE_EVENT, HINT_EVENT, REVEAL_EVENT, Entry
from app.i18n import ngettext

TOTAL = ""  # in place of a page's id, for an override of the whole score


class Override(NamedTuple):
    """The points that the instructor has set in place of those that were earned."""

    points: Mapping[str, Fraction] = {}  # by page
    note: str = ""  # to the student


@dataclass
class StudentRecord:
    """All that a score depends on, apart from the assignment. The mappings are by page."""

    student: Member
    # Finished tasks, hints, reveals and guesses that cost, oldest first.
    entries: dict[str, list[Entry]] = field(default_factory=dict)
    mastery_times: Sequence[float] = ()  # as practice's History gives them
    first_votes: dict[str, float] = field(default_factory=dict)  # on the instructor's questions
    writings: dict[str, Writing] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    kept_shares: dict[str, Fraction] = field(default_factory=dict)  # from before a merge
    override: Override = field(default_factory=Override)


class Achievement(NamedTuple):
    """A finished task, a mastered skill or a marked text."""

    at: float
    hints: int = 0
    solutions: int = 0  # one if the solution was opened, and one for each guess that costs


@dataclass(frozen=True)
class PageScore:
    page: Page
    title: str
    earned_by: EarnedBy
    possible: Fraction
    share: Fraction  # of the possible points that the work earns
    is_from_merge: bool  # whether that is the share which it had before a merge
    left: Sequence[str]  # what the student has yet to do
    is_started: bool
    awaits_mark: bool
    worked_at: float  # the time of the last work that counts
    is_late: bool
    part: Fraction  # of the possible points that each achievement is worth
    helped: Sequence[Fraction | int]  # the percent of that which each keeps after help
    level: Level | None
    override: Fraction | None

    @cached_property
    def earned(self) -> Fraction:
        return rounded(self.possible * self.share)

    @property
    def points(self) -> Fraction:
        return self.earned if self.override is None else self.override

    @property
    def _with_help(self) -> Fraction:
        return max(self.part * sum(self.helped) / 100, self.share)

    @property
    def lost_to_help(self) -> Fraction:
        """As a share of the possible points."""
        return max(self.part * len(self.helped) - self._with_help, Fraction())

    @property
    def lost_to_lateness(self) -> Fraction:
        return self._with_help - self.share


class ScoreSummary(NamedTuple):
    """A score without its details, which is much quicker to keep and to pass on."""

    points: Fraction
    is_finished: bool
    is_late: bool
    is_overridden: bool
    is_over_maximum: bool
    awaits_mark: bool
    page_to_mark: str
    is_given: bool
    finished_pages: str  # ids, with spaces between them

    @property
    def stored(self) -> str:
        return json.dumps([str(self.points), *self[1:]])

    @classmethod
    def from_stored(cls, stored: str) -> "ScoreSummary":
        points, *rest = json.loads(stored)
        return cls(Fraction(points), *rest)


NOTHING = ScoreSummary(Fraction(), False, False, False, False, False, "", False, "")


@dataclass(frozen=True)
class Score:
    pages: Sequence[PageScore]
    override: Fraction | None

    @cached_property
    def possible(self) -> Fraction:
        return add_up(each.possible for each in self.pages)

    @cached_property
    def from_pages(self) -> Fraction:
        return add_up(each.points for each in self.pages)

    @property
    def points(self) -> Fraction:
        return self.from_pages if self.override is None else self.override

    @property
    def is_finished(self) -> bool:
        return not any(each.left for each in self.pages)

    @property
    def is_late(self) -> bool:
        return any(each.is_late for each in self.pages)

    @property
    def is_overridden(self) -> bool:
        return self.override is not None or any(each.override is not None for each in self.pages)

    @property
    def is_over_maximum(self) -> bool:
        """An override stays as it was set, although the points have been lowered since."""
        return self.points > self.possible or any(it.points > it.possible for it in self.pages)

    @property
    def is_given(self) -> bool:
        """False for a zero that means only that nothing has been earned or marked yet."""
        return bool(self.points) or self.is_overridden or any(each.level for each in self.pages)

    @property
    def awaits_mark(self) -> bool:
        return self.override is None and any(each.awaits_mark for each in self.pages)

    @property
    def worked_at(self) -> float:
        return max((each.worked_at for each in self.pages), default=0)

    @property
    def summary(self) -> ScoreSummary:
        return ScoreSummary(
            self.points,
            self.is_finished,
            self.is_late,
            self.is_overridden,
            self.is_over_maximum,
            self.awaits_mark,
            next((each.page.id for each in self.pages if each.awaits_mark), ""),
            self.is_given,
            " ".join(each.page.id for each in self.pages if not each.left),
        )


def score(plan: Plan, policy: GradingPolicy, record: StudentRecord) -> Score:
    pages = map(plan.page, policy.scored_points(plan))
    return Score(
        [_page_score(each, policy, record) for each in pages],
        record.override.points.get(TOTAL),
    )


def _page_score(page: Page, policy: GradingPolicy, record: StudentRecord) -> PageScore:
    id, possible = page.id, policy.points[page.id]
    part, achieved, left = _PROGRESS[page.earned_by](page, policy, record)
    # The percents of its points that each achievement keeps, after help and after lateness.
    helped = [policy.percent_with_help(it.hints, it.solutions) for it in achieved]
    timely = [policy.percent_at(it.at, record.student.extension) for it in achieved]
    share = part * Fraction(sum(map(mul, helped, timely)), 10_000)
    is_from_merge = id in record.kept_shares and record.kept_shares[id] > share
    if is_from_merge:
        share = record.kept_shares[id]
    return PageScore(
        page,
        page.kind.homework_title,
        page.earned_by,
        possible,
        share=share,
        is_from_merge=is_from_merge,
        left=left,
        is_started=bool(achieved) or id in record.writings,
        awaits_mark=_awaits_mark(id, policy, record),
        # Late work that earns nothing must not make a gradebook call the homework late.
        worked_at=max((it.at for it in compress(achieved, timely)), default=0),
        is_late=any(policy.days_late(it.at, record.student.extension) for it in achieved),
        part=part,
        helped=helped,
        level=policy.level(id, record.marks.get(id, NO_MARK).value),
        override=record.override.points.get(id),
    )


def _awaits_mark(page: str, policy: GradingPolicy, record: StudentRecord) -> bool:
    if page not in record.writings or page in record.override.points:
        return False
    writing, mark = record.writings[page], record.marks.get(page, NO_MARK)
    return policy.needs_marking(page, writing, mark, record.student.extension)


class PageProgress(NamedTuple):
    part: Fraction  # of the page's points that each achievement is worth, if nothing is lost
    achieved: list[Achievement]
    left: list[str]


def _by_tasks(page: Page, _: GradingPolicy, record: StudentRecord) -> PageProgress:
    """Each task has an equal part. A vote on an instructor's question does its one task."""
    id, tasks = page.id, page.tasks
    done = dict(_finished_tasks(page, record.entries.get(id, ())))
    if id in record.first_votes:
        vote = Achievement(record.first_votes[id])
        done[tasks[0].id] = min(done.get(tasks[0].id, vote), vote)
    return PageProgress(
        Fraction(1, len(tasks)),
        [done[task.id] for task in tasks if task.id in done],
        [task.text for task in tasks if task.id not in done],
    )


def _finished_tasks(page: Page, entries: Sequence[Entry]) -> Iterator[tuple[str, Achievement]]:
    """Help counts against a task only if it was opened before the task was finished."""
    help: list[tuple[str, str]] = []
    for entry in entries:
        if entry.verdict == Verdict.WRONG:
            help.append((entry.verdict, entry.question))
        elif entry.verdict != DONE_EVENT:
            help.append((entry.verdict, page.sample.task_helped_by(entry.problem)))
        else:
            used = [kind for kind, task in help if task in ("", entry.answer)]
            solutions = (REVEAL_EVENT in used) + used.count(Verdict.WRONG)
            yield entry.answer, Achievement(entry.at, used.count(HINT_EVENT), solutions)


def _by_mastery(_: Page, policy: GradingPolicy, record: StudentRecord) -> PageProgress:
    """The skills that were mastered first count, and a later slip takes nothing away."""
    times = record.mastery_times[: policy.skills]
    missing = policy.skills - len(times)
    left = ngettext("Master %(num)s more skill", "Master %(num)s more skills", missing)
    achieved = [Achievement(at) for at in times]
    return PageProgress(Fraction(1, policy.skills), achieved, [left] if missing else [])


def _by_mark(page: Page, policy: GradingPolicy, record: StudentRecord) -> PageProgress:
    """Writing earns nothing until a person has marked it."""
    id = page.id
    mark, writing = record.marks.get(id, NO_MARK), record.writings.get(id)
    parts = writing.parts if writing else dict.fromkeys(page.written_parts.values(), "")
    unwritten = [question for question, text in parts.items() if not text.strip()]
    if not (level := policy.level(id, mark.value)):
        return PageProgress(Fraction(), [], unwritten)
    left = unwritten if level.percent < 100 else []
    return PageProgress(Fraction(level.percent, 100), [Achievement(mark.written_at)], left)


_PROGRESS = {EarnedBy.TASKS: _by_tasks, EarnedBy.MASTERY: _by_mastery, EarnedBy.MARK: _by_mark}

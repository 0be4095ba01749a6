"""What an instructor decides about an assignment: its times, its points and its rules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from app.courses.grading.rubric import Level, Rubric, default_rubric
from app.courses.grading.times import days_late, same_clock_time
from app.courses.grading.writing import Mark, Writing
from app.courses.plans.plan import Plan
from app.digests import fingerprint


class LateRule(StrEnum):
    """The values are stored."""

    NOTHING = "nothing"  # late work earns nothing
    ONCE = "once"  # it loses a fixed percent
    DAILY = "daily"  # it loses that percent for each day


@dataclass(frozen=True, repr=False)
class GradingPolicy:
    """Every assignment has one. Its points count only while it `is_on`."""

    is_on: bool = False
    zone: str = ""  # the course's, and so not stored here
    opens: float | None = None
    due: float | None = None
    late_rule: str = LateRule.NOTHING
    late_percent: int = 10
    late_days: int | None = None  # after which late work earns nothing
    hint_percent: int = 0  # lost for each hint
    solution_percent: int = 50  # lost once the solution has been opened
    skills: int = 2  # to master in practice
    points: Mapping[str, Fraction] = field(default_factory=dict)  # by page. Others have none.
    rubrics: Mapping[str, Rubric] = field(default_factory=dict)  # by page, where not the default

    def __repr__(self) -> str:
        """Every poll's stamp is made from this, so it is short."""
        return f"GradingPolicy({self._digest})"

    @cached_property
    def _digest(self) -> str:
        return fingerprint(self.stored + self.zone)

    @cached_property
    def stored(self) -> str:
        return json.dumps({name: getattr(self, name) for name in _FIELDS}, default=str)

    def scored_points(self, plan: Plan) -> dict[str, Fraction]:
        """By page, for those that count."""
        return {it.id: self.points[it.id] for it in plan.scored_pages if self.points.get(it.id)}

    def rubric(self, page: str) -> Rubric:
        return self.rubrics.get(page) or default_rubric(page)

    def level(self, page: str, id: str) -> Level | None:
        return next((level for level in self.rubric(page) if level.id == id), None)

    def with_rubric(self, page: str, rubric: Rubric) -> "GradingPolicy":
        if rubric == self.rubric(page):
            return self
        return replace(self, rubrics={**self.rubrics, page: rubric})

    def due_with(self, extension: float | None) -> float | None:
        """An extension never makes the homework due earlier."""
        return self.due and max(self.due, extension or 0)

    def days_late(self, at: float, extension: float | None) -> int:
        return days_late(at, self.due_with(extension), self.zone)

    def percent_when_late(self, days: int) -> int:
        """How much of its points work keeps when it is so many days late."""
        if not days:
            return 100
        if self.late_rule == LateRule.NOTHING or days > (self.late_days or days):
            return 0
        return _left_after(self.late_percent, days if self.late_rule == LateRule.DAILY else 1)

    def percent_with_help(self, hints: int, solutions: int) -> Fraction | int:
        left = _left_after(self.hint_percent, hints)
        return left * Fraction(100 - self.solution_percent, 100) ** solutions if solutions else left

    def percent_at(self, at: float, extension: float | None) -> int:
        """How much of its points work keeps when it is done at that time."""
        return self.percent_when_late(self.days_late(at, extension)) if self.is_on else 100

    def text_that_counts(
        self, versions: Sequence[Writing], extension: float | None
    ) -> Writing | None:
        """The last version that can earn anything, with the time when it first read that way."""
        written = [it for it in versions if any(text.strip() for text in it.parts.values())]
        if not written:
            return None
        earning = [it for it in written if self.percent_at(it.written_at, extension)]
        parts = (earning or written)[-1].parts
        first = min(it.written_at for it in written if it.parts == parts)
        return Writing(parts, first, has_late_changes=parts != written[-1].parts)

    def share_of_mark(self, page: str, mark: Mark, extension: float | None) -> Fraction:
        level = self.level(page, mark.value)
        percent = level.percent if level else 0
        return Fraction(percent * self.percent_at(mark.written_at, extension), 10_000)

    def needs_marking(
        self, page: str, writing: Writing, mark: Mark, extension: float | None
    ) -> bool:
        """A text needs it again when it changes, unless it is then too late to earn as much."""
        if not mark.value or mark.text_id == writing.text_id:
            return not mark.value
        most = Fraction(self.percent_at(writing.written_at, extension), 100)
        return most > 0 and most >= self.share_of_mark(page, mark, extension)

    def for_copy(self, new_ids: Mapping[str, str]) -> "GradingPolicy":
        """For a copy of the assignment, whose pages have these ids."""
        return replace(
            self,
            points={new_ids[id]: it for id, it in self.points.items() if id in new_ids},
            rubrics={new_ids[id]: it for id, it in self.rubrics.items() if id in new_ids},
        )

    def moved(self, zone: str, days: int = 0) -> "GradingPolicy":
        """Its times read the same on that zone's clocks, so many days later."""
        opens, due = (
            it and same_clock_time(it, self.zone, zone, days) for it in (self.opens, self.due)
        )
        return replace(self, zone=zone, opens=opens, due=due)


_FIELDS = tuple(name for name in GradingPolicy.__dataclass_fields__ if name != "zone")
DEFAULT_POLICY = GradingPolicy()


def _left_after(percent: int, times: int) -> int:
    """Work can lose all of its points, and no more."""
    return max(100 - percent * times, 0)


def policy_from(stored: str, zone: str) -> GradingPolicy:
    values = json.loads(stored)
    points = {page: Fraction(text) for page, text in values["points"].items()}
    rubrics = {page: tuple(map(Level._make, each)) for page, each in values["rubrics"].items()}
    return GradingPolicy(**values | {"points": points, "rubrics": rubrics, "zone": zone})

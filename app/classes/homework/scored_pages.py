"""The pages that can have points, and how each kind of page earns them."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.classes.plans.pages import PRACTICE, Page
from app.classes.plans.plan import Plan
from app.classes.writing import written_parts
from app.engine.activity import AnyActivity
from app.engine.snapshot import Task


class EarnedBy(Enum):
    TASKS = auto()
    MASTERY = auto()
    MARK = auto()


class ScoredPage(NamedTuple):
    page: Page
    activity: AnyActivity  # the room's version. Every student's version has the same tasks.
    tasks: Sequence[Task]
    earned_by: EarnedBy

    @property
    def title(self) -> str:
        return "Master some skills" if self.earned_by is EarnedBy.MASTERY else self.page.title

    @property
    def suggested_points(self) -> Fraction:
        """A page with a question or two is worth less than a step, and a lab is worth more."""
        if self.earned_by is EarnedBy.TASKS and self.page.id.startswith("labs/"):
            return Fraction(20)
        is_short = self.page.id == "guide" or self.page.id.startswith(("lesson/", "questions/"))
        return Fraction(2 if is_short else 10)


@lru_cache(maxsize=512)
def _scored(page: Page) -> ScoredPage:
    activity = page.activity()
    earned_by = EarnedBy.MARK if written_parts(activity) else EarnedBy.TASKS
    tasks = activity.snapshot().tasks
    return ScoredPage(page, activity, tasks, EarnedBy.MASTERY if page.id == PRACTICE else earned_by)


def scored_pages(plan: Plan) -> list[ScoredPage]:
    """A page that is only read has no tasks, and so no points. Nor has a dropped page."""
    return [each for each in map(_scored, plan.pages) if each.tasks]


def suggested_points(plan: Plan) -> dict[str, Fraction]:
    return {each.page.id: each.suggested_points for each in scored_pages(plan)}

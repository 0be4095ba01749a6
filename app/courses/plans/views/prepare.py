"""The page on which an instructor arranges a plan, and the plan on paper."""

from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, NamedTuple

from app.courses.plans.file import MAX_BYTES
from app.courses.plans.kinds.built_in import BUILT_IN, BuiltIn
from app.courses.plans.page import Page
from app.courses.plans.plan import Plan
from app.courses.plans.ready import READY_PLANS
from app.i18n import _


class PlanRow(NamedTuple):
    page: Page
    editor: tuple[str, str] | None  # the kind and the number, for a page that can be edited


def _row(page: Page) -> PlanRow:
    folder, _, number = page.id.partition("/")
    return PlanRow(page, (folder.removesuffix("s"), number) if page.content else None)


@dataclass(frozen=True)
class PrepareView:
    ready_plans: ClassVar = READY_PLANS
    most_kilobytes: ClassVar = MAX_BYTES // 1024

    plan: Plan
    plan_error: str
    focus: str  # the id of the element that was last acted on

    @property
    def rows(self) -> list[PlanRow]:
        return [_row(page) for page in self.plan.pages]

    @property
    def dropped(self) -> list[PlanRow]:
        """The instructor's own. A built-in page is offered again with the others."""
        return [_row(page) for page in self.plan.pages_ever if page.dropped and page.content]

    @property
    def addable(self) -> dict[str, list[tuple[str, BuiltIn]]]:
        left = (
            (id, page)
            for id, page in BUILT_IN.items()
            if page.can_be_added and id not in self.plan.names
        )
        return {name: list(pages) for name, pages in groupby(left, lambda each: each[1].group)}


class PaperView:
    def __init__(self, plan: Plan, is_key: bool) -> None:
        self.is_key, self.title = is_key, _("Answer key") if is_key else _("Worksheet")
        papers = {
            it.name: it.kind.paper(it, is_key) for it in plan.pages if it.sample.takes_answers
        }
        self.pages = [paper for paper in papers.values() if paper]
        self.uses_symbols = any(paper.problem for paper in self.pages)
        self.left_out = [name for name, paper in papers.items() if not paper]

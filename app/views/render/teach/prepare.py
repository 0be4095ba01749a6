"""The page on which an instructor arranges a class's plan."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, NamedTuple

from app.classes.plans.file import MAX_BYTES
from app.classes.plans.pages import BUILT_IN, BuiltIn, Page, PlainProblem, kind_of
from app.classes.plans.plan import Plan
from app.classes.plans.ready import READY_PLANS
from app.display.controls import Input


class PlanRow(NamedTuple):
    page: Page
    editor: tuple[str, str] | None  # the kind and the number, for a page that can be edited


def _row(page: Page) -> PlanRow:
    editor = None
    if page.content and not isinstance(page.content, PlainProblem):
        editor = (kind_of(page.content).key, page.id.partition("/")[2])
    return PlanRow(page, editor)


@dataclass(frozen=True)
class PrepareView:
    ready_plans: ClassVar = READY_PLANS
    file_limit: ClassVar[str] = f"{MAX_BYTES // 1024} KB"

    plan: Plan
    plan_error: str
    typed: Mapping[str, str]
    errors: Mapping[str, str]  # in the givens of a plain problem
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
        left = ((id, page) for id, page in BUILT_IN.items() if id not in self.plan.names)
        return {name: list(pages) for name, pages in groupby(left, lambda each: each[1].group)}

    def given(self, name: str) -> Input:
        return Input(name, self.typed.get(name, ""), self.errors.get(name, ""))

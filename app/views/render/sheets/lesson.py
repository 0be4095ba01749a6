"""The lesson's sheet: its chapters, and the numbers and figures that they quote."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import POSITIVES, S_ROW, Answer, Problem, solve
from app.display.chart import Chart
from app.views.render.board_picture import Lane, Share, TicketTable, forecast
from app.views.render.forward_line import forward_line
from app.views.render.sheets.sheet import Sheet
from app.workshop.derivation import inverse_equation
from app.workshop.guide import DELTA_R
from app.workshop.lesson import EXAMPLES
from app.workshop.panels import Sensitivity, sensitivity
from app.workshop.steps import SOURCE_TABLE


class Chapter(NamedTuple):
    id: str
    title: str

    @property
    def template(self) -> str:
        return f"lesson/{self.id}.html"


@dataclass(frozen=True)
class Example:
    problem: Problem

    @property
    def t(self) -> Answer:
        return solve(self.problem).t

    @property
    def forward_line(self) -> Chart:
        return forward_line(self.problem)

    @property
    def inverse_equation(self) -> str:
        return inverse_equation(self.problem)


class CountedExample:
    """A problem with one solution, counted in tickets."""

    def __init__(self, problem: Problem) -> None:
        t = solve(problem).t
        assert isinstance(t, Fraction)
        self.table = problem.channel.table(t)
        self.tickets = TicketTable(self.table)
        self.r = Share(problem.r, POSITIVES)
        self.t = Share(t, S_ROW)
        self.a = Lane("s", problem.channel.a).rate_share
        self.forecast = forecast(self.table)


class LessonSheet(Sheet[None]):
    template = "lesson/lesson.html"
    progress_wording = "{done} of {total} checks done."
    chapters = (
        Chapter("refresher", "Goals, and what you need"),
        Chapter("questions", "Two questions, three assumptions"),
        Chapter("inverse", "Forward, then back"),
        Chapter("table", "The table and its denominators"),
        Chapter("edges", "Many answers, or none"),
        Chapter("trust", "How far to trust it"),
        Chapter("keep", "Mistakes, and ideas to keep"),
    )
    counted = CountedExample(EXAMPLES["worked"])
    source_forecast = SOURCE_TABLE.posterior
    delta_r = DELTA_R

    @property
    def examples(self) -> dict[str, Example]:
        return {name: Example(problem) for name, problem in EXAMPLES.items()}

    @property
    def sensitivities(self) -> dict[str, Sensitivity]:
        return {
            "separated": sensitivity(EXAMPLES["worked"], DELTA_R),
            "weak": sensitivity(EXAMPLES["weak"], DELTA_R),
        }

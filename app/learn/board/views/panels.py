"""The panels under a board. A closed panel is not rendered, so it gives nothing away."""

from dataclasses import dataclass
from typing import NamedTuple

from app.display.chart import Chart
from app.display.controls import Choices, Input
from app.engine.field import Field
from app.engine.question import Check
from app.engine.state import State
from app.i18n import N_, pgettext
from app.learn.board import fields, panels
from app.learn.board.board import Board
from app.learn.board.panels import Sensitivity
from app.learn.board.pictures.forecast_curve import forecast_curve
from app.learn.board.pictures.forward_line import forward_line
from app.learn.board.pictures.tickets import CountTable, Share, forecast

_TITLES_AND_TEMPLATES = {
    fields.FORWARD_PANEL: (N_("What each mix gives"), "learn/board/panels/forward.html"),
    fields.CURVE_PANEL: (N_("The forecast at other base rates"), "learn/board/panels/curve.html"),
    fields.SOURCE_PANEL: (N_("Compare with the source"), "learn/board/panels/source.html"),
    fields.SENSITIVITY_PANEL: (
        N_("If the count were different"),
        "learn/board/panels/sensitivity.html",
    ),
    fields.CHALLENGE_PANEL: (
        N_("If the detector had changed"),
        "learn/board/panels/challenge.html",
    ),
}


class Panel(NamedTuple):
    name: str
    title: str
    template: str
    is_open: bool

    @property
    def toggle_edit(self) -> str:
        return f"{self.name}={'' if self.is_open else 'open'}"


class PopulationView(NamedTuple):
    id: str
    name: str
    forecast: Share
    table: CountTable


@dataclass(frozen=True)
class PanelsView:
    board: Board
    state: State

    def _input(self, field: Field) -> Input:
        return Input.of(field.name, self.state.text, self.board.values.errors)

    @property
    def panels(self) -> list[Panel]:
        return [
            Panel(field.name, title, template, bool(self.state[field]))
            for field, (title, template) in _TITLES_AND_TEMPLATES.items()
        ]

    @property
    def is_any_open(self) -> bool:
        return any(self.state[field] for field in fields.PANELS)

    @property
    def shown(self) -> list[Panel]:
        return [panel for panel in self.panels if panel.is_open and self.board.has_problem]

    @property
    def forward_line(self) -> Chart:
        return forward_line(self.board.story, self.board.candidate)

    @property
    def curve(self) -> Chart:
        return forecast_curve(self.board.story, self.board.values[fields.WHAT_IF])

    @property
    def what_if_input(self) -> Input:
        return self._input(fields.WHAT_IF)

    @property
    def source_input(self) -> Input:
        return self._input(fields.SOURCE)

    @property
    def populations(self) -> list[PopulationView]:
        tables = {
            ("source", pgettext("where a detector was tested", "Source")): panels.source_table(
                self.board
            ),
            (
                "deployment",
                pgettext("where a detector is used", "Deployment"),
            ): panels.deployment_table(self.board),
        }
        amounts = self.state[fields.AMOUNTS]
        return [
            PopulationView(
                *names, forecast(table), CountTable(self.board.story, table, (), amounts)
            )
            for names, table in tables.items()
            if table
        ]

    @property
    def has_deployment_table(self) -> bool:
        return panels.deployment_table(self.board) is not None

    @property
    def delta_input(self) -> Input:
        return self._input(fields.DELTA)

    @property
    def preset_choices(self) -> Choices:
        options = tuple(fields.PRESET_NAMES.items())
        return Choices(fields.BESIDE.name, options, self.state[fields.BESIDE])

    @property
    def sensitivities(self) -> dict[str, Sensitivity]:
        return panels.compare_sensitivity(self.board)

    @property
    def rival_inputs(self) -> dict[str, Input]:
        return {quantity: self._input(field) for quantity, field in fields.RIVAL.items()}

    @property
    def rival_check(self) -> Check:
        return panels.judge_rival(self.board)

"""What the result of a survey and of a classifier have in common."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import url_for

from app.analysis.figure import ComparisonFigure
from app.analysis.options import DEFAULT_LEVEL, LEVELS
from app.analysis.report import Report
from app.display.controls import Choices
from app.views.render.entries import FormEntries


class TakeAway(NamedTuple):
    """A report, with its figure and the addresses of its files."""

    report: Report
    figure: ComparisonFigure
    svg_url: str
    csv_url: str


def take_away_of(report: Report, endpoint: str, query: Mapping[str, Any]) -> TakeAway:
    svg, csv = (url_for(endpoint, format=each, **query) for each in ("svg", "csv"))
    return TakeAway(report, ComparisonFigure(report), svg, csv)


def level_choices(form: FormEntries) -> Choices:
    return Choices("level", tuple(LEVELS.items()), form.input("level").text or DEFAULT_LEVEL)

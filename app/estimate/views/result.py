"""What the result of a survey and of a classifier have in common."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import request, url_for

from app.display.controls import Choices
from app.estimate.figure import ComparisonFigure
from app.estimate.report import DEFAULT_LEVEL, LEVELS, Report
from app.web.entries import FormEntries
from app.web.navigation import Link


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


def estimate_links() -> list[Link]:
    tabs = {
        "A test and a survey": "survey.show",
        "A classifier: paste": "classifier.paste",
        "A classifier: files": "classifier.files",
        "A classifier: counts": "classifier.show",
    }
    return [
        Link(text, url_for(f"estimate.{name}"), request.endpoint == f"estimate.{name}")
        for text, name in tabs.items()
    ]

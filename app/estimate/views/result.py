"""What the result of a survey and of a classifier have in common."""

import re
from base64 import b64encode
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from flask import render_template, request, url_for
from markupsafe import Markup

from app.display.controls import Choices
from app.display.numbers import decimal
from app.display.spreadsheet import as_name, to_csv
from app.estimate.figure import PLOT_IN_FILE, ComparisonFigure
from app.estimate.references import EVERY, FOR_METHOD
from app.estimate.report import DEFAULT_LEVEL, LEVELS, Cell, Report
from app.i18n import ENGLISH, _, using
from app.web.entries import FormEntries
from app.web.navigation import Link

DIGITS = 6
TYPES = {"svg": "image/svg+xml", "csv": "text/csv"}
_SURNAMES = re.findall(r"[A-Z][a-z]+", " ".join(each.citation for each in EVERY))
_AUTHORS = re.compile(f"({'|'.join([*FOR_METHOD, *_SURNAMES])})")


def _written(cell: Cell) -> str | int | Decimal:
    if isinstance(cell, float | Fraction):
        return Decimal(decimal(cell, DIGITS).replace("−", "-"))
    if isinstance(cell, str):
        is_small_number = cell in map(str, range(-1, 100))  # a spreadsheet keeps it as it is
        return cell if is_small_number else as_name(cell)
    return "" if cell is None else cell


def file_of(report: Report, format: str) -> bytes:
    """Its figure, in the reader's language, or its table, which programs read."""
    if format == "svg":
        figure = ComparisonFigure(report, PLOT_IN_FILE)
        return render_template("estimate/figure.svg.html", figure=figure).encode()
    with using(ENGLISH):
        return to_csv([_written(cell) for cell in row] for row in report.table)


class TakeAway(NamedTuple):
    """A report, with its figure and the addresses of its files."""

    report: Report
    figure: ComparisonFigure
    svg_url: str
    csv_url: str
    has_address: bool = True

    @property
    def methods(self) -> Markup:
        """A browser's translator must leave the citations alone."""
        parts = _AUTHORS.split(self.report.methods)
        parts[1::2] = map(Markup('<span translate="no">{}</span>').format, parts[1::2])
        return Markup().join(parts)


def take_away_of(report: Report, endpoint: str, query: Mapping[str, Any]) -> TakeAway:
    svg, csv = (url_for(endpoint, format=each, **query) for each in TYPES)
    return TakeAway(report, ComparisonFigure(report), svg, csv)


def take_away_in_page(report: Report) -> TakeAway:
    """No address can hold every case's score, so the links hold the files themselves."""
    svg, csv = (
        f"data:{type};base64,{b64encode(file_of(report, it)).decode()}"
        for it, type in TYPES.items()
    )
    return TakeAway(report, ComparisonFigure(report), svg, csv, has_address=False)


def level_choices(form: FormEntries) -> Choices:
    return Choices("level", tuple(LEVELS.items()), form.input("level").text or DEFAULT_LEVEL)


def estimate_links() -> list[Link]:
    is_survey = request.endpoint == "estimate.survey.show"
    return [
        Link(_("A test and a survey"), url_for("estimate.survey.show"), is_survey),
        Link(_("A classifier"), url_for("estimate.classifier.show"), not is_survey),
    ]

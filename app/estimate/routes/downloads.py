"""A report's figure and table, as files, and its figure for another site's frame."""

from decimal import Decimal
from fractions import Fraction
from urllib.parse import urlencode

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.display.numbers import decimal
from app.display.spreadsheet import as_name, to_csv
from app.estimate.figure import PLOT_IN_FILE, ComparisonFigure
from app.estimate.report import Cell, Report
from app.i18n import _
from app.web.embed import Frame

DIGITS = 6


def _written(cell: Cell) -> str | int | Decimal:
    if isinstance(cell, float | Fraction):
        return Decimal(decimal(cell, DIGITS).replace("−", "-"))
    if isinstance(cell, str):
        is_small_number = cell in map(str, range(-1, 100))  # a spreadsheet keeps it as it is
        return cell if is_small_number else as_name(cell)
    return "" if cell is None else cell


def download(report: Report, name: str, format: str) -> Response:
    if format == "svg":
        figure = ComparisonFigure(report, PLOT_IN_FILE)
        reply = Response(render_template("estimate/figure.svg.html", figure=figure))
        reply.mimetype = "image/svg+xml"
    else:
        rows = ([_written(cell) for cell in row] for row in report.table)
        reply = Response(to_csv(rows), mimetype="text/csv")
    reply.headers.set("Content-Disposition", "attachment", filename=f"{name}.{format}")
    return reply


def embedded(report: Report, endpoint: str) -> ResponseReturnValue:
    figure = render_template(
        "estimate/figure.svg.html", figure=ComparisonFigure(report, PLOT_IN_FILE)
    )
    picture = Markup('<figure class="comparison" data-picture>{}</figure>').format(Markup(figure))
    page_url = f"{url_for(endpoint)}?{urlencode(list(request.args.items(multi=True)))}"
    return Frame(_("Raw and corrected shares"), picture, page_url).serve()

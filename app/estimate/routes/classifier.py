"""A classifier's counts: read from a paste or from files, confirmed in a grid, and then solved."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.engine.entries import Invalid
from app.estimate import count_grid
from app.estimate.reading.count_table import CountTable
from app.estimate.reading.pasted.orientation import AXES
from app.estimate.reading.pasted.reading import MATRIX, REPORTS, ROWS, read_pastes
from app.estimate.reading.predictions.reading import read_uploads
from app.estimate.reading.questions import Questions
from app.estimate.report import Report
from app.estimate.routes.downloads import download, embedded
from app.estimate.views.grid import ClassifierPage, GridView
from app.estimate.views.reading import ReadingPage
from app.parsing.numerals import Unreadable
from app.web.entries import FormEntries
from app.web.security import from_other_sites

blueprint = Blueprint("classifier", __name__)


@blueprint.route("/estimate/paste", methods=["GET", "POST"])
@from_other_sites
def paste() -> ResponseReturnValue:
    entries, questions = request.values, Questions(request.values)
    matrix, rows = entries.get(MATRIX, ""), AXES.get(entries.get(ROWS, ""))
    reports = entries.get(REPORTS, "")
    reading = read_pastes(matrix, rows, reports, questions) if matrix.strip() else None
    awaited = () if reports.strip() else (REPORTS,)
    page = ReadingPage(entries, reading, questions.asked, awaited)
    return render_template("estimate/paste.html", page=page)


@blueprint.route("/estimate/files", methods=["GET", "POST"])
@from_other_sites
def files() -> ResponseReturnValue:
    questions = Questions(request.form)
    uploads = {name: file.stream for name, file in request.files.items() if file}
    reading = read_uploads(uploads, questions) if request.method == "POST" else None
    return render_template("estimate/files.html", page=ReadingPage({}, reading, questions.asked))


def _table() -> CountTable:
    try:
        table = count_grid.table_from(request.args.to_dict(flat=False))
    except Unreadable as cause:
        abort(400, str(cause))
    return count_grid.changed(table, request.args.get("change", ""))


@blueprint.get("/estimate/classifier")
def show() -> ResponseReturnValue:
    table, report, errors = count_grid.EMPTY, None, {}
    if count_grid.NAME in request.args:
        table = _table()
        try:
            report = count_grid.read_report(table, request.args.to_dict())
        except Invalid as invalid:
            errors = dict(invalid.errors)
    page = ClassifierPage(GridView(table, FormEntries(request.args, errors)), report)
    return render_template("estimate/classifier.html", page=page)


def _report() -> Report:
    try:
        return count_grid.read_report(_table(), request.args.to_dict())
    except Invalid as invalid:
        abort(400, str(invalid))


@blueprint.get("/estimate/classifier.<any(svg, csv):format>")
def file(format: str) -> ResponseReturnValue:
    return download(_report(), "class-mix", format)


@blueprint.get("/embed/estimate/classifier")
def frame() -> ResponseReturnValue:
    return embedded(_report(), ".show")

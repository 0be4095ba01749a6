"""The page for a classifier. Counts are confirmed in a grid, and scores are estimated at once."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.engine.entries import Invalid, Reader
from app.estimate import count_grid
from app.estimate.examples import EXAMPLES
from app.estimate.process import Outcome, Task, read_elsewhere
from app.estimate.reading.count_table import LABELLED, NEW, CountTable
from app.estimate.reading.pasted.orientation import AXES
from app.estimate.reading.pasted.reading import MATRIX, REPORTS, ROWS, read_pastes
from app.estimate.reading.pasted.refusals import may_be_cases
from app.estimate.reading.questions import Questions
from app.estimate.reading.wide_marks import with_narrow_marks
from app.estimate.report import Report, read_level
from app.estimate.routes.downloads import download, embedded
from app.estimate.views.grid import ClassifierPage, GridView
from app.estimate.views.reading import ReadingPage
from app.parsing.numerals import Unreadable
from app.web.entries import FormEntries
from app.web.security import from_other_sites

blueprint = Blueprint("classifier", __name__)


# A link can bring a paste to the first address. Only the second takes a large body.
@blueprint.route("/estimate/paste", methods=["GET", "POST"], endpoint="paste")
@blueprint.route("/estimate/files", methods=["GET", "POST"], endpoint="files")
@from_other_sites
def read() -> ResponseReturnValue:
    entries = EXAMPLES.get(request.args.get("example", ""), request.values.to_dict)()
    uploads = {it: request.files[it].stream for it in (LABELLED, NEW) if request.files.get(it)}
    pastes = {
        LABELLED: with_narrow_marks(entries.get(MATRIX, "")),
        NEW: with_narrow_marks(entries.get(REPORTS, "")),
    }
    missing = [it for it in pastes if it not in uploads and not pastes[it].strip()]
    rows, questions = AXES.get(entries.get(ROWS, "")), Questions(entries)
    outcome = None
    if LABELLED not in missing and (uploads or any(map(may_be_cases, pastes.values()))):
        task = Task(pastes, rows, questions.answers, read_level(Reader(entries)), "save" in entries)
        outcome = read_elsewhere(task, uploads)
    elif LABELLED not in missing:
        reading = read_pastes(pastes[LABELLED], rows, pastes[NEW], questions)
        outcome = Outcome(reading, questions.asked)
    if outcome and outcome.probabilities:
        reply = Response(outcome.probabilities, mimetype="text/csv")
        reply.headers.set("Content-Disposition", "attachment", filename="probabilities.csv")
        return reply
    return render_template("estimate/source.html", page=ReadingPage(entries, outcome, missing))


def _table() -> CountTable:
    try:
        table = count_grid.table_from(request.args.to_dict(flat=False))
    except Unreadable as cause:
        abort(400, str(cause))
    return count_grid.changed(table, request.args.get("change", ""))


@blueprint.get("/estimate/classifier")
def show() -> ResponseReturnValue:
    if count_grid.NAME not in request.args:
        return read()
    table, report, errors = _table(), None, {}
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
    return download(_report(), format)


@blueprint.get("/embed/estimate/classifier")
def frame() -> ResponseReturnValue:
    return embedded(_report(), ".show")

"""The true prevalence, from a test and a survey."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.engine.entries import Invalid
from app.estimate.routes.downloads import download, embedded
from app.estimate.survey_form import read_report
from app.estimate.survey_report import SurveyReport
from app.estimate.views.survey import SurveyPage
from app.web.entries import FormEntries

blueprint = Blueprint("survey", __name__)


@blueprint.get("/estimate")
def show() -> ResponseReturnValue:
    report, errors = None, {}
    try:
        report = read_report(request.args) if "n" in request.args else None
    except Invalid as invalid:
        errors = dict(invalid.errors)
    page = SurveyPage(FormEntries(request.args, errors), report)
    return render_template("estimate/survey.html", page=page)


def _report() -> SurveyReport:
    try:
        return read_report(request.args)
    except Invalid as invalid:
        abort(400, str(invalid))


@blueprint.get("/estimate/survey.<any(svg, csv):format>")
def file(format: str) -> ResponseReturnValue:
    return download(_report(), format)


@blueprint.get("/embed/estimate")
def frame() -> ResponseReturnValue:
    return embedded(_report(), ".show")

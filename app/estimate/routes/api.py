"""The estimate as JSON. See docs/interface.md."""

from collections.abc import Mapping

from flask import Blueprint, abort, request

from app.engine.entries import Invalid
from app.estimate import count_grid
from app.estimate.outputs import as_json
from app.estimate.reading.pasted.orientation import AXES
from app.estimate.reading.pasted.reading import MATRIX, REPORTS, ROWS, read_pastes
from app.estimate.reading.questions import Questions
from app.estimate.survey_form import COUNTED, method_id, read_survey
from app.estimate.survey_report import SurveyReport
from app.estimation.calculator import LANG_REICZIGEL
from app.web.security import from_other_sites

blueprint = Blueprint("api", __name__)
UNREADABLE = 422


@blueprint.post("/api/estimate")
@from_other_sites
def estimate() -> dict[str, object]:
    for name, values in request.form.lists():
        if len(set(values)) > 1:
            abort(UNREADABLE, f"{name}: Given more than once, with different values.")
    entries = request.form.to_dict()
    has_matrix, has_survey = (bool(entries.get(name, "").strip()) for name in (MATRIX, "positives"))
    if has_matrix == has_survey:
        abort(
            UNREADABLE,
            "Send a form with either matrix, rows and reports, or positives, n, sensitivity and "
            "specificity.",
        )
    return _of_classifier(entries) if has_matrix else _of_survey(entries)


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _of_survey(entries: Mapping[str, str]) -> dict[str, object]:
    method = method_id(entries.get("method", "").strip())
    rates = COUNTED if method == method_id(LANG_REICZIGEL) else ""
    try:
        survey = read_survey({**entries, "method": method, "rates": rates})
    except Invalid as invalid:
        abort(UNREADABLE, " ".join(f"{name}: {cause}" for name, cause in invalid.errors.items()))
    report = SurveyReport(survey)
    predictive = zip(("ppv", "npv"), report.predictive_values, strict=True)
    return {
        "positives": survey.reports.hits,
        "t": _text(survey.estimate),
        "interval": survey.interval,
        **{name: {"value": _text(value), "interval": ends} for name, (value, ends) in predictive},
        "conclusion": survey.conclusion,
        "warnings": survey.warnings,
        "methods": report.methods,
    }


def _of_classifier(entries: Mapping[str, str]) -> dict[str, object]:
    rows = entries.get(ROWS, "").strip().lower()
    if rows and rows not in AXES:
        abort(UNREADABLE, f"{ROWS}: Choose one of these: {', '.join(AXES)}.")
    reading = read_pastes(entries[MATRIX], AXES.get(rows), entries.get(REPORTS, ""), Questions())
    if reading.error or not reading.table:
        abort(UNREADABLE, f"{reading.entry}: {reading.error}")
    try:
        report = count_grid.read_report(reading.table, entries)
    except Invalid as invalid:
        name, cause = next(iter(invalid.errors.items()))
        abort(UNREADABLE, f"{name}: {cause}" if name in entries else cause)
    return as_json(report, reading.notes)

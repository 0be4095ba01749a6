"""The estimate as JSON. See docs/interface.md."""

from collections.abc import Mapping

from flask import Blueprint, abort, request

from app.engine.entries import Invalid
from app.estimate import count_grid
from app.estimate.outputs import as_json
from app.estimate.reading.pasted.orientation import AXES
from app.estimate.reading.pasted.reading import MATRIX, REPORTS, ROWS, read_pastes
from app.estimate.reading.questions import Questions
from app.estimate.survey_form import method_id, read_report
from app.web.security import from_other_sites

blueprint = Blueprint("api", __name__)
UNREADABLE = 422
_EACH_ROW = {"states": "a true class", "reports": "a prediction"}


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
    try:
        report = read_report({**entries, "method": method})
    except Invalid as invalid:
        abort(UNREADABLE, " ".join(f"{name}: {cause}" for name, cause in invalid.errors.items()))
    survey = report.survey
    predictive = zip(("ppv", "npv"), report.predictive_values, strict=True)
    return {
        "positives": survey.reports.hits,
        "t": _text(survey.estimate),
        "interval": survey.interval,
        **{name: {"value": _text(value), "interval": ends} for name, (value, ends) in predictive},
        "conclusion": survey.conclusion,
        "warnings": report.warnings,
        "methods": report.methods,
    }


def _how_to_give_rows(matrix: str) -> str:
    """A value that the headings contradict would be refused again."""
    ways = [
        f"{ROWS}={value} if each row is {_EACH_ROW[value]}"
        for value, axis in AXES.items()
        if read_pastes(matrix, axis, "", Questions()).entry != ROWS
    ]
    if len(ways) == len(AXES):
        return f"Send {', or '.join(ways)}."
    return "".join(f"Send {way}. " for way in ways) + "If the headings are wrong, correct them."


def _of_classifier(entries: Mapping[str, str]) -> dict[str, object]:
    rows = entries.get(ROWS, "").strip().lower()
    if rows and rows not in AXES:
        abort(UNREADABLE, f"{ROWS}: Choose one of these: {', '.join(AXES)}.")
    reading = read_pastes(entries[MATRIX], AXES.get(rows), entries.get(REPORTS, ""), Questions())
    if reading.entry == ROWS:
        abort(UNREADABLE, f"{ROWS}: {reading.error} {_how_to_give_rows(entries[MATRIX])}")
    if reading.error or not reading.table:
        abort(UNREADABLE, f"{reading.entry}: {reading.error}")
    try:
        report = count_grid.read_report(reading.table, entries)
    except Invalid as invalid:
        name, cause = next(iter(invalid.errors.items()))
        abort(UNREADABLE, f"{name}: {cause}" if name in entries else cause)
    return as_json(report, reading.notes)

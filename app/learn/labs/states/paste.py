"""The fields that take pasted counts, and how they are read."""

from dataclasses import replace
from functools import lru_cache

from app.engine.entries import Invalid
from app.engine.field import ChoiceSetting, Field, Kind, Values
from app.estimate.count_grid import read_counts
from app.estimate.reading.count_table import default_names
from app.estimate.reading.pasted.orientation import AXES
from app.estimate.reading.pasted.reading import read_pastes
from app.estimate.reading.questions import Questions
from app.learn.labs.states.model import LETTERS, LONGEST_NAME, MOST_STATES, Paste

MATRIX = Field("matrix", Kind.SETTING, shared=True)
REPORTS = Field("reports", Kind.SETTING, shared=True)
ORIENTATION = ChoiceSetting(
    "rows",
    {
        "": "",
        "states": "A row for each true state, as in scikit-learn",
        "reports": "A row for each report, as in R's caret",
    },
)


def read_paste(values: Values) -> Paste:
    return _read(values[MATRIX], values[ORIENTATION], values[REPORTS])


@lru_cache(maxsize=256)  # it is needed again after every edit in the lab
def _read(matrix: str, rows: str, reports: str) -> Paste:
    table, notes, entry, error = read_pastes(matrix, AXES.get(rows), reports, Questions())
    if table and len(table.names) > MOST_STATES:
        too_many = f"This lab takes {MOST_STATES} states at most. The Estimate page takes more."
        return Paste(None, None, (), (), {MATRIX.name: too_many})
    if table and table.names == default_names(size := len(table.names)):
        table = replace(table, names=tuple(LETTERS[:size]))  # as in the lab's own grid
    if error or not table:
        return Paste(None, table, (), notes, {entry: str(error)})
    try:
        names, counts = read_counts(table)
    except Invalid as invalid:
        is_of_reports = next(iter(invalid.errors)).startswith("new")
        return Paste(
            None, table, (), notes, {(REPORTS if is_of_reports else MATRIX).name: str(invalid)}
        )
    return Paste(counts, table, [name[:LONGEST_NAME] for name in names], notes, {})

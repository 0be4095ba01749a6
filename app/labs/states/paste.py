"""The fields that take pasted counts, and how they are read."""

from app.engine.field import ChoiceSetting, Field, Kind
from app.engine.state import Values
from app.estimation.many_states import ConfusionCounts
from app.labs.states.model import Paste
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable
from app.parsing.pasted_tables import read_list, read_matrix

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
    try:
        rows, names, notes = read_matrix(printable(values[MATRIX]))
    except Unreadable as cause:
        return Paste(None, (), (), (), {MATRIX.name: str(cause)})
    if not values[ORIENTATION]:
        error = "Say which way round the matrix is. The counts cannot tell."
        return Paste(None, (), names, notes, {ORIENTATION.name: error})
    by_state = rows if values[ORIENTATION] == "states" else tuple(zip(*rows, strict=True))
    try:
        reports = read_list(printable(values[REPORTS]), names, len(rows))
    except Unreadable as cause:
        return Paste(None, by_state, names, notes, {REPORTS.name: str(cause)})
    return Paste(ConfusionCounts(by_state, reports), by_state, names, notes, {})

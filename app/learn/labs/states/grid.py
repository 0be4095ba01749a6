"""The grid of fields that holds a confusion matrix: how it is read, and how it is filled."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.engine.field import ChoiceSetting, Field, Kind, Values
from app.estimate.reading.class_names import FEWEST_CLASSES
from app.estimation.many_states import BlackBox, ConfusionCounts
from app.learn.labs.states.model import FRUIT, LETTERS, LONGEST_NAME, MOST_STATES, Grid
from app.parsing.answers import read_probability
from app.parsing.characters import printable
from app.parsing.counts import read_count
from app.parsing.numerals import Unreadable

_STATES = range(MOST_STATES)


def _cell(name: str) -> Field:
    """A cell stays text, because how it is read depends on whether it holds a rate or a count."""
    return Field(name, Kind.SETTING, "0", shared=True)


SIZE = ChoiceSetting("states", {str(n): str(n) for n in range(FEWEST_CLASSES, MOST_STATES + 1)})
CELLS_HOLD = ChoiceSetting("cells", {"rates": "rates", "counts": "counts"})
NAMES = Field("names", Kind.SETTING, shared=True)  # one to a line
# MATRIX[i][j] is for report i and true state j.
MATRIX = [[_cell(f"m{i + 1}{j + 1}") for j in _STATES] for i in _STATES]
DEPLOYMENT = [_cell(f"mu{i + 1}") for i in _STATES]
SOURCE_MIX = [_cell(f"q{j + 1}") for j in _STATES]
CELL_FIELDS = (*(field for row in MATRIX for field in row), *DEPLOYMENT, *SOURCE_MIX)


def matrix_label(report: str, state: str) -> str:
    return f"Report {report}, state {state}"


def deployment_label(report: str) -> str:
    return f"Report {report}, deployment"


def source_label(state: str) -> str:
    return f"Source, state {state}"


class _Reader:
    """Reads one column of cells at a time, and collects the errors by field."""

    def __init__(self, values: Values) -> None:
        self.values = values
        self.counted = values[CELLS_HOLD] == "counts"
        self.errors: dict[str, str] = {}

    def column(self, title: str, labels: Mapping[Field, str]) -> tuple[Fraction, ...]:
        read = read_count if self.counted else read_probability
        numbers = []
        for field, label in labels.items():
            try:
                numbers.append(Fraction(read(self.values[field])))
            except Unreadable as cause:
                self.errors[field.name] = f"{label}: {cause}"
        if len(numbers) == len(labels) and (error := self._total_error(title, sum(numbers))):
            self.errors[next(iter(labels)).name] = error
        return tuple(numbers)

    def _total_error(self, title: str, total: Fraction | int) -> str:
        if self.counted:
            return "" if total else f"{title} has no cases, so its shares are unknown."
        return "" if total == 1 else f"{title} adds up to {total}, and must add up to 1."


def _names(values: Values) -> list[str]:
    text = printable(values[NAMES])
    given = [name[:LONGEST_NAME] for name in text.split("\n")] if text else []
    return [*given, *LETTERS[len(given) :]][: int(values[SIZE])]


def read_grid(values: Values) -> Grid:
    names, reader = _names(values), _Reader(values)
    columns = tuple(
        reader.column(
            f"The column of state {state}",
            {MATRIX[i][j]: matrix_label(report, state) for i, report in enumerate(names)},
        )
        for j, state in enumerate(names)
    )
    reports = reader.column(
        "The deployment column",
        {DEPLOYMENT[i]: deployment_label(report) for i, report in enumerate(names)},
    )
    if reader.counted:
        if reader.errors:
            return Grid(names, None, None, reader.errors)
        by_state = tuple(tuple(map(int, column)) for column in columns)
        counts = ConfusionCounts(by_state, tuple(map(int, reports)))
        return Grid(names, counts.box, counts, {})
    source = reader.column(
        "The source's mix", {SOURCE_MIX[j]: source_label(state) for j, state in enumerate(names)}
    )
    if not reader.errors and 0 in source:
        absent = SOURCE_MIX[source.index(Fraction(0))]
        reader.errors[absent.name] = "Every state must occur in the source."
    box = None if reader.errors else BlackBox(columns, reports, source)
    return Grid(names, box, None, reader.errors)


def text_for_rates(box: BlackBox) -> dict[Field, str]:
    return _text(box.columns, box.reports, FRUIT) | {CELLS_HOLD: "rates"}


def text_for_points(box: BlackBox) -> dict[Field, str]:
    """Only the cells that a drag in the triangle can set."""
    cells = {MATRIX[i][j]: box.rate(i, j) for i in box.states for j in box.states}
    cells |= dict(zip(DEPLOYMENT, box.reports, strict=False))
    return {field: str(share) for field, share in cells.items()}


def text_for_counts(counts: ConfusionCounts, names: Sequence[str]) -> dict[Field, str]:
    return _text(counts.by_state, counts.reports, names) | {CELLS_HOLD: "counts"}


def _text(
    by_state: Sequence[Sequence[object]], reports: Sequence[object], names: Sequence[str]
) -> dict[Field, str]:
    size = len(reports)
    text = dict.fromkeys(CELL_FIELDS, "0") | {SIZE: str(size), NAMES: "\n".join(names)}
    for j, column in enumerate(by_state):
        text |= {MATRIX[i][j]: str(cell) for i, cell in enumerate(column)}
        text |= {DEPLOYMENT[j]: str(reports[j]), SOURCE_MIX[j]: str(Fraction(1, size))}
    return text

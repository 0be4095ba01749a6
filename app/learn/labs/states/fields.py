"""The settings of the lab on many states. Most are the cells of a confusion matrix."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm

from app.engine.field import ChoiceSetting, Field, Kind, Values
from app.engine.state import State
from app.estimate.reading.class_names import FEWEST_CLASSES
from app.estimation.many_states import BlackBox, ConfusionCounts
from app.i18n import Np_, _
from app.learn.labs.common.beat import Changes
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.states.model import (
    FRUIT,
    GUESSING,
    INVERTIBLE,
    LETTERS,
    LONGEST_NAME,
    MOST_STATES,
    ManyStates,
)
from app.parsing.answers import read_probability
from app.parsing.characters import printable
from app.parsing.counts import read_count
from app.parsing.numerals import Unreadable

_STATES = range(MOST_STATES)


def _cells(prefix: str, shares: Sequence[Fraction], suffix: str = "") -> list[Field]:
    """A cell stays text, because how it is read depends on whether it holds a rate or a count."""
    texts = [*map(str, shares), *["0"] * MOST_STATES]
    return [Field(f"{prefix}{n + 1}{suffix}", Kind.SETTING, texts[n], shared=True) for n in _STATES]


SIZE = ChoiceSetting(
    "states", {str(n): str(n) for n in range(FEWEST_CLASSES, MOST_STATES + 1)}, "3"
)
CELLS_HOLD = ChoiceSetting(
    "cells",
    {
        "rates": Np_("a label, and the choices that follow it: cells", "rates"),
        "counts": Np_("a label, and the choices that follow it: cells", "counts"),
    },
)
NAMES = Field("names", Kind.SETTING, "\n".join(FRUIT), shared=True)  # one to a line
# COLUMNS[j][i] is for true state j and report i.
COLUMNS = [_cells("m", INVERTIBLE.columns[j] if j < 3 else (), str(j + 1)) for j in _STATES]
TODAY = _cells("mu", INVERTIBLE.reports)
SOURCE_MIX = _cells("q", INVERTIBLE.source)
GRID = (SIZE, CELLS_HOLD, NAMES, *(it for cells in (*COLUMNS, TODAY, SOURCE_MIX) for it in cells))

# Stored work and links may hold pasted counts. The lab passes them on to the estimate.
PASTE = [Field(name, Kind.SETTING, shared=True) for name in ("matrix", "rows", "reports")]
TEST = ChoiceSetting(
    "test",
    {
        "1": Np_("a label, and the choices that follow it: tests", "first"),
        "2": Np_("a label, and the choices that follow it: tests", "second"),
        "3": Np_("a label, and the choices that follow it: tests", "third"),
    },
)
DIGITS_METHOD = ChoiceSetting(
    "digits-method",
    {
        "counting": Np_("a label, and the choices that follow it: counts", "not corrected"),
        "corrected": Np_("a label, and the choices that follow it: counts", "corrected"),
    },
    shared=False,
)


def texts_for(box: BlackBox) -> dict[Field, str]:
    pairs = zip((*COLUMNS[:3], TODAY), (*box.columns, box.reports), strict=True)
    return {it: str(n) for cells, shares in pairs for it, n in zip(cells, shares, strict=False)}


def _read(values: Values) -> tuple[list[tuple[Fraction, ...]], dict[str, str]]:
    """Each state's column, today's reports and the source's mix, and the errors in them."""
    size, is_counted = int(values[SIZE]), values[CELLS_HOLD] == "counts"
    read = read_count if is_counted else read_probability
    columns, errors = [], {}
    for cells in (*COLUMNS[:size], TODAY, *([] if is_counted else [SOURCE_MIX])):
        numbers = []
        for cell in cells[:size]:
            try:
                numbers.append(Fraction(read(values[cell])))
            except Unreadable as cause:
                errors[cell.name] = str(cause)
        columns.append(tuple(numbers))
        if len(numbers) == size and (error := _total_error(cells, numbers, is_counted)):
            errors[cells[0].name] = error
    return columns, errors


def _total_error(cells: Sequence[Field], numbers: Sequence[Fraction], is_counted: bool) -> str:
    if is_counted:
        return "" if any(numbers) else _("This column has no cases, so its shares are unknown.")
    if sum(numbers) != 1:
        if cells is SOURCE_MIX:
            return _("This row adds up to %(total)s, and must add up to 1.", total=sum(numbers))
        return _("This column adds up to %(total)s, and must add up to 1.", total=sum(numbers))
    is_absent = cells is SOURCE_MIX and not all(numbers)
    return _("Every state must occur in what the camera learned from.") if is_absent else ""


def _many_states(values: Values) -> ManyStates:
    (columns, errors), size = _read(values), int(values[SIZE])
    text, box, counts = printable(values[NAMES]), None, None
    names = [name[:LONGEST_NAME] for name in text.split("\n")] if text else []
    if not errors and values[CELLS_HOLD] == "counts":
        *by_state, reports = (tuple(map(int, column)) for column in columns)
        counts = ConfusionCounts(tuple(by_state), reports)
        box = counts.box
    elif not errors:
        box = BlackBox(tuple(columns[:size]), *columns[size:])
    return ManyStates(
        (*names, *LETTERS[len(names) :])[:size],
        box or INVERTIBLE,
        counts,
        GUESSING[int(values[TEST]) - 1],
        values[DIGITS_METHOD] == "corrected",
    )


def _errors(values: Values) -> Mapping[str, str]:
    return _read(values)[1]


def _same_camera(state: State, changes: Changes) -> Changes:
    """A table that can be used stays so when it gets more states, or changes its kind of cell."""
    if changes.keys() not in ({SIZE}, {CELLS_HOLD}):
        return {}
    values = Values(GRID, state)
    (columns, errors), size = _read(values), int(values[SIZE])
    if errors:
        return {}
    if changes.get(CELLS_HOLD, values[CELLS_HOLD]) != values[CELLS_HOLD]:
        scales = [1 / sum(it) if values[CELLS_HOLD] == "counts" else _whole(it) for it in columns]
        listed = zip((*COLUMNS[:size], TODAY), columns, scales, strict=False)
        return {
            cell: str(n * scale)
            for cells, column, scale in listed
            for cell, n in zip(cells, column, strict=False)
        } | _even_source(values, size)
    if text := changes.get(SIZE):
        added = (j for j in range(size, int(text)) if {values[it] for it in COLUMNS[j]} == {"0"})
        return {COLUMNS[j][j]: "1" for j in added} | _even_source(values, int(text))
    return {}


def _whole(shares: Sequence[Fraction]) -> int:
    """A number of cases, among which these shares are whole."""
    return lcm(100, *(share.denominator for share in shares))


def _even_source(values: Values, size: int) -> dict[Field, str]:
    """A source's mix that has been typed is left alone."""
    is_typed = len({values[it] for it in SOURCE_MIX} - {"0"}) > 1
    even = [*[str(Fraction(1, size))] * size, *["0"] * MOST_STATES]
    return {} if is_typed else dict(zip(SOURCE_MIX, even, strict=False))


APPARATUS = Apparatus((*GRID, *PASTE, TEST, DIGITS_METHOD), _many_states, _errors, _same_camera)

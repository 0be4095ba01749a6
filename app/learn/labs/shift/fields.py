"""The settings of the lab on kinds of shift."""

from collections.abc import Mapping
from fractions import Fraction

from app.core.population import REFERENCE, Population
from app.engine.edit import Refused
from app.engine.field import ChoiceSetting, Field, NumberSetting, Values
from app.engine.state import State
from app.learn.labs.shift.model import MYSTERIES, Causes
from app.parsing.answers import read_probability
from app.parsing.counts import read_amount
from app.parsing.numerals import Unreadable

# A table's fields, by label y and level x.
CellFields = Mapping[tuple[int, int], NumberSetting[Fraction]]


def _cell_fields(side: str) -> CellFields:
    return {
        (y, x): NumberSetting(f"{side}{y}{x + 1}", str(REFERENCE.labelled(y)[x]), read_amount)
        for y in (1, 0)
        for x in REFERENCE.levels
    }


TARGET_CELLS = _cell_fields("p")
SOURCE_CELLS = _cell_fields("q")


def population(cells: CellFields, values: Values) -> Population:
    ones, zeros = ([values[cells[y, x]] for x in REFERENCE.levels] for y in (1, 0))
    return Population.of(ones, zeros)


def with_source(state: State, source: Population) -> State:
    texts = {field: str(source.labelled(y)[x]) for (y, x), field in SOURCE_CELLS.items()}
    try:
        for field, text in texts.items():
            field.read(text)
    except Unreadable as cause:
        raise Refused(f"A cell would grow too long or too large. {cause}") from cause
    return state.with_text(dict(texts.items()))


def _survey_again(state: State) -> State:
    values = Values((*CAUSES, *TARGET_CELLS.values()), state)
    if values.errors_in(CAUSES):
        return state
    return with_source(state, causes(values).survey_of(population(TARGET_CELLS, values)))


REACH = NumberSetting("reach", "1", read_amount, on_change=_survey_again)
MISRECORDED = NumberSetting("misrecorded", "0", read_probability, on_change=_survey_again)
SEEK = NumberSetting("seek", "1", read_amount, on_change=_survey_again)
CAUSES: tuple[NumberSetting[Fraction], ...] = (REACH, MISRECORDED, SEEK)
FAIR_SURVEY: Mapping[Field, str] = {field: field.default for field in CAUSES}


def causes(values: Values) -> Causes:
    return Causes(*(values[field] for field in CAUSES))


# These are for the buttons that change the source one step at a time.
LEVEL_FACTOR = NumberSetting("level-factor", "2", read_amount)
TO_ZERO = NumberSetting("to-zero", "1/10", read_probability)
TO_ONE = NumberSetting("to-one", "1/10", read_probability)
ONES_FACTOR = NumberSetting("ones-factor", "3", read_amount)
LEVEL = ChoiceSetting("level", {str(x + 1): f"level {x + 1}" for x in REFERENCE.levels})

MYSTERY = ChoiceSetting("mystery", {letter: letter for letter in MYSTERIES})

# A link sets these in order, so its cells come after the causes that would rewrite them.
OWN_PAIR = (
    *CAUSES,
    *TARGET_CELLS.values(),
    *SOURCE_CELLS.values(),
    *(LEVEL_FACTOR, TO_ZERO, TO_ONE, ONES_FACTOR, LEVEL),
)

"""The settings of the lab on kinds of shift."""

from collections.abc import Mapping
from fractions import Fraction

from app.core.population import REFERENCE, Population
from app.engine.edit import Refused
from app.engine.field import ChoiceSetting, Field, NumberSetting, Values
from app.engine.state import State
from app.i18n import _, sentences
from app.learn.labs.common.beat import Changes
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.shift.model import MYSTERIES, Causes, Pair, Survey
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


TOWN_CELLS, SURVEY_CELLS = _cell_fields("p"), _cell_fields("q")
TOWN, SURVEY = tuple(TOWN_CELLS.values()), tuple(SURVEY_CELLS.values())
REACH = NumberSetting("reach", "1", read_amount)
MISRECORDED = NumberSetting("misrecorded", "0", read_probability)
SEEK = NumberSetting("seek", "1", read_amount)
CAUSES: tuple[NumberSetting[Fraction], ...] = (REACH, MISRECORDED, SEEK)
MYSTERY = ChoiceSetting("mystery", {letter: letter for letter in MYSTERIES})
_SETTINGS = (*CAUSES, *TOWN, *SURVEY, MYSTERY)


def _population(cells: CellFields, values: Values) -> Population:
    ones, zeros = ([values[cells[y, x]] for x in REFERENCE.levels] for y in (1, 0))
    return Population.of(ones, zeros)


def _survey(values: Values) -> Survey:
    pair = Pair(_population(TOWN_CELLS, values), _population(SURVEY_CELLS, values))
    return Survey(pair, Causes(*(values[cause] for cause in CAUSES)), values[MYSTERY])


def _survey_again(state: State, changes: Changes) -> Changes:
    """A cause makes the survey again. So does the town, unless the survey has been typed."""
    has_town, has_cause, has_cell = (
        not changes.keys().isdisjoint(it) for it in (TOWN, CAUSES, SURVEY)
    )
    is_put_back = changes.keys() >= set(SURVEY) and not has_town  # then it must fit this town
    if has_cell and not is_put_back:
        return {}
    if not (has_cause or is_put_back) and _survey(Values(_SETTINGS, state)).is_typed:
        return {}
    survey = _survey(Values(_SETTINGS, state.with_text(changes)))
    made = survey.causes.survey_of(survey.pair.p)
    texts: dict[Field, str] = {}
    for (y, x), cell in SURVEY_CELLS.items():
        try:
            cell.read(texts.setdefault(cell, str(made.labelled(y)[x])))
        except Unreadable as cause:
            raise Refused(
                sentences(_("A cell of the survey would be too long or too large."), cause)
            ) from cause
    return texts


APPARATUS = Apparatus(_SETTINGS, _survey, consequences=_survey_again)

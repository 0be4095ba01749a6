"""The settings and commands of the lab on budgets and costs."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import ChoiceSetting, Field, Kind, NumberSetting
from app.engine.state import State
from app.learn.labs.common.run import LabSnapshot
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.model import GROUPS, TARGET, letters_of, levels_of
from app.parsing.answers import read_probability
from app.parsing.counts import read_factor
from app.parsing.numerals import Unreadable

BUDGET = NumberSetting("budget", "1/5", read_probability, "α")
FALSE_ALARM_COST = NumberSetting("a0", "1", read_factor, "a0")
MISS_COST = NumberSetting("a1", "2", read_factor, "a1")
MISLABELLED = NumberSetting("spoiled", "0", read_probability)
SOURCE = ChoiceSetting("source", {"sampled": "half damaged", "noisy": "re-mixed and noisy"})

# The student's own rules are answers to tasks, so a link carries none of them.
OWN_RULE = tuple(
    NumberSetting(f"g{x + 1}", "0", read_probability, "g", shared=False) for x in TARGET.levels
)
_ORDERS = ["".join(letters) for letters in permutations(GROUPS)]
ORDER = Field("order", Kind.SETTING, "CADB", options=_ORDERS)
TRIAL_THRESHOLD = NumberSetting("trial-threshold", "9/10", read_probability, shared=False)
OWN_THRESHOLD = NumberSetting("own-threshold", "9/10", read_probability, shared=False)


def _with_rule(state: State, order: Sequence[int], share: Fraction) -> State:
    rule = rules.neyman_pearson([[x] for x in order], TARGET, share)
    texts: dict[Field, str] = dict(zip(OWN_RULE, map(str, rule), strict=True))
    return state.with_text(texts | {ORDER: letters_of(order)})


def _open_share(before: LabSnapshot, text: str) -> State:
    try:
        share = read_probability(text)
    except Unreadable as cause:
        raise Refused(str(cause)) from cause
    return _with_rule(before.state, before.model.experiment.own_order, share)


def _reorder(before: LabSnapshot, letters: str) -> State:
    ORDER.validate(letters)
    return _with_rule(before.state, levels_of(letters), before.model.experiment.own.flagged)


# Each of these fills the student's rule from the left of the picture.
OPEN = Command("opened", _open_share, options=("0", "1/5", "1"), previewed=True)
REORDER = Command("reorder", _reorder, options=_ORDERS, previewed=True)

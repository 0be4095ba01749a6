"""The settings and commands of the lab on budgets and costs."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from app.engine.edit import Refused
from app.engine.field import ChoiceSetting, Field, Kind, NumberSetting, Values
from app.i18n import Np_
from app.learn.labs.common.beat import Changes, Move
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.model import (
    GROUPS,
    SOURCES,
    TARGET,
    Decision,
    letters_of,
    levels_of,
    mislabelled,
)
from app.parsing.answers import read_probability
from app.parsing.counts import read_factor
from app.parsing.numerals import Unreadable

BUDGET = NumberSetting("budget", "1/5", read_probability, "α")
FALSE_ALARM_COST = NumberSetting("a0", "1", read_factor, "a0")
MISS_COST = NumberSetting("a1", "2", read_factor, "a1")
MISLABELLED = NumberSetting("spoiled", "0", read_probability)
SOURCE = ChoiceSetting(
    "source",
    {
        "sampled": Np_("a label, and the choices that follow it: records", "half damaged"),
        "noisy": Np_("a label, and the choices that follow it: records", "partly mislabelled"),
    },
)

# The student's own rules are answers to tasks, so a link carries none of them.
OWN_RULE = tuple(
    NumberSetting(f"g{x + 1}", "0", read_probability, "g", shared=False) for x in TARGET.levels
)
_ORDERS = ["".join(letters) for letters in permutations(GROUPS)]
ORDER = Field("order", Kind.SETTING, "CADB", options=_ORDERS)
TRIAL_THRESHOLD = NumberSetting("trial-threshold", "9/10", read_probability, shared=False)
OWN_THRESHOLD = NumberSetting("own-threshold", "9/10", read_probability, shared=False)


def _rule(order: Sequence[int], share: Fraction) -> Changes:
    rule = rules.neyman_pearson([[x] for x in order], TARGET, share)
    texts: dict[Field, str] = dict(zip(OWN_RULE, map(str, rule), strict=True))
    return texts | {ORDER: letters_of(order)}


def _open_share(decision: Decision, text: str) -> Changes:
    try:
        return _rule(decision.own_order, read_probability(text))
    except Unreadable as cause:
        raise Refused(str(cause)) from cause


def _reorder(decision: Decision, letters: str) -> Changes:
    ORDER.validate(letters)
    return _rule(levels_of(letters), decision.own.flagged)


# Each of these fills the student's rule from the left of the picture.
OPEN = Move("opened", _open_share, ("0", "1/5", "1"))
REORDER = Move("reorder", _reorder, _ORDERS)


def _decision(values: Values) -> Decision:
    return Decision(
        mislabelled(SOURCES[values[SOURCE]], values[MISLABELLED]),
        values[BUDGET],
        tuple(values[share] for share in OWN_RULE),
        rules.Costs(values[FALSE_ALARM_COST], values[MISS_COST]),
        values[OWN_THRESHOLD],
        order=levels_of(values[ORDER]),
        trial_threshold=values[TRIAL_THRESHOLD],
        mislabelled=values[MISLABELLED],
    )


COSTS = (FALSE_ALARM_COST, MISS_COST)
APPARATUS = Apparatus(
    (BUDGET, *COSTS, MISLABELLED, SOURCE, *OWN_RULE, ORDER, TRIAL_THRESHOLD, OWN_THRESHOLD),
    _decision,
)

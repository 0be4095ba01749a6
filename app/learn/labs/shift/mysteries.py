"""The task of naming six pairs of a town and its survey."""

from app.engine.question import Option
from app.i18n import N_
from app.learn.labs.common.beat import LabBeat
from app.learn.labs.common.questions import choice
from app.learn.labs.shift.fields import MYSTERY
from app.learn.labs.shift.findings import KINDS
from app.learn.labs.shift.model import MYSTERIES, SINGLE_KINDS

_NAMES = {
    **{kind: KINDS[kind] for kind in SINGLE_KINDS},
    "several": N_("Several of these"),
    "cspd": N_("Only CSPD"),
    "none": N_("Not even CSPD"),
}
_WHY = {
    "covariate": N_("The groups change in size, and each keeps its share of yes."),
    "drift": N_("The groups keep their sizes, and their shares of yes keep their order."),
    "outcome": N_("Every yes count is multiplied by one number, and every no count by another."),
    "several": N_(
        "The shares of yes are the same, and all the yeses are multiplied by one number."
    ),
    "cspd": N_("The order of the shares of yes is the only thing that stays."),
    "none": N_("The sizes are the same, but the order of the shares of yes is turned round."),
}
_WHY_NOT = {
    "covariate": N_("Some group has a different share of yes."),
    "drift": N_("The sizes of the groups have changed, or the order of the percents has."),
    "outcome": N_("The yeses, or the noes, are not all multiplied by one number."),
    "several": N_("At most one of the first three names fits."),
    "cspd": N_("The shares of yes are not in the same order."),
    "none": N_("The shares of yes are in the same order, so at least CSPD holds."),
}
_HINTS = (
    N_(
        "First see whether the shares of yes are in the same order. If they are not, nothing holds."
    ),
    N_(
        "The same shares mean covariate shift. The same group sizes, with the order kept, mean "
        "posterior drift. One factor for all the yeses and one for all the noes mean outcome shift."
    ),
)


def _feedback(letter: str, kind: str) -> str:
    finding = MYSTERIES[letter].shifts._asdict().get(kind)
    if not finding or finding.fails:
        return _WHY_NOT[kind]
    if kind == "cspd":
        return N_("A more exact name fits.")
    return N_("That fits, but so does another name.")


def mystery(letter: str) -> LabBeat:
    truth = MYSTERIES[letter].kind
    options = (Option(kind, text, _feedback(letter, kind)) for kind, text in _NAMES.items())
    return LabBeat(
        f"pair-{letter}",
        N_("Mystery pair %(letter)s", letter=letter),
        N_("Does this pair show covariate shift, posterior drift, outcome shift, or only CSPD?"),
        picture="mystery",
        start={MYSTERY: letter},
        question=choice(truth, *options, why=_WHY[truth]),
        hints=_HINTS,
    )

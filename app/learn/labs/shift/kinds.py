"""The four kinds of shift in words, and what each one keeps."""

from typing import NamedTuple


class ShiftKind(NamedTuple):
    name: str
    meaning: str
    broken: str  # what is seen when it fails


KINDS = {
    "covariate": ShiftKind(
        "Covariate shift",
        "η is the same at every level",
        "Some group has a different share of yes.",
    ),
    "drift": ShiftKind(
        "Posterior drift",
        "the same mix of x, and η in the same order",
        "The sizes of the groups have changed, or their order has.",
    ),
    "cspd": ShiftKind(
        "Both together (CSPD)",
        "η is in the same order",
        "The shares of yes are not in the same order.",
    ),
    "outcome": ShiftKind(
        "Outcome shift",
        "each class has the same spread over x",
        "The yeses, or the noes, are not all multiplied by one number.",
    ),
}

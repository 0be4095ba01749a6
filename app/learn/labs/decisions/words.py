"""What a rule does, counted in parcels."""

from fractions import Fraction

from app.display.numbers import roughly, whole_count
from app.learn.labs.decisions.model import TARGET, Result

DAMAGED = TARGET.class_sizes[1]


def parcels(share: Fraction) -> str:
    return whole_count(share * TARGET.total)


def found(result: Result) -> str:
    return whole_count(result.detection * DAMAGED)


def euros(loss_per_parcel: Fraction) -> str:
    return f"{roughly(loss_per_parcel * TARGET.total)} euros"

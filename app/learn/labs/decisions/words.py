"""What a rule does, counted in parcels."""

from fractions import Fraction

from app.display.numbers import roughly, whole_count
from app.i18n import _
from app.learn.labs.decisions.model import TARGET, Result

DAMAGED = TARGET.class_sizes[1]


def parcels(share: Fraction) -> str:
    return whole_count(share * TARGET.total)


def found(result: Result) -> str:
    return whole_count(result.detection * DAMAGED)


def euros(loss_per_parcel: Fraction) -> str:
    return _("%(amount)s euros", amount=roughly(loss_per_parcel * TARGET.total))


def finding(result: Result) -> str:
    return _(
        "You open %(opened)s, and find %(found)s of the %(damaged)s damaged.",
        opened=parcels(result.flagged),
        found=found(result),
        damaged=DAMAGED,
    )


def in_parcels(share: Fraction) -> str:
    return _("%(count)s parcels", count=parcels(share))

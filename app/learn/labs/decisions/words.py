"""What a rule does, counted in parcels."""

from fractions import Fraction

from app.core.mixture import nearest_whole
from app.display.numbers import plural_count, roughly, whole_count
from app.i18n import _, ngettext
from app.learn.labs.decisions.model import TARGET, Result

DAMAGED = TARGET.class_sizes[1]


def parcels(share: Fraction) -> str:
    return whole_count(share * TARGET.total)


def parcel_count(share: Fraction) -> int:
    """It chooses the plural form that goes with `parcels`."""
    count = share * TARGET.total
    return nearest_whole(count) if count >= 1 else plural_count(count)


def found(result: Result) -> str:
    return whole_count(result.detection * DAMAGED)


def euros(loss_per_parcel: Fraction) -> str:
    amount = loss_per_parcel * TARGET.total
    return ngettext(
        "%(amount)s euro", "%(amount)s euros", plural_count(amount), amount=roughly(amount)
    )


def finding(result: Result) -> str:
    return _(
        "You open %(opened)s, and find %(found)s of the %(damaged)s damaged.",
        opened=parcels(result.flagged),
        found=found(result),
        damaged=DAMAGED,
    )


def in_parcels(share: Fraction) -> str:
    return ngettext(
        "%(count)s parcel", "%(count)s parcels", parcel_count(share), count=parcels(share)
    )

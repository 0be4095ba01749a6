"""Eight markers that picture a candidate. Each is in S, in N, or split between them."""

from collections.abc import Sequence
from fractions import Fraction

from app.core.mixture import MARKERS, eighths


def share_in_s(place: str) -> Fraction:
    """A marker's place is `S`, `N`, or for a split marker its share in S."""
    return Fraction({"S": 1, "N": 0}.get(place, place))


def candidate_of(places: tuple[str, ...]) -> Fraction:
    split = [Fraction(place) for place in places if place not in ("S", "N")]
    return Fraction(sum(split, places.count("S")), MARKERS)


def arrange(candidate: Fraction, places: Sequence[str] = ("N",) * MARKERS) -> list[str]:
    """Places that picture the candidate, moving as few markers as possible."""
    whole, part = divmod(eighths(candidate), 1)
    wanted = ["S"] * whole + [str(part)] * bool(part) + ["N"] * MARKERS
    most_in_s_first = sorted(range(MARKERS), key=lambda marker: -share_in_s(places[marker]))
    return [wanted[most_in_s_first.index(marker)] for marker in range(MARKERS)]

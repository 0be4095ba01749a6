"""The pictures and the numbers of the second lesson. They are the labs' own."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from app.display.figure import Figure
from app.labs.decisions import view as decisions
from app.labs.decisions import words
from app.labs.decisions.model import EXAMPLE
from app.labs.shift.model import TENTH, Causes
from app.labs.shift.view import illustration
from app.views.render.lab_index import cover

_THREE = Fraction(3)


class ShiftLesson(NamedTuple):
    figures: dict[str, Figure]
    budget: str
    found: str
    damaged: Fraction
    # What a line that is placed by the source's mix opens and finds.
    opened_by_source: str
    found_by_source: str
    threshold: Fraction
    exchange_rate: Fraction


@cache
def shift_lesson() -> ShiftLesson:
    figures = {
        "covariate": illustration(Causes(reach=_THREE), "A survey that meets too many old people"),
        "drift": illustration(Causes(misrecorded=2 * TENTH), "One answer in five is changed"),
        "cspd": illustration(Causes(_THREE, 2 * TENTH), "Both faults at once"),
        "outcome": cover("labs/shift"),
        "budget": cover("labs/decisions"),
        "price": decisions.cost_curve(EXAMPLE),
        "copied": decisions.copied_threshold(EXAMPLE),
        "slope": cover("labs/case-control"),
    }
    return ShiftLesson(
        figures,
        budget=words.parcels(EXAMPLE.budget),
        found=words.found(EXAMPLE.transferred),
        damaged=words.DAMAGED,
        opened_by_source=words.parcels(EXAMPLE.spent_on_source.flagged),
        found_by_source=words.found(EXAMPLE.spent_on_source),
        threshold=EXAMPLE.costs.threshold,
        exchange_rate=EXAMPLE.costs.exchange_rate(EXAMPLE.target),
    )

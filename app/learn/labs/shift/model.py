"""A target and a source, and the narrowest name for how they differ."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.population import ONE, Population
from app.core.shifts import Shifts, classify, shared_levels

SINGLE_KINDS = ("covariate", "drift", "outcome")
TENTH = Fraction(1, 10)
AGES = ("16–29", "30–44", "45–59", "60+")


@dataclass(frozen=True)
class Pair:
    p: Population
    q: Population

    @cached_property
    def shifts(self) -> Shifts:
        return classify(self.p, self.q)

    @property
    def link(self) -> list[tuple[int, Fraction, Fraction]]:
        """Each level's η in the target and in the source, in the target's order."""
        points = [(x, self.p.eta(x), self.q.eta(x)) for x in shared_levels(self.p, self.q)]
        return sorted(points, key=lambda point: point[1:])

    @property
    def has_swap(self) -> bool:
        """Whether two groups have changed places. A tie breaks the order, but is no swap."""
        return any(p < later[1] and q > later[2] for _, p, q in self.link for later in self.link)

    @cached_property
    def kind(self) -> str:
        """The narrowest description that holds. It is `unknown` if a test cannot tell."""
        shifts = self.shifts._asdict()
        holding = [kind for kind in SINGLE_KINDS if shifts[kind].holds]
        if len(holding) > 1:
            return "several"
        if holding:
            return holding[0]
        if shifts["cspd"].holds:
            return "cspd"
        return "none" if all(finding.fails for finding in self.shifts) else "unknown"


class Causes(NamedTuple):
    """Three ways in which a survey goes wrong. The defaults are a fair survey."""

    reach: Fraction = ONE  # what the oldest group is multiplied by
    misrecorded: Fraction = Fraction(0)  # the share of the answers that are turned round
    seek: Fraction = ONE  # what the yeses are multiplied by

    def survey_of(self, town: Population) -> Population:
        reached = town.remixed((ONE, ONE, ONE, self.reach)).weighted(self.seek)
        return reached.flipped(self.misrecorded, self.misrecorded)


_SMALL = Population.of((10, 20, 30, 40), (90, 60, 30, 10))
_SEPARABLE = Population.of((0, 0, 30, 20), (40, 10, 0, 0))
MYSTERIES = {
    "A": Pair(_SMALL, _SMALL.weighted(Fraction(3), Fraction(1, 2))),
    "B": Pair(_SMALL, _SMALL.remixed((1, 2, 3, 1))),
    "C": Pair(_SMALL, _SMALL.flipped(Fraction(4, 5), Fraction(7, 10))),
    "D": Pair(_SMALL, _SMALL.flipped(TENTH, 2 * TENTH)),
    "E": Pair(_SEPARABLE, _SEPARABLE.weighted(Fraction(4))),
    "F": Pair(_SMALL, _SMALL.flipped(2 * TENTH, TENTH).remixed((2, 1, 1, 3))),
}


@dataclass(frozen=True)
class Survey:
    pair: Pair
    causes: Causes
    mystery: str  # the letter of a pair to name

    @cached_property
    def is_typed(self) -> bool:
        """Whether the survey's table differs from the one that the causes make."""
        return self.pair.q != self.causes.survey_of(self.pair.p)

    @property
    def oldest_say_yes(self) -> Fraction:
        """In the town. It is 0 if the town has nobody of that age."""
        return self.pair.p.eta(3) if self.pair.p.amount(3) else Fraction(0)

    @cached_property
    def has_plain_town(self) -> bool:
        """In such a town, each cause alone makes just one kind of shift."""
        town = self.pair.p
        if not all((*town.ones, *town.zeros)):
            return False
        return len(set(map(town.eta, town.levels))) == len(town.levels)

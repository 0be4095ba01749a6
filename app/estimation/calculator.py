"""From one's own counts to an estimate, an interval, and what may be concluded."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from app.core.mixture import Answer, Channel, Problem, solve
from app.estimation.intervals import METHODS, Count, Interval, clopper_pearson, lang_reiczigel

_CLAIM_IF_KNOWN = (
    "If the reports are independent draws from your population and a and b hold exactly here, "
    "then the data are consistent with any t in the interval's part inside [0, 1]. They cannot "
    "confirm either assumption."
)
_CLAIM_IF_COUNTED = (
    "If the reports are independent draws from your population and the labelled cases behave as "
    "these do, then the data are consistent with any t in the interval's part inside [0, 1]. They "
    "cannot confirm either assumption."
)


@dataclass(frozen=True)
class Survey:
    """The channel is either known, or counted on labelled cases of S and of N."""

    reports: Count
    rates: Channel | tuple[Count, Count]
    method_for_r: str = "Clopper–Pearson"
    level: float = 0.95

    @property
    def counted(self) -> tuple[Count, Count] | None:
        return None if isinstance(self.rates, Channel) else self.rates

    @property
    def method(self) -> str:
        return "Lang–Reiczigel" if self.counted else self.method_for_r

    @property
    def channel(self) -> Channel:
        if isinstance(self.rates, Channel):
            return self.rates
        return Channel(*(count.rate for count in self.rates))

    @property
    def estimate(self) -> Fraction | None:
        return self.channel.inverse(self.reports.rate)

    @property
    def posterior(self) -> Answer | None:
        if self.estimate is None or not 0 <= self.estimate <= 1:
            return None
        return solve(Problem(self.channel, self.reports.rate)).posterior

    @cached_property
    def for_r(self) -> Interval:
        return METHODS[self.method_for_r](self.reports, self.level)

    @cached_property
    def interval(self) -> Interval | None:
        if self.counted and not self.channel.blind:
            return lang_reiczigel(self.reports, *self.counted, self.level)
        return self.for_r.through(self.channel)

    @property
    def warning(self) -> str:
        if not self.counted or self.channel.blind:
            return ""
        of_s, of_n = (clopper_pearson(count, self.level) for count in self.counted)
        if of_s.low <= of_n.high and of_n.low <= of_s.high:
            return (
                "The intervals for a and b overlap, so these counts do not show that the channel "
                "is not blind. Do not rely on the estimate or its interval."
            )
        return ""

    @property
    def conclusion(self) -> str:
        if self.estimate is None:
            if self.counted or self.for_r.holds(self.channel.a):
                return "With a = b the channel is blind: t is not identified, whatever the sample."
            return (
                "With a = b the channel is blind, and the interval for r leaves that rate out. "
                "This is evidence against the channel, and says nothing of t."
            )
        if self.interval is None:
            return "This method's adjusted a and b are equal, so it gives no interval."
        if self.counted and not self.interval.holds(self.estimate):
            return (
                "This method's adjustment has moved the interval off the estimate. There are too "
                "few labelled cases for it, so conclude nothing until you have more."
            )
        if self.interval.inside is None:
            return (
                "The whole interval lies outside [0, 1]. Sampling error seldom does that, so it "
                "is evidence that a and b do not hold here, or that the sample is not random."
            )
        claim = _CLAIM_IF_COUNTED if self.counted else _CLAIM_IF_KNOWN
        if 0 <= self.estimate <= 1:
            return claim
        return f"The estimate lies outside [0, 1], which sampling error alone can explain. {claim}"

"""Black box shift estimation: solve M·t = μ for a mixture t, exactly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt

from app.core.mixture import Keyword
from app.core.population import share
from app.estimation.linear import Equations, Vector, inverse
from app.i18n import N_, lazy

Counts = tuple[int, ...]


def shares(amounts: Sequence[int | Fraction]) -> Vector:
    total = sum(amounts)
    return tuple(Fraction(amount, total) for amount in amounts)


@dataclass(frozen=True)
class BlackBox:
    """`columns[j]` is how state j spreads over the reports. `source` is the source's mix."""

    columns: tuple[Vector, ...]
    reports: Vector
    source: Vector

    @property
    def states(self) -> range:
        return range(len(self.columns))

    @cached_property
    def _equations(self) -> Equations:
        return Equations(self.columns, self.reports)

    @property
    def invertible(self) -> bool:
        return self._equations.rank == len(self.columns)

    @cached_property
    def raw(self) -> Vector | None:
        """The one solution of the equations, negative shares or not."""
        return self._equations.solution() if self.invertible else None

    @cached_property
    def corners(self) -> list[Vector]:
        """Mixtures that fit. Each share is least in one of them, and greatest in one."""
        if self.raw:
            return [self.raw] if min(self.raw) >= 0 else []
        return self._equations.extreme_solutions()

    @property
    def confounded(self) -> list[list[int]]:
        """The groups of states in which two different mixes give the same reports."""
        return self._equations.dependent_groups()

    @property
    def kind(self) -> Keyword:
        """Decided by the mixtures that fit, and not by the determinant."""
        if not self.corners:
            return Keyword.INCOMPATIBLE
        return Keyword.UNIQUE if len(self.corners) == 1 else Keyword.NOT_IDENTIFIED

    @property
    def ranges(self) -> list[tuple[Fraction, Fraction]]:
        return [(min(state), max(state)) for state in zip(*self.corners, strict=True)]

    @property
    def weights(self) -> Vector:
        """The importance weights of the unique mixture."""
        return tuple(t / q for t, q in zip(self.corners[0], self.source, strict=True))

    def rate(self, report: int, state: int) -> Fraction:
        """An entry of M: P(report | state)."""
        return self.columns[state][report]

    def joint(self, report: int, state: int) -> Fraction:
        """An entry of Lipton's C: the source's share with this report and this state."""
        return self.columns[state][report] * self.source[state]

    def posterior(self, report: int, state: int) -> Fraction | Keyword:
        """P(state | report) under the unique mixture."""
        value = share(self.columns[state][report] * self.corners[0][state], self.reports[report])
        return Keyword.UNDEFINED if value is None else value

    def obstacle(self, names: Sequence[str], write: Callable[[Fraction], str] = str) -> str:
        """Why no mixture fits."""
        for report, seen in enumerate(self.reports):
            rates = [column[report] for column in self.columns]
            if not min(rates) <= seen <= max(rates):
                text = (
                    N_(
                        "The prediction “%(name)s” has a share of %(share)s, and no true class "
                        "gives it more often than %(limit)s."
                    )
                    if seen > max(rates)
                    else N_(
                        "The prediction “%(name)s” has a share of %(share)s, and no true class "
                        "gives it less often than %(limit)s."
                    )
                )
                limit = lazy(write, max(rates) if seen > max(rates) else min(rates))
                return N_(text, name=names[report], share=lazy(write, seen), limit=limit)
        if self.raw:
            state = names[self.raw.index(min(self.raw))]
            return N_("The only solution gives “%(name)s” a negative share.", name=state)
        if self._equations.solution() is None:
            return N_("The equations contradict each other, even with negative shares allowed.")
        return N_("The equations have many solutions, and each gives some class a negative share.")

    @cached_property
    def inverse_rows(self) -> list[Vector] | None:
        return inverse(self.columns)

    @property
    def sensitivity(self) -> Vector | None:
        """For each state, the most that its share moves per share moved between two reports."""
        return (
            tuple(max(row) - min(row) for row in self.inverse_rows) if self.inverse_rows else None
        )


@dataclass(frozen=True)
class ConfusionCounts:
    """Counted reports: `by_state[j]` for labelled cases of state j, and `reports` in deployment."""

    by_state: tuple[Counts, ...]
    reports: Counts

    @cached_property
    def source(self) -> Vector:
        return shares([sum(counts) for counts in self.by_state])

    @cached_property
    def box(self) -> BlackBox:
        return BlackBox(tuple(map(shares, self.by_state)), shares(self.reports), self.source)

    @cached_property
    def _inverse(self) -> list[list[float]]:
        return [list(map(float, row)) for row in self.box.inverse_rows or ()]

    @cached_property
    def margins(self) -> list[float] | None:
        """Two standard errors of each raw share, by the delta method."""
        if not (raw := self.box.raw):
            return None
        columns = list(zip(map(float, raw), self.by_state, strict=True))
        return [
            2
            * sqrt(
                _variance(row, self.reports) + sum(t * t * _variance(row, c) for t, c in columns)
            )
            for row in self._inverse
        ]

    @cached_property
    def _doubts(self) -> list[float]:
        """Each state's part of the variance of log det M."""
        # A column's change moves log det M by that state's row of the inverse.
        return list(map(_variance, self._inverse, self.by_state))

    @property
    def short_of_cases(self) -> list[int]:
        """The states whose labelled cases leave the most doubt about the determinant."""
        return [j for j, doubt in enumerate(self._doubts) if 2 * doubt >= max(self._doubts)]

    @property
    def may_be_singular(self) -> bool:
        """Whether the determinant is not zero, but is within three standard errors of it."""
        return 9 * sum(self._doubts) >= 1

    @cached_property
    def warning(self) -> str:
        """Whether sampling error could explain the class that these counts fall in."""
        if not self.box.raw or not self.margins:
            return N_(
                "The confusion matrix is singular, which means that it cannot be undone. One case "
                "counted differently could change that, so the result is for these counts only."
            )
        if self.may_be_singular:
            return N_(
                "The labelled cases are too few to show that the classifier tells every class "
                "apart, so do not rely on the result. Label more cases."
            )
        pairs = list(zip(self.box.raw, self.margins, strict=True))
        if self.box.kind is Keyword.INCOMPATIBLE and all(t + margin >= 0 for t, margin in pairs):
            return N_(
                "Each negative share is within sampling error of zero. That class may just be rare "
                "or absent, and the confusion matrix may still hold."
            )
        if self.box.kind is Keyword.UNIQUE and any(t < margin for t, margin in pairs):
            return N_(
                "A share is within sampling error of zero. Another sample could make it negative."
            )
        return ""


def _variance(values: Sequence[float], counts: Counts) -> float:
    """Of the values' mean over such a sample. Half a case is added, to keep a zero uncertain."""
    total = sum(counts) + len(counts) / 2
    weighted = [((count + 0.5) / total, value) for count, value in zip(counts, values, strict=True)]
    mean = sum(weight * value for weight, value in weighted)
    return sum(weight * (x - mean) * (x - mean) for weight, x in weighted) / sum(counts)

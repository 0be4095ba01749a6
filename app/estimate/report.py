"""What a survey's report and a classifier's report have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, log10
from typing import ClassVar, NamedTuple

from app.display.numbers import fixed
from app.engine.entries import Reader
from app.estimate.references import cited_in
from app.i18n import _, lazy, local_number, sentences, with_percent_sign

Ends = tuple[float | Fraction, float | Fraction]
Cell = str | int | float | Fraction | None
MOST_PLACES = 9


LEVELS = {level: lazy(with_percent_sign, level) for level in ("90", "95", "99")}
DEFAULT_LEVEL = "95"


def level_as_share(level: float) -> float:
    """For the command and Python, where 95 and 0.95 are the same level. Raises ValueError."""
    share = round(level / 100, MOST_PLACES) if level > 1 else level
    if not 0.5 <= share <= 0.999:
        raise ValueError(f"level is {level:g}. It must be from 50 to 99.9, or from 0.5 to 0.999.")
    return share


def read_level(reader: Reader) -> float:
    chosen = reader.option("level", LEVELS) if reader.has("level") else DEFAULT_LEVEL
    return int(chosen if chosen in LEVELS else DEFAULT_LEVEL) / 100


def written_level(level: float) -> str:
    return with_percent_sign(local_number(f"{100 * level:g}"))


def from_to(low: str, high: str) -> str:
    return _("%(low)s to %(high)s", low=low, high=high)


class Share(NamedTuple):
    """An estimate and its interval, either of which may be missing."""

    value: Fraction | float | None
    ends: Ends | None = None

    @property
    def _places(self) -> int:
        """Enough to show the interval's width, and to tell the value from 0% and from 100%."""
        gaps = [self.ends[1] - self.ends[0]] if self.ends else []
        gaps += (
            [abs(float(self.value)), abs(float(1 - self.value))] if self.value is not None else []
        )
        smallest = min(filter(None, gaps), default=1)
        return min(max(1 + ceil(-log10(100 * smallest)), 1), MOST_PLACES)

    def _written(self, number: float | Fraction) -> str:
        if number in (0, 1):
            return with_percent_sign(str(100 * int(number)))
        return with_percent_sign(fixed(100 * float(number), self._places))

    @property
    def text(self) -> str:
        return "" if self.value is None else self._written(self.value)

    @property
    def ends_text(self) -> str:
        return from_to(*map(self._written, self.ends)) if self.ends else ""

    @property
    def full_text(self) -> str:
        return (
            _("%(estimate)s (%(interval)s)", estimate=self.text, interval=self.ends_text)
            if self.text and self.ends
            else self.text or self.ends_text
        )


class Comparison(NamedTuple):
    """One class in the figure."""

    name: str
    raw: Share
    corrected: Share


class Report(ABC):
    file_name: ClassVar[str]  # of its figure and its table, in every format

    @property
    @abstractmethod
    def figure_title(self) -> str: ...

    @abstractmethod
    def describe(self, name: str, raw: str, corrected: str) -> str:
        """One row of the figure, for someone who cannot see it."""

    @property
    @abstractmethod
    def legend(self) -> tuple[str, str]:
        """What the figure calls the raw share, and the corrected one."""

    @property
    @abstractmethod
    def axis_title(self) -> str: ...

    @property
    def footnote(self) -> str:
        """What a reader of the figure alone must also know."""
        return ""

    @property
    @abstractmethod
    def comparisons(self) -> Sequence[Comparison]: ...

    @property
    @abstractmethod
    def table(self) -> Sequence[Sequence[Cell]]:
        """For a spreadsheet. The first row holds the headings."""

    @abstractmethod
    def _sentences(self) -> Iterator[str]:
        """Of the methods paragraph."""

    @property
    def methods(self) -> str:
        return sentences(*self._sentences())

    @property
    def references(self) -> Sequence[str]:
        return cited_in(self.methods)

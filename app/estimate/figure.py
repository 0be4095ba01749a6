"""Lay out the figure of raw shares against corrected ones. Its lengths are SVG units."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, log10
from typing import NamedTuple
from unicodedata import east_asian_width

from app.display.numbers import decimal
from app.estimate.report import Report, Share
from app.i18n import _, sentences, with_percent_sign
from app.parsing.characters import printable

LEFT, LABEL_GAP, NARROWEST = 22, 12, 400
PLOT_ON_SCREEN, PLOT_IN_FILE = 200, 440  # on a phone, a wide figure would have small text
TOP, ROW, FOOT = 48, 70, 46
LETTER = 7  # the width of a digit, with some to spare
LONGEST_LABEL = 40  # characters
# An interval may be huge. Past these and every estimate, it is cut off by an arrow.
LOWEST, HIGHEST = -0.5, 1.5


class Bar(NamedTuple):
    start: float
    stop: float


class Whisker(NamedTuple):
    start: float
    stop: float
    runs_off: tuple[bool, bool]  # on the left, and on the right


class Row(NamedTuple):
    top: int
    label: str
    raw: Bar | None
    raw_text: str
    corrected: Bar | None
    whisker: Whisker | None
    corrected_text: str


def _label(name: str) -> str:
    """One character that XML forbids would stop the whole file from opening."""
    name = printable(str(name))
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"


def _length(text: str) -> int:
    """A Chinese character is as wide as two digits."""
    return LETTER * sum(2 if east_asian_width(char) in ("W", "F") else 1 for char in text)


@dataclass(frozen=True)
class ComparisonFigure:
    report: Report
    plot_width: int = PLOT_ON_SCREEN
    left, legend_left = LEFT, LEFT + 22

    @property
    def labels(self) -> int:
        return LEFT + self.plot_width + LABEL_GAP

    @property
    def description(self) -> str:
        describe = self.report.describe
        return sentences(*(describe(it.label, it.raw_text, it.corrected_text) for it in self.rows))

    @cached_property
    def width(self) -> int:
        report = self.report
        lines = (report.axis_title, report.footnote, *(row.label for row in self.rows))
        ends = (
            *(self.labels + _length(row.corrected_text) for row in self.rows),
            *(self.legend_left + _length(text) for text in report.legend),
            *(LEFT + _length(text) for text in lines),
        )
        return max(NARROWEST, max(ends) + 12)

    @property
    def axis(self) -> int:
        return TOP + ROW * len(self.report.comparisons)

    @property
    def height(self) -> int:
        return self.axis + FOOT

    @cached_property
    def _ticks(self) -> list[float]:
        shares = [share for each in self.report.comparisons for share in (each.raw, each.corrected)]
        values = [float(value or 0) for value, _ in shares]
        values += [
            min(max(float(end), LOWEST), HIGHEST) for _, ends in shares for end in ends or ()
        ]
        low, high = min(0, *values), max(0, *values)
        high = high if high > low else 1
        power = 10.0 ** floor(log10((high - low) / 5))
        step = next(power * n for n in (1, 2, 2.5, 5, 10) if (high - low) / (power * n) <= 5)
        return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]

    def x(self, share: float) -> float:
        low, high = self._ticks[0], self._ticks[-1]
        return round(LEFT + self.plot_width * (min(max(share, low), high) - low) / (high - low), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(self.x(tick), with_percent_sign(decimal(100 * tick))) for tick in self._ticks]

    def _bar(self, share: Share) -> Bar | None:
        """From zero to the value, or across the range if there is no one value."""
        ends = share.ends if share.value is None else (0, share.value)
        return Bar(*sorted(self.x(float(end)) for end in ends)) if ends else None

    def _whisker(self, share: Share) -> Whisker | None:
        if not share.ends:
            return None
        low, high = map(float, share.ends)
        return Whisker(self.x(low), self.x(high), (low < self._ticks[0], high > self._ticks[-1]))

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                TOP + ROW * n,
                _label(name),
                self._bar(raw),
                raw.text,
                self._bar(corrected),
                self._whisker(corrected),
                corrected.full_text or _("no estimate"),
            )
            for n, (name, raw, corrected) in enumerate(self.report.comparisons)
        ]

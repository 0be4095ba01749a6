"""A chart's axes and marks. Positions are percentages, so text keeps its size at any width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

Real = Fraction | float
Point = tuple[Real, Real]


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[Real, str]]

    def share(self, value: Real) -> float:
        return (float(value) - self.low) / (self.high - self.low) * 100


def unit_axis(label: str) -> Axis:
    return Axis(label, 0, 1, [(Fraction(n, 4), str(Fraction(n, 4))) for n in range(5)])


def axis_over(label: str, values: Iterable[Real]) -> Axis:
    """An axis with round ticks that holds all the values."""
    numbers = [float(value) for value in values]
    low, high = min(numbers), max(numbers)
    span = max(high - low, abs(high) / 1e6) or 1.0
    size = 10.0 ** floor(log10(span / 5))
    step = next(size * multiple for multiple in (1, 2, 5, 10) if span / (size * multiple) <= 5)
    first = floor(low / step + 1e-9)
    last = max(ceil(high / step - 1e-9), first + 1)
    ticks = [(n * step, f"{n * step:g}".replace("-", "−")) for n in range(first, last + 1)]
    return Axis(label, first * step, last * step, ticks)


class Dot(NamedTuple):
    x: float
    y: float
    style: str
    text: str


@dataclass
class Chart:
    """`summary` says in words what the picture shows."""

    summary: str
    x: Axis
    y: Axis
    paths: list[tuple[str, str]] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    legend: list[tuple[str, str]] = field(default_factory=list)

    def _place(self, point: Point) -> tuple[float, float]:
        return round(self.x.share(point[0]), 2), round(100 - self.y.share(point[1]), 2)

    def _outline(self, points: Iterable[Point]) -> str:
        return "M" + " ".join("{:g},{:g}".format(*self._place(point)) for point in points)

    def _add(self, path: str, style: str, name: str) -> None:
        self.paths.append((path, style))
        self.name(style, name)

    def name(self, style: str, name: str) -> None:
        if name and (style, name) not in self.legend:
            self.legend.append((style, name))

    def line(self, points: Iterable[Point], style: str, name: str = "") -> None:
        self.lines([points], style, name)

    def lines(self, lines: Iterable[Iterable[Point]], style: str, name: str = "") -> None:
        self._add("".join(map(self._outline, lines)), f"line {style}", name)

    def scatter(self, points: Iterable[Point], style: str, name: str = "") -> None:
        """Many small dots, as one path."""
        self._add(
            "".join(self._outline([point]) + "h0" for point in points), f"line points {style}", name
        )

    def level(self, y: Real, style: str, name: str = "") -> None:
        self.line([(self.x.low, y), (self.x.high, y)], style, name)

    def upright(self, x: Real, style: str, name: str = "") -> None:
        self.line([(x, self.y.low), (x, self.y.high)], style, name)

    def area(self, points: Iterable[Point], style: str, name: str = "") -> None:
        self._add(self._outline(points) + "z", f"area {style}", name)

    def boxes(self, corners: Iterable[tuple[Point, Point]], style: str, name: str = "") -> None:
        outlines = (
            self._outline([(x0, y0), (x0, y1), (x1, y1), (x1, y0)]) + "z"
            for (x0, y0), (x1, y1) in corners
        )
        self._add("".join(outlines), f"area {style}", name)

    def dot(self, point: Point, style: str, name: str = "", text: str = "") -> None:
        self.dots.append(Dot(*self._place(point), style, text))
        self.name(f"dot {style}", name)

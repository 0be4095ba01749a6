"""A chart's axes and marks. Positions are percentages, so text keeps its size at any width."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from app.display.handle import Handle, Stop, Value
from app.i18n import _, local_number, sentences, with_percent_sign

Real = Fraction | float
Point = tuple[Real, Real]


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[Real, str]]

    def position(self, value: Real) -> float:
        """How far along the axis the value lies, as a percentage."""
        return (float(value) - self.low) / (self.high - self.low) * 100


def unit_axis(label: str) -> Axis:
    return Axis(label, 0, 1, [(Fraction(n, 4), str(Fraction(n, 4))) for n in range(5)])


def percent_axis(label: str) -> Axis:
    return Axis(label, 0, 1, [(Fraction(n, 4), with_percent_sign(str(25 * n))) for n in range(5)])


def bare_axis(low: float = 0, high: float = 1) -> Axis:
    """An axis that is not drawn."""
    return Axis("", low, high, [])


def axis_over(label: str, values: Iterable[Real]) -> Axis:
    """An axis with round ticks that holds all the values."""
    numbers = [float(value) for value in values]
    low, high = min(numbers), max(numbers)
    span = max(high - low, abs(high) / 1e6) or 1.0
    size = 10.0 ** floor(log10(span / 5))
    step = next(size * multiple for multiple in (1, 2, 5, 10) if span / (size * multiple) <= 5)
    first = floor(low / step + 1e-9)
    last = max(ceil(high / step - 1e-9), first + 1)
    ticks = [n * step for n in range(first, last + 1)]
    labels = [(tick, local_number(f"{tick:g}").replace("-", "−")) for tick in ticks]
    return Axis(label, first * step, last * step, labels)


class Tick(NamedTuple):
    position: float
    text: str


class Dot(NamedTuple):
    x: float
    y: float
    style: str
    text: str

    @property
    def radius(self) -> float:
        return 7 if "hollow" in self.style.split() else 4.5

    @property
    def text_offset(self) -> int:
        return 19 if "under" in self.style.split() else -9


class Label(NamedTuple):
    """Text in a chart. Its style says on which side of the point it stands."""

    x: float
    y: float
    style: str
    text: str


class LegendEntry(NamedTuple):
    style: str
    name: str
    symbol: str  # a small path in the mark's style; a dot has none


_LINE_SYMBOL, _POINT_SYMBOL, _AREA_SYMBOL = "M0 7H22", "M11 7h0", "M2 1H20V13H2z"


@dataclass
class Chart:
    """`summary` says in words what the picture shows."""

    summary: str
    x: Axis
    y: Axis
    heading: str = ""
    details: str = ""  # what else the eye gets from it, for those who cannot see it
    paths: list[tuple[str, str]] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    legend: list[LegendEntry] = field(default_factory=list)
    handles: list[Handle] = field(default_factory=list)

    @property
    def x_ticks(self) -> list[Tick]:
        return [Tick(round(self.x.position(value), 2), text) for value, text in self.x.ticks]

    @property
    def y_ticks(self) -> list[Tick]:
        return [Tick(round(100 - self.y.position(value), 2), text) for value, text in self.y.ticks]

    @property
    def description(self) -> str:
        return sentences(self.summary, self.details)

    @property
    def label(self) -> str:
        if self.y.label:
            return _(
                "A chart of “%(upward)s” against “%(across)s”.",
                upward=self.y.label,
                across=self.x.label,
            )
        return _("A diagram.")

    def _place(self, point: Point) -> tuple[float, float]:
        return round(self.x.position(point[0]), 2), round(100 - self.y.position(point[1]), 2)

    def _outline(self, points: Iterable[Point]) -> str:
        return "M" + " ".join("{:g},{:g}".format(*self._place(point)) for point in points)

    def _add(self, path: str, style: str, name: str, symbol: str) -> None:
        self.paths.append((path, style))
        self.add_to_legend(style, name, symbol)

    def add_to_legend(self, style: str, name: str, symbol: str = "") -> None:
        entry = LegendEntry(style, name, symbol)
        if name and entry not in self.legend:
            self.legend.append(entry)

    def line(self, points: Iterable[Point], style: str, name: str = "") -> None:
        self.lines([points], style, name)

    def lines(self, lines: Iterable[Iterable[Point]], style: str, name: str = "") -> None:
        self._add("".join(map(self._outline, lines)), f"line {style}", name, _LINE_SYMBOL)

    def scatter(self, points: Iterable[Point], style: str, name: str = "") -> None:
        """Many small dots, as one path."""
        # Safari would stretch a dot of no length along with the plot.
        path = "".join(self._outline([point]) + "h.01" for point in points)
        self._add(path, f"line points {style}", name, _POINT_SYMBOL)

    def horizontal(self, y: Real, style: str, name: str = "") -> None:
        self.line([(self.x.low, y), (self.x.high, y)], style, name)

    def vertical(self, x: Real, style: str, name: str = "") -> None:
        self.line([(x, self.y.low), (x, self.y.high)], style, name)

    def area(self, points: Iterable[Point], style: str, name: str = "") -> None:
        self.areas([points], style, name)

    def areas(self, outlines: Iterable[Iterable[Point]], style: str, name: str = "") -> None:
        path = "".join(self._outline(points) + "z" for points in outlines)
        self._add(path, f"area {style}", name, _AREA_SYMBOL)

    def boxes(self, corners: Iterable[tuple[Point, Point]], style: str, name: str = "") -> None:
        outlines = ([(x0, y0), (x0, y1), (x1, y1), (x1, y0)] for (x0, y0), (x1, y1) in corners)
        self.areas(outlines, style, name)

    def dot(self, point: Point, style: str, name: str = "", text: str = "") -> None:
        self.dots.append(Dot(*self._place(point), style, text))
        self.add_to_legend(f"dot {style}", name)

    def text(self, point: Point, text: str, style: str = "") -> None:
        self.labels.append(Label(*self._place(point), style, text))

    def stop(self, edit: str, text: str, point: Point) -> Stop:
        """A place in this chart where a handle can rest."""
        return Stop(edit, text, *self._place(point))

    def handle(
        self,
        name: str,
        label: str,
        values: Mapping[Fraction, Value],
        current: Fraction,
        point_for: Callable[[Fraction], Point],
        *,
        line: float = 0,
        is_steep: bool = False,
    ) -> None:
        """A point that is dragged to set the named field."""
        order = sorted(values)
        stops = (
            self.stop(f"{name}={values[each].typed}", values[each].spoken, point_for(each))
            for each in order
        )
        index = order.index(current)
        self.handles.append(Handle(name, label, tuple(stops), index, line=line, is_steep=is_steep))

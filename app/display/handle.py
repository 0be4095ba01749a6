"""Handles: points that a student drags in a picture. Each snaps to stops that are listed here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple


class Stop(NamedTuple):
    """One place where a handle can rest. x and y are percentages of its track."""

    edit: str  # `field=value`, or a `setup` command for more than one field
    text: str  # what a screen reader says
    x: float
    y: float


@dataclass(frozen=True)
class Handle:
    """The arrow keys go through the stops in order."""

    id: str
    label: str
    stops: tuple[Stop, ...]
    index: int
    scale: tuple[Stop, ...] = ()  # the stops that are labelled on a level track
    line: float = 0  # the length of a line that moves with it, as a percentage of its track
    is_planar: bool = False  # whether it moves in two directions. Each arrow key then goes its way
    is_steep: bool = False  # whether it is dragged up and down, although its track is a curve

    @property
    def stop(self) -> Stop:
        return self.stops[self.index]

    @property
    def is_vertical(self) -> bool:
        return self.is_steep or len({stop.x for stop in self.stops}) == 1


class Value(NamedTuple):
    """One value of a setting: the text that sets it, and how it is spoken."""

    typed: str
    spoken: str


def slider(
    name: str,
    label: str,
    values: Mapping[Fraction, Value],
    current: Fraction,
    scale: Collection[Fraction] = (),
) -> Handle:
    """A handle on a level track. The stops are evenly spaced, however uneven their values are."""
    order = sorted(values)
    stops = {
        each: Stop(
            f"{name}={values[each].typed}", values[each].spoken, _spread(place, len(order)), 50
        )
        for place, each in enumerate(order)
    }
    labelled = tuple(stop for each, stop in stops.items() if each in scale)
    return Handle(name, label, tuple(stops.values()), order.index(current), labelled)


def _spread(place: int, count: int) -> float:
    return round(100 * place / (count - 1), 1)

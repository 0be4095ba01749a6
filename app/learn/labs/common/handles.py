"""Handles for the labs' settings."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from app.display.handle import Handle, Value, slider
from app.display.numbers import as_percent
from app.engine.field import ChoiceSetting, Field

Wording = Callable[[Fraction], str]


def fractions(listed: str) -> list[Fraction]:
    return [Fraction(each) for each in listed.split()]


def steps(count: int) -> list[Fraction]:
    """From 0 to 1 in equal steps."""
    return [Fraction(step, count) for step in range(count + 1)]


def values(
    listed: Iterable[Fraction], current: Fraction, spoken: Wording = as_percent
) -> dict[Fraction, Value]:
    """A typed value becomes a stop too, so that the handle can rest on it."""
    return {each: Value(str(each), spoken(each)) for each in (*listed, current)}


def number_slider(
    field: Field,
    label: str,
    listed: Iterable[Fraction],
    current: Fraction,
    spoken: Wording = as_percent,
) -> Handle:
    return slider(field.name, label, values(listed, current, spoken), current)


def choice_slider(field: ChoiceSetting, label: str, chosen: str) -> Handle:
    """The stops are the setting's options, in their order."""
    listed = enumerate(field.labels.items())
    options = {Fraction(place): Value(value, str(text)) for place, (value, text) in listed}
    return slider(field.name, label, options, Fraction(list(field.labels).index(chosen)))

"""Handles for the labs' settings."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from app.display.controls import Button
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
    options = {Fraction(place): Value(*each) for place, each in enumerate(field.labels.items())}
    return slider(field.name, label, options, Fraction(list(field.labels).index(chosen)))


def with_edits(handle: Handle, edit_for: Callable[[str], str]) -> Handle:
    """The same handle, with another edit for the value that each stop sets."""
    stops = (stop._replace(edit=edit_for(stop.edit.partition("=")[2])) for stop in handle.stops)
    return replace(handle, stops=tuple(stops))


def choice_buttons(field: ChoiceSetting, chosen: str) -> list[Button]:
    return [
        Button(f"{field.name}={value}", label, value == chosen)
        for value, label in field.labels.items()
    ]

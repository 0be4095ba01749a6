"""The values that handles snap to."""

from collections.abc import Callable
from fractions import Fraction

from app.display.handle import Value
from app.display.numbers import Notation, as_percent
from app.i18n import ENGLISH, cache_per_language, using

# The steps are finer near 0 and 1, where a small change matters most.
_LOW = ("0", ".01", ".02", ".05", ".1", ".2", ".3", ".5", ".7", "1", "1.5", "2", "3", "4", "5", "6")
_MIDDLE = ("8", "10", "12", *map(str, range(15, 100, 5)))
_HIGH = ("98", "99", "99.5", "99.9", "100")
_PERCENTS = [Fraction(each) / 100 for each in (*_LOW, *_MIDDLE, *_HIGH)]
PERCENT_SCALE = frozenset(Fraction(percent, 100) for percent in (0, 1, 10, 50, 100))


def _value(write: Callable[[Fraction], str], share: Fraction) -> Value:
    """What is typed gets stored, so it is the same in every language."""
    with using(ENGLISH):
        typed = write(share)
    return Value(typed, write(share))


@cache_per_language(16)
def _percent_values() -> dict[Fraction, Value]:
    return {share: _value(as_percent, share) for share in _PERCENTS}


def percent_values(current: Fraction | None = None) -> dict[Fraction, Value]:
    """A typed value becomes a stop too, so that the handle can rest on it."""
    values = dict(_percent_values())
    if current is not None:
        values.setdefault(current, Value(str(current), as_percent(current)))
    return values


def even_values(
    steps: int, current: Fraction, notation: Notation = Notation.FRACTIONS, first: int = 0
) -> dict[Fraction, Value]:
    values = {current: Value(str(current), notation.write(current))}
    shares = (Fraction(step, steps) for step in range(first, steps + 1))
    return values | {each: _value(notation.write, each) for each in shares}

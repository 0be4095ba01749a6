"""How numbers and equations are written."""

import re
from collections.abc import Iterator
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, log10

from markupsafe import Markup, escape

LONGEST_STACKED = 10**9
_TOKEN = re.compile(r'"[^"]*"|\d+/\d+|\d+(?:\.\d+)?|\}/\{|\w_\w+|[^\W\d]+|\S')


def decimal(value: Fraction | float, digits: int = 4) -> str:
    """A value rounded to significant digits, for reading beside or in place of a long fraction."""
    top, bottom = value.as_integer_ratio()
    rounded = Context(prec=digits).divide(Decimal(top), Decimal(bottom)).normalize()
    style = "f" if -7 < rounded.adjusted() < 12 else "e"
    return format(rounded, style).replace("-", "−")


def as_decimal(value: Fraction) -> str:
    """What follows a fraction: its decimal, marked as exact or rounded."""
    exact = Fraction(decimal(value).replace("−", "-")) == value
    return f"{'=' if exact else '≈'} {decimal(value)}"


def span(ends: tuple[float, float]) -> str:
    """An interval, with enough digits to show its width."""
    low, high = ends
    narrowness = max(abs(low), abs(high)) / (high - low) if high > low else 1
    digits = max(4, 2 + ceil(log10(narrowness)))
    return f"{decimal(low, digits)} to {decimal(high, digits)}"


def fixed(value: float, places: int) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float, places: int = 1) -> str:
    return f"{share:z.{places}%}"


def number(value: object) -> str:
    """An exact value in running text. One too long to read is marked as approximate."""
    if isinstance(value, Fraction) and is_long(value):
        return f"≈{decimal(value)}"
    return str(value).replace("-", "−") if isinstance(value, Fraction | int) else str(value)


def is_long(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) > LONGEST_STACKED and value.denominator > 1


@lru_cache(maxsize=1024)
def count(value: Fraction) -> str:
    """A number of tickets or markers, as a mixed number."""
    whole, part = divmod(abs(value), 1)
    if part.denominator > 1000:
        return f"≈{decimal(abs(value))}"
    return " ".join(str(term) for term in (whole, part) if term) or "0"


def prose(text: str) -> str:
    """The core's sentences with real minus signs."""
    return re.sub(r"(?<![\w)])-(?=\d)", "−", text)


@lru_cache(maxsize=1024)
def math(equation: str) -> Markup:
    """MathML for an equation in which {x}/{y} stacks, x_p is a subscript and "words" are text."""
    # One <math> for each side, so that a long equation wraps at its equals signs.
    sides = ("".join(_elements(side)) for side in re.split(r"(?<= )(?== )", equation))
    return Markup("<wbr>".join(f'<math displaystyle="true">{side}</math>' for side in sides))


def _elements(equation: str) -> Iterator[str]:
    for match in _TOKEN.finditer(equation):
        token = match[0]
        if token in (stacking := {"{": "<mfrac><mrow>", "}/{": "</mrow><mrow>"}):
            yield stacking[token]
        elif token == "}":
            yield "</mrow></mfrac>"
        elif token.startswith('"'):
            yield f"<mtext>{escape(token[1:-1].replace(' ', chr(160)))}</mtext>"
        elif token[0].isdigit():
            top, _, bottom = token.partition("/")
            stacked = f'<mfrac displaystyle="false"><mn>{top}</mn><mn>{bottom}</mn></mfrac>'
            yield stacked if bottom else f"<mn>{top}</mn>"
        elif token[0].isalpha():
            base, _, below = token.partition("_")
            name = f'<mi mathvariant="normal">{base}</mi>'
            yield f"<msub>{name}<mtext>{below}</mtext></msub>" if below else name
        else:
            spaced = equation[max(match.start() - 1, 0)] in " =" and token not in "()[]"
            tight = "" if spaced else ' stretchy="false" lspace="0" rspace="0"'
            yield f"<mo{tight}>{escape(token.replace('-', '−'))}</mo>"

"""The grammar of a number, over text that `characters.plain` has cleaned."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from app.i18n import N_
from app.parsing.characters import follows_a_slash

MAX_EXPONENT = 30

# Digits after the point may be grouped in threes.
_DECIMAL = re.compile(r"(?=[.,]?\d)(\d*)(?:[.,](\d+|(?:\d{3} )+\d{1,3}))?(?:e([+-]?\d+))?")
_EXPONENT = re.compile(r"(?<=\d) ?e ?(?:[({] ?([+-]? ?\d+) ?[)}]|([+-]? ?\d+))")
_REPEATING = re.compile(r"(\d*)[.,](\d*) ?\((\d+)\)")
_TRAILING_OFF = re.compile(r"(\d*)[.,](\d+) ?\.\.\.")
_MIXED = re.compile(r"(\d+) (\d+) ?/ ?(\d+)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
POINT_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # it may also be a decimal point
_WITH_COMMAS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_WITH_SPACES = re.compile(r"[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?")
_OVER = re.compile(r"/|(?<![a-z])(?:out of|of every|in|of|over)(?![a-z])")
_COUNT_OF = re.compile(r"([\d.,/ ]+%?) ?of( every)? ?([\d, ]+|\d+ \d+/\d+)")
_PERCENT = re.compile(r"([^%]+?) ?%|% ?([^%]+)")
_LATEX_FRACTION = re.compile(r"(\d ?)?\\[dt]?frac ?(\{[^{}]*\}|\d) ?(\{[^{}]*\}|\d)")


class Unreadable(ValueError):
    """Text that says no one thing. The message names the cause."""

    @property
    def message(self) -> str:
        """Unlike `str()`, it is not yet in any one language, so a shared model may keep it."""
        message: str = self.args[0]
        return message


@dataclass(frozen=True)
class Number:
    """An exact value and, for a decimal or a percent, how many digits were typed."""

    value: Fraction
    places: int | None = None
    significant: int = 0
    # The zeros that end a whole number, as in 2850. They may be there only to hold the place.
    placeholders: int = 0
    is_percent: bool = False
    is_part: bool = False  # as in “8 of 10”, which may mean the count where no share is asked for
    # What else the text may mean. 2,850 may be 2850, and “1/4 of 8” may be the share 1/4.
    other: "Number | None" = None

    def is_rounding_of(self, exact: Fraction) -> bool:
        unit = 0 if self.places is None else Fraction(10) ** -self.places
        return 2 * abs(self.value - exact) <= unit

    @property
    def negated(self) -> "Number":
        return replace(self, value=-self.value, other=self.other and self.other.negated)

    @property
    def as_percent(self) -> "Number":
        """The same digits with a % after them."""
        places = None if self.places is None else self.places + 2
        return replace(self, value=self.value / 100, places=places, is_percent=True, other=None)


def read_number(text: str) -> Number:
    text = text.replace("{,}", ",")
    text = re.sub(r"\\(?:overline|bar)\{(\d+)\}", r"(\1)", text)
    while _LATEX_FRACTION.search(text):
        text = _LATEX_FRACTION.sub(_spell_latex, text)
    text = text.replace("[", "(").replace("]", ")")
    if text.count("(") != text.count(")"):
        raise Unreadable(N_("A bracket has no partner."))
    text = _EXPONENT.sub(_spell_exponent, text)
    return _number(text, part=False)


def _spell_exponent(match: re.Match[str]) -> str:
    return match[0] if follows_a_slash(match) else "e" + (match[1] or match[2]).replace(" ", "")


def _spell_latex(match: re.Match[str]) -> str:
    whole, top, bottom = match[1], match[2].strip("{}"), match[3].strip("{}")
    return f"{whole.strip()} {top}/{bottom}" if whole else f"(({top})/({bottom}))"


def _number(text: str, part: bool) -> Number:
    """Read a whole input or, when `part` is set, one side of a fraction."""
    text = text.strip()
    if not text:
        raise Unreadable(N_("This looks unfinished: a number is missing."))
    if text[0] in "+-":
        if text[1:].lstrip().startswith(("+", "-")):
            raise Unreadable(N_("There are two signs in a row."))
        number = _number(text[1:], part)
        return number.negated if text[0] == "-" else number
    if percent := _PERCENT.fullmatch(text):
        inner = percent[1] or percent[2]
        if inner.count("(") == inner.count(")"):
            return _number(inner, part).as_percent
    if mixed := _MIXED.fullmatch(text):
        return _mixed(*mixed.groups())
    if counted := _COUNT_OF.fullmatch(text):
        return _count_of(*counted.groups())
    match _sides(text):
        case [top, bottom]:
            return Number(_divide(_number(top, part=True).value, _number(bottom, part=True).value))
        case [_] if text[0] == "(" and text[-1] == ")":
            return _number(text[1:-1], part)
        case [_]:
            return _decimal(text, part)
    raise Unreadable(
        N_("Two divisions in a row can be read two ways. Add brackets, as in (1/2)/3.")
    )


def _count_of(top: str, every: str | None, bottom: str) -> Number:
    """As a page writes two counts: “95 of 1,085”, or “2 1/2 of 8”."""
    part, whole = _number(top, part=False), _number(bottom, part=False)
    count, size = (each.other or each for each in (part, whole))
    if part.is_percent and size.value.denominator == 1:
        return replace(part, is_part=True)
    if _THOUSANDS.fullmatch(top.strip()) and not (part.other and count.value <= size.value):
        raise Unreadable(either_mark(top.strip()))
    may_be_share = 0 < part.value < 1 and "/" in top and not every
    share = _divide(count.value, size.value)
    return Number(share, is_part=True, other=part if may_be_share else None)


def either_mark(text: str) -> str:
    return N_(
        "In %(number)s the mark could be for thousands or for decimals. "
        "Leave it out, or use another number of decimals.",
        number=text,
    )


def _sides(text: str) -> list[str]:
    """Split at each division that no bracket encloses."""
    sides, start = [], 0
    for over in _OVER.finditer(text):
        before = text[: over.start()]
        if before.count("(") == before.count(")"):
            sides.append(text[start : over.start()])
            start = over.end()
    return [*sides, text[start:]]


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Unreadable(N_("The denominator is zero, so this is not a number."))
    return top / bottom


def _mixed(whole: str, top: str, bottom: str) -> Number:
    rest = _divide(Fraction(top), Fraction(bottom))
    if rest >= 1 or top.startswith("0"):
        raise Unreadable(N_("The space could mark a mixed number or thousands. Type one fraction."))
    return Number(int(whole) + rest)


def _decimal(text: str, part: bool) -> Number:
    if part and _THOUSANDS.fullmatch(text):
        raise Unreadable(either_mark(text))
    if _WITH_COMMAS.fullmatch(text):
        grouped = _decimal(text.replace(",", ""), part=False)
        if not _THOUSANDS.fullmatch(text):
            return grouped
        return replace(_decimal(text.replace(",", "."), part), other=grouped)
    if not part and _WITH_SPACES.fullmatch(text):
        return _decimal(text.replace(" ", ""), part)
    if repeating := _REPEATING.fullmatch(text):
        return _repeating(*repeating.groups())
    if trailing := _TRAILING_OFF.fullmatch(text):
        return _repeating(trailing[1], *_find_block(trailing[2]))
    # In a part of a fraction, a space may be that of a mixed number.
    if not (part and " " in text) and (decimal := _DECIMAL.fullmatch(text)):
        whole, exponent = decimal[1], int(decimal[3] or 0)
        decimals = (decimal[2] or "").replace(" ", "")
        if abs(exponent) > MAX_EXPONENT:
            raise Unreadable(
                N_("An exponent must lie between −%(limit)s and %(limit)s.", limit=MAX_EXPONENT)
            )
        digits, places = whole + decimals, len(decimals) - exponent
        significant = len(digits.lstrip("0"))
        placeholders = significant - len(digits.strip("0")) if text == whole else 0
        return Number(int(digits) / Fraction(10) ** places, places, significant, placeholders)
    raise Unreadable(_why_not(text))


def _repeating(whole: str, lead: str, block: str) -> Number:
    endless = Fraction(int(block), 10 ** len(block) - 1)
    return Number((int(whole + lead or 0) + endless) / 10 ** len(lead))


def _find_block(digits: str) -> tuple[str, str]:
    """The shortest lead and block that give these digits with the block seen twice."""
    for end in range(1, len(digits)):
        for start in range(end):
            block, tail = digits[start:end], digits[start:]
            if tail.startswith(block * 2) and (block * len(tail)).startswith(tail):
                return digits[:start], block
    raise Unreadable(
        N_("No digits repeat before the dots. Drop the dots, or write it like 0.1(6).")
    )


def _why_not(text: str) -> str:
    if re.fullmatch(r"\d*[.,]|[\d.,]+ ?e ?[+-]?", text):
        return N_("This looks unfinished: digits are missing at the end.")
    if re.fullmatch(r"[\d.,]+( [\d.,]+)+", text):
        return N_("There is a space between digits. Type one number, with no spaces inside it.")
    if re.fullmatch(r"[\d.,]+", text):
        return N_("There is more than one point or comma. Leave out any thousands marks.")
    if re.fullmatch(r'\d+"\d+', text):
        return N_("Type a point or a comma for decimals.")
    if re.search(r"[\d)] ?[-+*×x^]|[²³]", text):
        return N_("Work the calculation out first, and type the result.")
    if re.fullmatch(r"[\d.,%]+ ?[^\W\d]{2}\D*", text):
        return N_("The words after the number cannot be read. Use digits, as in 2/5 or 2 of 5.")
    return N_("This is not a number. Try a fraction like 2/5, a decimal or a percent.")

"""Read one typed field: a number, a keyword, or nothing."""

import re
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from itertools import chain

from app.core.mixture import Keyword
from app.parsing.characters import plain
from app.parsing.numerals import Number, Unreadable, read_number
from app.parsing.units import is_count, without_currency, without_hedge, without_units

MAX_LENGTH = 64
AMBIGUOUS_COMMA = (
    "The comma could be for thousands or for decimals. Leave it out, or type a point for decimals."
)
PERCENT_ADVICE = "For a percent, add %."
AMBIGUOUS_SHARE = "The fraction could be the share itself, or a count. Type only the share."
COUNT_OR_SHARE = "This could mean the count or the share. Type just one number."
_ONLY_A_COUNT = "This is a count, and a share is needed. Say out of how many, as in “3 of 10”."

Reading = Number | Keyword | None

_SPELLINGS = {
    Keyword.UNIQUE: "unique",
    Keyword.NOT_IDENTIFIED: "notidentified nonidentified unidentified "
    "notidentifiable nonidentifiable unidentifiable",
    Keyword.INCOMPATIBLE: "incompatible nosolution impossible inconsistent "
    "infeasible notcompatible",
    Keyword.UNDEFINED: "undefined notdefined",
}
_KEYWORDS = {word: keyword for keyword, words in _SPELLINGS.items() for word in words.split()}
# These are one prefix away from a keyword and mean its opposite, so they earn no suggestion.
_OPPOSITES = {"identified", "identifiable", "compatible", "possible", "consistent", "defined"}

# Quantities with more than one name. Any other is known by its one name.
_NAMES = {
    "a": ("a", "p(+|s)", "sensitivity"),
    "b": ("b", "p(+|n)"),
    "r": ("r", "p(+)"),
    "t": ("t", "p(s)", "baserate", "prevalence"),
    "candidate": ("candidate", "t", "p(s)", "baserate", "trial", "trialt"),
    "P(S|+)": ("p(s|+)", "posterior", "forecast", "ppv", "positivepredictivevalue"),
    "NPV": ("npv", "p(n|-)", "negativepredictivevalue"),
    "LR+": ("lr+", "lr", "plr", "likelihoodratio", "positivelikelihoodratio"),
    "LR−": ("lr-", "lr", "nlr", "likelihoodratio", "negativelikelihoodratio"),
    "OR": ("or", "oddsratio"),
    "w": ("w", "weight"),
    "Δr": ("δr", "∆r", "dr"),
    "Δt": ("δt", "∆t", "dt"),
}
_LABELLED = re.compile(r"(?:the )?((?:[^\W\d]|∆)[^=~:]*?) ?(?:[=~:]| is )(.*)")
_AND_ITS_DECIMAL = re.compile(r"(.*(?:/| of ).*?) ?(?:[=~]|,? or about) ?([^/]+)")
# The pages write these, but neither is one number.
_NO_SHARE = (
    (re.compile(r"0 ?(/|of|out of) ?0"), "0 out of 0 is not a number. Its word is “undefined”."),
    (re.compile(r"\d+ \([\d./%]+\)"), "This holds a count and a share. Type only the share."),
)
_PERSIAN_SLASH = re.compile(r"([۰-۹]+)\W*?/\W*?([۰-۹]+)")


@lru_cache(maxsize=4096)
def _read(typed: str, quantity: str, question: str, probability: bool) -> Reading:
    text = _unwrap(plain(typed))
    if not text:
        return None
    if labelled := _LABELLED.fullmatch(text := without_hedge(text)):
        label, text = labelled.groups()
        if not _may_label(label, quantity, plain(question)):
            wanted = f"asks for {quantity}" if quantity else "takes the value alone"
            raise Unreadable(f"“{label}” labels another quantity. This field {wanted}.")
    text = _unwrap(without_hedge(text))
    if text and not re.search(r"\d", text):
        return _keyword(text)
    if probability and (advice := next((it for form, it in _NO_SHARE if form.fullmatch(text)), "")):
        raise Unreadable(advice)
    text = re.sub(r"\\%|per ?cent", "%", text if probability else without_currency(text))
    number = _one_number(bare := without_units(text, plain(question)))
    if probability and is_count(text, bare):
        raise Unreadable(_ONLY_A_COUNT)
    _refuse_persian_slash(typed, probability and not number.is_percent)
    is_ruled_out = probability and number.other and range_error(number.other)
    return replace(number, other=None) if is_ruled_out else number


def read(text: str, quantity: str = "", question: str = "", *, probability: bool = True) -> Reading:
    """What the whole text says about the quantity. Raises Unreadable with the cause.

    The words of the `question` may follow a number, as in “3 of 20 patients”.
    """
    if len(text := text.strip()) > MAX_LENGTH:
        raise Unreadable(f"That is {len(text)} characters. The limit is {MAX_LENGTH}.")
    return _read(text, quantity, question, probability)


def _may_label(label: str, quantity: str, question: str) -> bool:
    """By one of its names, or in the question's own words, as a picture writes “Sick: 1%”."""
    name = label.replace(" ", "")
    if name in _NAMES.get(quantity, (plain(quantity),)):
        return True
    is_a_word = len(name) > 2 and name.isalpha() and name not in chain(*_NAMES.values())
    return is_a_word and bool(re.search(rf"\b{label}\b", question))


def _unwrap(text: str) -> str:
    """Drop quotes, LaTeX's dollars and a sentence's full stop. A half-typed `0.` keeps its own."""
    inner = text.strip('"$ ')
    if inner.endswith(".") and not re.fullmatch(r".*\.\.|(.*[ =~])?-?\d*\.", inner):
        inner = inner[:-1].strip('"$ ')
    return inner or text.strip()


def _one_number(text: str) -> Number:
    if ":" in text:
        raise Unreadable("A colon could mean odds or a ratio. Type a fraction, such as 2/5.")
    if both := _AND_ITS_DECIMAL.fullmatch(text):
        exact, rounded = map(_one_number, both.groups())
        if rounded.is_rounding_of(exact.value):
            return exact
    if re.search(r"\b(or|and|to)\b|[=~;]", text):
        raise Unreadable("This holds more than one value. Type just one.")
    return read_number(text)


def _refuse_persian_slash(typed: str, is_at_most_one: bool) -> None:
    """Persian writes 0.25 with a slash too. A probability rules that out for 1/4, but not 0/25."""
    if (found := _PERSIAN_SLASH.search(typed)) and not (is_at_most_one and int(found[1])):
        raise Unreadable(
            "The slash could be a decimal mark or a division. "
            "Type a point for decimals, or words such as “1 of 4” for a fraction."
        )


def _keyword(text: str) -> Keyword:
    word = re.sub(r"[ _-]", "", text)
    if word in _KEYWORDS:
        return _KEYWORDS[word]
    near = get_close_matches(word, _KEYWORDS, n=1, cutoff=0.75)
    if near and word not in _OPPOSITES:
        raise Unreadable(f"Did you mean “{_KEYWORDS[near[0]]}”?")
    raise Unreadable("Type a number in digits, such as 2/5 or 0.4.")


def may_have_thousands_comma(text: str) -> bool:
    """Whether the text ends in a number such as 2,850, which is read as 2.85."""
    return bool(re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}$", _unwrap(plain(text))))


def require_number(reading: Reading) -> Number:
    if not isinstance(reading, Number):
        raise Unreadable("Type a number here, such as 2/5 or 0.4.")
    return reading


def only_meaning(number: Number) -> Number:
    """Raises Unreadable if the text could mean two numbers."""
    if number.other:
        raise Unreadable(AMBIGUOUS_SHARE if number.places is None else AMBIGUOUS_COMMA)
    return number


def read_value(text: str, quantity: str = "", *, is_share: bool = False) -> Fraction:
    """A number that sets something up, taken exactly as typed."""
    number = only_meaning(require_number(read(text, quantity, probability=False)))
    if number.is_part and not is_share:
        raise Unreadable(COUNT_OR_SHARE)
    return number.value


def read_probability(text: str, quantity: str = "") -> Fraction:
    number = only_meaning(require_number(read(text, quantity)))
    if error := range_error(number):
        raise Unreadable(f"{error} {percent_advice(number)}".strip())
    return number.value


def range_error(number: Number) -> str:
    """Why the number cannot be a probability. Empty if it can."""
    if number.value < 0:
        return "A probability cannot be negative."
    return "A probability cannot be more than 1." if number.value > 1 else ""


def percent_advice(number: Number) -> str:
    """Empty unless the number could be a percent that has lost its sign."""
    is_plain = number.places is not None and not number.is_percent
    return PERCENT_ADVICE if is_plain and 1 < number.value <= 100 else ""

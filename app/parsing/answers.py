"""Read one typed field: a number, a keyword, or nothing."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache

from app.core.mixture import Keyword
from app.i18n import N_, lazy, sentences
from app.parsing.characters import plain
from app.parsing.keywords import is_listed, read_keyword
from app.parsing.numerals import Number, Unreadable, read_number
from app.parsing.phrases import (
    UNSPACED,
    has_letters,
    in_english,
    is_unspaced,
    one_of,
    without_hedge,
)
from app.parsing.units import is_count, without_currency, without_units
from app.parsing.vocabulary import HEDGES, IS, KEYWORD_NAMES, NAMES, THE, TO, cleaned, entries
from app.parsing.words import too_long

MAX_LENGTH = 64
AMBIGUOUS_COMMA = N_(
    "The comma could be for thousands or for decimals. Leave it out, or type a point for decimals."
)
PERCENT_ADVICE = N_("For a percent, add %%.")
AMBIGUOUS_SHARE = N_("The fraction could be the share itself, or a count. Type only the share.")
COUNT_OR_SHARE = N_("This could mean the count or the share. Type just one number.")
_ONLY_A_COUNT = N_("This is a count, and a share is needed. Say out of how many, as in “3 of 10”.")

Reading = Number | Keyword | None

_AND_ITS_DECIMAL = re.compile(r"(.*(?:/| of ).*?) ?(?:[=~]|(?:,? or|,) about) ?([^/]+)")
# The pages write these, but neither is one number.
_NO_SHARE = (
    (
        re.compile(r"0 ?(/|of|out of) ?0"),
        N_(
            "0 out of 0 is not a number. Its word is “%(undefined)s”.",
            undefined=KEYWORD_NAMES[Keyword.UNDEFINED],
        ),
    ),
    (re.compile(r"\d+ \([\d./%]+\)"), N_("This holds a count and a share. Type only the share.")),
)
_KEEPS_ITS_POINT = re.compile(rf".*\.\.|(.*(?<![{UNSPACED}])[ =~])?-?\d*\.")
_PERSIAN_SLASH = re.compile(r"([۰-۹]+)\W*?/\W*?([۰-۹]+)")
# As a page groups thousands. Unlike a typed space, this one cannot be that of a mixed number.
_THIN_GROUPS = re.compile(r"(?<![\d.,\u202f])[1-9]\d{0,2}(?:\u202f\d{3})+(?!\d)")
# 0'25 and 12'5%. Any other, such as 5'3, may be feet or minutes.
_RAISED_COMMA = re.compile(r'(?<=\b0)"(?=\d)|(?<=\d)"(?=\d\d? ?%)')


@lru_cache(maxsize=4096)
def _read(typed: str, quantity: str, question: str, probability: bool) -> Reading:
    text = unwrap(cleaned(_THIN_GROUPS.sub(lambda found: "".join(found[0].split()), typed)))
    if not text:
        return None
    if has_letters(text) or "∆" in text:
        text = text if is_listed(text) else _without_label(text, quantity, question)
    if is_listed(text):
        return read_keyword(text)
    text = unwrap(without_hedge(text))
    if text and not re.search(r"\d", text):
        return read_keyword(text)
    text = in_english(text)
    if probability and (advice := next((it for form, it in _NO_SHARE if form.fullmatch(text)), "")):
        raise Unreadable(advice)
    text = re.sub(r"\\%|per ?cent", "%", text if probability else without_currency(text))
    text = _RAISED_COMMA.sub(",", text)
    number = _one_number(bare := without_units(text, question))
    if probability and is_count(text, bare):
        raise Unreadable(_ONLY_A_COUNT)
    _refuse_persian_slash(typed, probability and not number.is_percent)
    is_ruled_out = probability and number.other and range_error(number.other)
    return replace(number, other=None) if is_ruled_out else number


def read(text: str, quantity: str = "", question: str = "", *, probability: bool = True) -> Reading:
    """What the whole text says about the quantity. Raises Unreadable with the cause.

    The words of the `question` may follow a number, as in “3 of 20 patients”. It has a line for
    each language that it is worded in. The reader's language plays no part.
    """
    if len(text := text.strip()) > MAX_LENGTH:
        raise Unreadable(too_long(text, MAX_LENGTH))
    return _read(text, quantity, question, probability)


def ratio_as_fraction(text: str) -> str:
    """For a quantity that is a ratio, where 19:1 and “19 to 1” have only one meaning."""
    return re.sub(rf"(?<=\d)\s*(?:[:：]|{one_of(entries(TO))})\s*(?=\d)", "/", text)


@cache
def _labelled() -> re.Pattern[str]:
    the, hedge, says = (one_of(entries(each)) for each in (THE, HEDGES, IS))
    label = r"(?:[^\W\d]|∆)[^=~:]*?"
    return re.compile(rf"(?:{the} )?({label}) ?{hedge}?([=~:]|{says}) ?(.*)")


def _without_label(text: str, quantity: str, question: str) -> str:
    labelled = _labelled().fullmatch(text := without_hedge(text))
    # The verb of “of 8, 3 are sick” follows no label.
    if not labelled or (is_unspaced(labelled[2]) and re.search(r"\d", labelled[1])):
        return text
    if _may_label(label := labelled[1], quantity, question):
        return labelled[3]
    if not quantity:
        raise Unreadable(
            N_(
                "“%(label)s” labels another quantity. This field takes the value alone.",
                label=label,
            )
        )
    raise Unreadable(
        N_(
            "“%(label)s” labels another quantity. This field asks for %(symbol)s.",
            label=label,
            symbol=quantity,
        )
    )


@cache
def _names(*messages: str) -> frozenset[str]:
    return frozenset(name.replace(" ", "") for name in entries(*messages))


def _may_label(label: str, quantity: str, question: str) -> bool:
    """By one of its names, or in the question's own words, as a picture writes “Sick: 1%”."""
    name = label.replace(" ", "")
    if name in (_names(*NAMES[quantity]) if quantity in NAMES else (cleaned(quantity),)):
        return True
    is_a_word = name.isalpha() and len(name) > (1 if is_unspaced(name) else 2)
    if not is_a_word or any(name in _names(*each) for each in NAMES.values()):
        return False
    return bool(re.search(one_of([label]), cleaned(question)))


def unwrap(text: str) -> str:
    """Drop quotes, LaTeX's dollars and a sentence's full stop. A half-typed `0.` keeps its own."""
    inner = text.strip('"$ ')
    if inner.endswith(".") and not _KEEPS_ITS_POINT.fullmatch(inner):
        inner = inner[:-1].strip('"$ ')
    return inner or text.strip()


def _one_number(text: str) -> Number:
    if ":" in text:
        raise Unreadable(N_("A colon could mean odds or a ratio. Type a fraction, such as 2/5."))
    if both := _AND_ITS_DECIMAL.fullmatch(text):
        exact, rounded = map(_one_number, both.groups())
        if rounded.is_rounding_of(exact.value):
            return exact
    if re.search(r"\b(or|and|to)\b|[=~;]", text):
        raise Unreadable(N_("This holds more than one value. Type just one."))
    return read_number(text)


def _refuse_persian_slash(typed: str, is_at_most_one: bool) -> None:
    """Persian writes 0.25 with a slash too. A probability rules that out for 1/4, but not 0/25."""
    if (found := _PERSIAN_SLASH.search(typed)) and not (is_at_most_one and int(found[1])):
        raise Unreadable(
            N_(
                "The slash could be a decimal mark or a division. "
                "Type a point for decimals, or words such as “1 of 4” for a fraction."
            )
        )


def may_have_thousands_comma(text: str) -> bool:
    """Whether the text ends in a number such as 2,850, which is read as 2.85."""
    return bool(re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}$", unwrap(plain(text))))


def require_number(reading: Reading) -> Number:
    if not isinstance(reading, Number):
        raise Unreadable(N_("Type a number here, such as 2/5 or 0.4."))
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
        raise Unreadable(lazy(sentences, error, percent_advice(number)))
    return number.value


def range_error(number: Number) -> str:
    """Why the number cannot be a probability. Empty if it can."""
    if number.value < 0:
        return N_("A probability cannot be negative.")
    return N_("A probability cannot be more than 1.") if number.value > 1 else ""


def percent_advice(number: Number) -> str:
    """Empty unless the number could be a percent that has lost its sign."""
    is_plain = number.places is not None and not number.is_percent
    return PERCENT_ADVICE if is_plain and 1 < number.value <= 100 else ""

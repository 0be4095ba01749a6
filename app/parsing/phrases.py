"""Put an answer in any language into the English forms that the rest of the grammar reads."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from app.parsing import vocabulary
from app.parsing.vocabulary import entries

# The scripts that put no spaces between words: Thai, Lao, Burmese, Khmer, Japanese and Chinese.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_SPACED_LETTER = rf"[^\W\d_{UNSPACED}]"
_EDGE = f"(?!(?<={_SPACED_LETTER}){_SPACED_LETTER})"
_NUMBER = r"\d+(?:[.,]\d+)?"
_PLACES = {
    "number": r"(?<![\d.,])[.,]?\d(?:[\d.,/ ]*\d)?",
    "numerator": _NUMBER,
    "denominator": _NUMBER,
    "part": r"\D*\d.*?",
    "whole": r"\D*\d.*?",
}

has_letters = re.compile(r"[^\W\d_]").search
is_unspaced = re.compile(f"[{UNSPACED}]+").fullmatch


def _longest_first(phrases: Iterable[str]) -> list[str]:
    return sorted(phrases, key=lambda phrase: (-len(phrase), phrase))


def one_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest that fits. It splits no word, except where there are no spaces."""
    choices = "|".join(map(re.escape, _longest_first(phrases))) or "(?!)"
    return f"(?:{_EDGE}(?:{choices}){_EDGE})"


def _foreign(message: str) -> frozenset[str]:
    return entries(message) - vocabulary.in_english_only(message)


@cache
def _forms(message: str) -> list[re.Pattern[str]]:
    def piece(text: str) -> str:
        if (name := text.strip("{}")) != text:
            return f"(?P<{name}>{_PLACES[name]})"
        return text if is_unspaced(text) else one_of([text])

    pieces = (re.findall(r"\{\w+\}|[^{ ]+", form) for form in _longest_first(_foreign(message)))
    return [re.compile(" ?".join(map(piece, each))) for each in pieces]


@cache
def measures() -> Mapping[str, str]:
    """The unit that each spelling stands for."""
    units = sorted(entries(vocabulary.MEASURES))
    return {spelling.strip(): unit for unit in units for spelling in unit.split(",")}


@cache
def listed_words() -> Mapping[str, str]:
    """What takes the place of each. Most are listed only so that spaces can be put around them."""
    lists = entries(vocabulary.COUNTED, vocabulary.DESCRIBING, vocabulary.CHANGES_VALUE)
    small = {it: word for word, each in vocabulary.SMALL_WORDS.items() for it in _foreign(each)}
    return {it: it for it in (*lists, *measures()) if is_unspaced(it)} | small


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    return (
        re.compile(rf"^(?:[=~ ]|{one_of(entries(vocabulary.HEDGES, vocabulary.IS))}\.?)+"),
        re.compile(rf",? ?{one_of(entries(vocabulary.LAST_HEDGES))}\.?$"),
        re.compile(rf"(?<=[\d%]) ?{one_of(_foreign(vocabulary.OF_THINGS))}(?=\D+$)"),
        re.compile(one_of(listed_words())),
    )


def without_hedge(text: str) -> str:
    if not has_letters(text):
        return text.lstrip("=~ ")
    first, last, *_ = _patterns()
    return last.sub("", first.sub("", text))


def _part_first(found: re.Match[str]) -> str:
    for form in _forms(vocabulary.PARTS):
        if counts := form.fullmatch(found[0].strip()):
            return f" {without_hedge(counts['part'])} of {counts['whole']} "
    return found[0]


def in_english_words(text: str) -> str:
    """Word by word, with spaces around each word that is known. The text must be `cleaned`."""
    *_, listed = _patterns()
    return " ".join(listed.sub(lambda word: f" {listed_words()[word[0]]} ", text).split())


def in_english(text: str) -> str:
    """“3 de cada 8” is “3 of every 8”, and “8分之3” is “3/8”. The text must be `cleaned`."""
    if not has_letters(text):
        return text
    for form in _forms(vocabulary.PERCENTS):
        text = form.sub(r"\g<number>%", text)
    for form in _forms(vocabulary.FRACTIONS):
        text = form.sub(_as_fraction, text)
    _, _, of_things, _ = _patterns()
    return in_english_words(re.sub(r"[^=~]+", _part_first, of_things.sub(" of ", text)))


def _as_fraction(found: re.Match[str]) -> str:
    """In brackets where a number stands beside it, so that the two cannot run together."""
    fraction = f"{found['numerator']}/{found['denominator']}"
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_crowded = re.search(r"[\d.,] ?$", before) or re.match(r"[.,e(]| \d", after)
    return f"({fraction})" if is_crowded else fraction

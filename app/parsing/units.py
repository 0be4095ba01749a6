"""Take off the words that a page writes around a number, as in “about 2 of the 8 markers”.

Only known words go, because an unknown one may change the value, as “thirds” does.
"""

import re
import unicodedata
from functools import cache, lru_cache

from app.parsing.phrases import in_english_words, is_unspaced, listed_words, measures
from app.parsing.vocabulary import CHANGES_VALUE, COUNTED, DESCRIBING, cleaned, entries

_JOINING = frozenset(("of", "out", "in", "the", "every", "each", "all", "for", "per", "about"))
_LARGE_OR_A_LETTER = re.compile(r"([a-z]+illion(th)?|[a-z])s?")
# From the end of one number to the start of the next, or to the end of the text.
_GAP = re.compile(r"(?<=[\d%)])(?!\.\.\.)[^\d%()]+|(?<=\.\.\.) [^\d%()]+")


def without_currency(text: str) -> str:
    """One currency sign may stand before the number, or after it. That of cents may not."""
    signs = [char for char in text if unicodedata.category(char) == "Sc"]
    if len(signs) != 1 or signs[0] in "¢￠₥":
        return text
    before, _, after = text.partition(signs[0])
    if before in ("", "-", "+"):
        return before + after.strip()
    return text if re.search(r"\d", after) else f"{before.strip()} {after.strip()}".strip()


def _changes_value(word: str) -> bool:
    """Such a word stays even where the question itself uses it."""
    is_listed = not entries(CHANGES_VALUE).isdisjoint((word, word.removesuffix("s")))
    return is_listed or bool(_LARGE_OR_A_LETTER.fullmatch(word))


def _with_plurals(words: set[str] | frozenset[str]) -> frozenset[str]:
    forms = {f"{word}s" for word in words} | {word.rstrip("s") for word in words}
    return frozenset(words | {it for it in forms if not _changes_value(it)})


@cache
def _common_words() -> frozenset[str]:
    return _with_plurals(entries(COUNTED, DESCRIBING)) | _JOINING


def _own_words(wording: str) -> set[str]:
    """If it has two measures, the one that is typed may not be the one that it asks for."""
    spaced = in_english_words(cleaned(wording))
    words = {word.strip('".,;:¿?¡!()') for word in spaced.split()}
    own = {word for word in words if word[:1].isalpha()}
    own.update(filter(is_unspaced, re.findall(r"[^\W\da-z]+", spaced)))
    units = {it: measures().get(it) or measures().get(it.removesuffix("s")) for it in own}
    has_two = len(set(units.values()) - {None}) > 1
    return {it for it in own if not _changes_value(it) and not (has_two and units[it])}


@lru_cache(maxsize=1024)
def _vocabulary(question: str) -> frozenset[str]:
    return _with_plurals(set().union(*map(_own_words, question.splitlines())))


def _is_known(word: str, question: str) -> bool:
    if word in _common_words() or word in _vocabulary(question):
        return True
    # Without spaces, a word of the question is any stretch of it between the listed words.
    runs = (run for run in _vocabulary(question) if run not in listed_words())
    return bool(is_unspaced(word)) and word not in listed_words() and any(word in it for it in runs)


def is_count(text: str, bare: str) -> bool:
    """Whether the words that left `bare` make it a count, as in “1 marker” or “1/2 ticket”."""
    words = text.removeprefix(bare).split()
    if not words or "of" in words or not re.fullmatch(r"[\d.,/() ]+", bare) or bare == "0":
        return False
    return bare.isdigit() or not entries(COUNTED).isdisjoint(
        (words[-1], words[-1].removesuffix("s"))
    )


def without_units(text: str, question: str) -> str:
    """The words of the question are known too. The text must be `in_english`."""

    def shorten(gap: re.Match[str]) -> str:
        words = gap[0].split()
        if not words or not all(_is_known(word, question) for word in words):
            return gap[0]
        if gap.end() == len(text):
            is_unfinished = words == ["+"] or words[-1] in _JOINING - {"all", "each"}
            return gap[0] if is_unfinished else ""
        if "of" in words:
            return " of every " if "every" in words else " of "
        return " in " if "in" in words else gap[0]

    return _GAP.sub(shorten, text)

"""Read an answer that is a word, in any language."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache

from app.core.mixture import Keyword
from app.i18n import N_, in_every_language
from app.parsing.numerals import Unreadable
from app.parsing.vocabulary import (
    AMBIGUOUS,
    KEYWORD_CAPTIONS,
    KEYWORD_NAMES,
    OPPOSITES,
    SYNONYMS,
    cleaned,
    entries,
)

_USE_DIGITS = N_("Type a number in digits, such as 2/5 or 0.4.")
_WHICH = N_(
    "That could mean more than one thing. Type “%(many)s”, “%(none)s” or “%(undefined)s”.",
    many=KEYWORD_NAMES[Keyword.NOT_IDENTIFIED],
    none=KEYWORD_NAMES[Keyword.INCOMPATIBLE],
    undefined=KEYWORD_NAMES[Keyword.UNDEFINED],
)


def _joined(text: str) -> str:
    return re.sub(r"[ _-]", "", text)


@cache
def _spellings(*messages: str) -> frozenset[str]:
    return frozenset(map(_joined, entries(*messages)))


@cache
def _keywords() -> Mapping[str, Keyword]:
    """Only a ratio can be infinite, so its question asks `is_infinite`."""
    usual = (each for each in Keyword if each is not Keyword.INFINITE)
    named = {it: each for each in usual for it in _spellings(KEYWORD_NAMES[each], SYNONYMS[each])}
    # “0 out of 0” is more likely a miscount, so it gets advice instead.
    captioned = (Keyword.NOT_IDENTIFIED, Keyword.INCOMPATIBLE)
    return named | {it: each for each in captioned for it in _spellings(KEYWORD_CAPTIONS[each])}


@cache
def stored_names() -> Mapping[str, str]:
    """How each keyword is stored, by its exact name in any language."""
    return {it: str(each) for each, name in KEYWORD_NAMES.items() for it in in_every_language(name)}


def is_infinite(typed: str) -> bool:
    spellings = _spellings(KEYWORD_NAMES[Keyword.INFINITE], SYNONYMS[Keyword.INFINITE])
    return _joined(cleaned(typed)).strip('"+.') in spellings and "-" not in cleaned(typed)


def is_listed(text: str) -> bool:
    word = _joined(text)
    return word in _keywords() or word in _spellings(AMBIGUOUS, OPPOSITES)


def read_keyword(text: str) -> Keyword:
    """The text must be `cleaned`. Raises Unreadable, with a suggestion if it is misspelled."""
    if (word := _joined(text)) in _keywords():
        return _keywords()[word]
    known = (*_keywords(), *_spellings(AMBIGUOUS, OPPOSITES))
    near = next(iter(get_close_matches(word, known, n=1, cutoff=0.75)), "")
    if near in _spellings(AMBIGUOUS):
        raise Unreadable(_WHICH)
    # A word that differs only by what stands in front may be the opposite.
    if near in _keywords() and not (word.endswith(tuple(_keywords())) or near.endswith(word)):
        raise Unreadable(N_("Did you mean “%(word)s”?", word=KEYWORD_NAMES[_keywords()[near]]))
    raise Unreadable(_USE_DIGITS)

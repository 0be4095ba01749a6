"""Read someone's own words, in any script: a name, a title or a story."""

import re
import unicodedata

from app.i18n import N_, lazy, thousands
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable

_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0"
TYPE_A_NAME, TYPE_A_TITLE = N_("Type a name."), N_("Type a title.")


def too_long(text: str, limit: int) -> str:
    return N_(
        "That is %(length)s characters. The limit is %(limit)s.",
        length=lazy(thousands, len(text)),
        limit=lazy(thousands, limit),
    )


def read_words(text: str, limit: int, if_empty: str = "") -> str:
    """The text on one line, with single spaces. It may be empty unless `if_empty` is an error."""
    words = (printable(word) for word in text.split())
    line = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if len(line) > limit:
        raise Unreadable(too_long(line, limit))
    if any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_GLYPHS for c in line):
        return line
    if if_empty:
        raise Unreadable(if_empty)
    return ""


def folded(text: str) -> str:
    """The same for “Zoë” and “ZOE”, so that the two can be compared."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sorting_key(name: str) -> str:
    """“Student 2” comes before “Student 10”."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), folded(name))

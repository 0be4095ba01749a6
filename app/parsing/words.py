"""Read someone's own words, in any script: a name, a title or a story."""

import re
import unicodedata

from app.parsing.characters import printable
from app.parsing.numerals import Unreadable

_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0"


def read_words(text: str, what: str, limit: int, *, optional: bool = False) -> str:
    """The text on one line, with single spaces. `what` names it in an error, as in "name"."""
    words = (printable(word) for word in text.split())
    line = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if len(line) > limit:
        raise Unreadable(f"That {what} has {len(line):,} characters. The limit is {limit}.")
    if any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_GLYPHS for c in line):
        return line
    if optional:
        return ""
    raise Unreadable(f"Type a {what}.")


def folded(text: str) -> str:
    """The same for “Zoë” and “ZOE”, so that the two can be compared."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sorting_key(name: str) -> str:
    """“Student 2” comes before “Student 10”."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), folded(name))

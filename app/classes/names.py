"""Students' names and classes' titles, in any script."""

import unicodedata

from app.engine.errors import Refused
from app.parsing.characters import printable

MAX_NAME, MAX_TITLE = 60, 80
_BLANK_GLYPHS = "\u115f\u1160\u2800\u3164\uffa0"


def read_name(text: str) -> str:
    return _read(text, "name", MAX_NAME)


def read_title(text: str) -> str:
    return _read(text, "title", MAX_TITLE)


def _read(text: str, what: str, limit: int) -> str:
    words = (printable(word) for word in text.split())
    name = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if not any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_GLYPHS for c in name):
        raise Refused(f"Type a {what}.")
    if len(name) > limit:
        raise Refused(f"That {what} has {len(name):,} characters. The limit is {limit}.")
    return name

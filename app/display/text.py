"""What holds for text in any script."""

from unicodedata import east_asian_width

from app.i18n import pgettext, sentences

# For a regular expression. It leaves out Chinese, which has no spaces between its words.
SPACED_LETTER = r"[^\W\u3400-\u9fff]"


def width(text: str) -> int:
    """The room that it takes in the reader's language, in letters. A Chinese character is two."""
    return sum(2 if east_asian_width(each) == "W" else 1 for each in str(text))


def shortened(text: str, room: int) -> str:
    text = str(text)
    if width(text) <= room:
        return text
    return next(text[:end] for end in range(room, -1, -1) if width(text[:end]) < room) + "…"


def read_out(*labels: str) -> str:
    """The labels of a picture as its description, in which each is a sentence."""
    # Translators: A label that is read aloud. Give it your full stop.
    return sentences(*(pgettext("with a full stop", "%(text)s.", text=each) for each in labels))

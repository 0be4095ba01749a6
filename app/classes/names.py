"""Students' names and classes' titles."""

from app.parsing.words import read_words

MAX_NAME, MAX_TITLE = 60, 80


def read_name(text: str) -> str:
    return read_words(text, "name", MAX_NAME)


def read_title(text: str) -> str:
    return read_words(text, "title", MAX_TITLE)

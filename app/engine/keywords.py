"""The answers that are words. They are stored in English, and shown in the reader's language."""

from app.parsing.vocabulary import KEYWORD_NAMES


def in_words(answer: object) -> str:
    """A keyword, or its stored text, as the reader says it. Anything else is left as it is."""
    return str(KEYWORD_NAMES.get(answer, answer) if isinstance(answer, str) else answer)

"""The marks that the reader's language puts in a number."""

import re

from app.i18n.catalogues import THIN_SPACE, language

_FOUR_DIGITS = re.compile(r"(?<![\d,])(\d),(\d{3})(?![\d,])")


def local_number(written: str) -> str:
    """One number as Python writes it, such as 12,345.6, with the language's own marks."""
    marks = language.get()
    if (marks.decimal_mark, marks.group_mark) == (".", ","):
        return written
    if marks.group_mark == THIN_SPACE:  # “1 085” in a sentence looks like two numbers
        written = _FOUR_DIGITS.sub(r"\1\2", written)
    return written.translate({ord("."): marks.decimal_mark, ord(","): marks.group_mark})


def thousands(count: int) -> str:
    return local_number(f"{count:,}")


def with_percent_sign(written: str) -> str:
    return language.get().percent_pattern.format(written)

"""Take what a Chinese keyboard types for the digits and marks that it stands for."""

import re
from unicodedata import normalize

_BRACKETS = {"（）": "()", "［］": "[]", "【】": "[]", "｛｝": "{}"}
_SEPARATORS = {"，": ",", "、": ",", "；": ";", "：": ":", "＝": "=", "｜": "|"}
_NUMBER = re.compile(r"\b[０-９]+\b|－(?=\d)|(?<=\d)％")


def with_narrow_marks(text: str) -> str:
    """A mark that stands neither beside a number nor in every line is part of a name, and stays."""
    if text.isascii():
        return text
    text = _NUMBER.sub(lambda found: normalize("NFKC", found[0]), text)
    text = re.sub(r"(?<=\d)[．。](?=\d)", ".", text)
    text = re.sub(r"(?m)(?<=\d)。(?=\r?$)", "", text)
    text = re.sub(r"(?<=\w)(?=（\d+）)", " ", text)  # the bracket has a space built in
    lines = list(filter(str.strip, text.splitlines()))
    for wide, narrow in _SEPARATORS.items():
        if re.search(rf"{wide} ?-?\d|\d{wide}", text) or all(wide in line for line in lines):
            text = text.replace(wide, narrow)
    for wide, narrow in _BRACKETS.items():
        if re.search(rf"{wide[0]} ?-?\d|\d%? ?{wide[1]}", text):
            text = text.translate(str.maketrans(wide, narrow))
    return text

"""Turn what keyboards and pastes give into plain ASCII mathematics.

Each character is mapped on purpose: blanket NFKC would read 1½ as 11/2 and 1/2² as 1/22.
"""

import re
import unicodedata

_LOOKALIKES = {
    "/": "⁄∕⧸÷",
    "-": "−–—‐‑‒﹣➖",
    "%": "﹪٪",
    ".": "٫。｡·⎖﹒",
    ",": "،、﹐",
    "|": "∣│",
    "^": "ˆ˄",
    "~": "≈≃≅∼",
    '"': "'`´‘’‚“”„«»‹›「」",
    "...": "…⋯",
}
_PLAIN = {other: plain for plain, others in _LOOKALIKES.items() for other in others}
_IN_ASCII = {code: _PLAIN.get(chr(code), chr(code)) for code in range(128)}
_SMALL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉⁻", "01234567890123456789-")

_VULGAR = r"[¼-¾⅐-⅞↉]|[⁰¹²³⁴-⁹]+/[₀-₉]+"
# A power of ten, after a factor or on its own.
_TIMES = r" ?(?:[x×*⋅∙]|\\times|\\cdot) ?"
_POWER_OF_TEN = re.compile(
    rf"(?:(?<=\d)({_TIMES})|(?<![\d.,]))10(?: ?(?:\^|\*\*) ?|(?=⁻?[⁰¹²³⁴-⁹]+(?![/⁰¹²³⁴-⁹])))"
    r"(⁻?[⁰¹²³⁴-⁹]+(?![\d⁰¹²³⁴-⁹])|(?=[-+\d(\[{]))"
)
# Anywhere else, a raised dot is a decimal point.
_DOT_FOR_TIMES = re.compile(r"·(?=\s*10[\^⁻⁰¹²³⁴-⁹])")
# Control characters, marks that reverse the text, and every other character that XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff"
    r"\ud800-\udfff\ufffe\uffff]"
)


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if category in ("Ll", "Lu") or "！" <= char <= "～":  # 𝑡 from a formula, or full width
        char = unicodedata.normalize("NFKC", char)
    return _PLAIN.get(char, char)


def _spell_fraction(match: re.Match[str]) -> str:
    whole, glyph = match.groups()
    fraction = unicodedata.normalize("NFKC", glyph).replace("⁄", "/")
    return f"{whole} {fraction}" if whole else f"({fraction})"


def follows_a_slash(power: re.Match[str]) -> bool:
    """In 1/4 × 10^-1 the power could belong to the 4 or to the fraction, so it is not read."""
    return bool(re.search(r"/ ?[\d.,]+$", power.string[: power.start()]))


def _spell_power(match: re.Match[str]) -> str:
    times, raised_exponent = match.groups()
    if times and follows_a_slash(match):
        return match[0]
    return ("e" if times else "1e") + raised_exponent.translate(_SMALL)


def printable(text: str) -> str:
    """Someone's own words, without the characters that would disturb a page or a file."""
    return _UNPRINTABLE.sub("", text)


def in_ascii_digits(text: str) -> str:
    """Stored text is read through this, so that a Persian slash keeps the meaning that it had."""
    return re.sub(r"\d", lambda digit: _plain(digit[0]), text)


def without_accents(text: str) -> str:
    """Only letters change, because “not equal” is an = with a mark too."""
    if text.isascii():
        return text
    letters = (unicodedata.normalize("NFD", char) if char.isalpha() else char for char in text)
    return re.sub(r"(?<=[^\W\d])[\u0300-\u036f]+", "", "".join(letters))


def plain(text: str) -> str:
    """Lower-case text with ASCII digits and signs, single spaces and nothing invisible."""
    text = _DOT_FOR_TIMES.sub("*", text)
    text = text.translate(_IN_ASCII) if text.isascii() else "".join(map(_plain, text))
    text = " ".join(text.lower().split())
    text = _POWER_OF_TEN.sub(_spell_power, text)
    return re.sub(rf"(?:(\d) ?)?({_VULGAR})", _spell_fraction, text)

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
    "~": "≈≃≅∼",
    '"': "'`´‘’‚“”„«»‹›「」",
    "...": "…⋯",
}
_PLAIN = {other: plain for plain, others in _LOOKALIKES.items() for other in others}
_SMALL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉⁻", "01234567890123456789-")

_VULGAR = r"[¼-¾⅐-⅞↉]|[⁰¹²³⁴-⁹]+/[₀-₉]+"
_TIMES_TEN = r" ?[x×*] ?10(?:\^ ?([+-]?\d+)|(⁻?[⁰¹²³⁴-⁹]+))"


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


def plain(text: str) -> str:
    """Lower-case text with ASCII digits and signs, single spaces and nothing invisible."""
    text = " ".join("".join(map(_plain, text)).lower().split())
    text = re.sub(_TIMES_TEN, lambda m: "e" + (m[1] or m[2].translate(_SMALL)), text)
    return re.sub(rf"(?:(\d) ?)?({_VULGAR})", _spell_fraction, text)

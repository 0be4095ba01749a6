"""Take off the words that a page writes around a number, as in “about 2 of the 8 markers”.

Only known words go, because an unknown one may change the value, as “thirds” does.
"""

import re
import unicodedata
from functools import lru_cache

_HEDGES = "about|around|roughly|nearly|almost|exactly|approximately|approx|circa|ca"
_HEDGE = re.compile(rf"^(?:[=~ ]|(?:{_HEDGES})(?![a-z])\.?)+")
# What the product's own pages count, and the small words that they put between.
_COUNTED = """
    marker ticket case part person people message payment bird parcel flag report result
    dot answer yeses student alarm control apple cherry cherries eur euro dollar times x ×
"""
_DESCRIBING = """
    positive yes flagged scratched sick ill spam fraudulent migrating damaged false state s +
    is are were
"""
# If a question has two of these, the one that is typed may not be the one that it asks for.
_MEASURE = re.compile(
    r"(second|minute|hour|day|week|month|year|decade|penny|pence|pound|ounce|inch|inche|foot|feet"
    r"|mile|[kcm]m|[km]g|ml|(?:kilo|centi|milli)?(?:gram|metre|meter|litre|liter))s?"
)
_JOINING = frozenset(("of", "out", "in", "the", "every", "each", "all", "for", "per", "about"))
# These stay even where the question itself uses them.
_CHANGES_VALUE = re.compile(
    r"(half|halve|third|quarter|dozen|hundred|thousand|lakh|crore|[a-z]+illion|mille|cent|percent"
    r"|(four|fif|six|seven|eigh|nin|ten|hundred|thousand|[a-z]+illion)th|squared?|cubed?|root"
    r"|two|three|four|five|six|seven|eight|nine|ten|twice|double|triple"
    r"|or|and|to|than|less|fewer|minus|plus|not|no|[a-z])s?"
)
# From the end of one number to the start of the next, or to the end of the text.
_GAP = re.compile(r"(?<=[\d%)])(?!\.\.\.)[^\d%()]+|(?<=\.\.\.) [^\d%()]+")


def without_hedge(text: str) -> str:
    return _HEDGE.sub("", text)


def without_currency(text: str) -> str:
    """One currency sign may stand before the number, or after it. That of cents may not."""
    signs = [char for char in text if unicodedata.category(char) == "Sc"]
    if len(signs) != 1 or signs[0] in "¢￠₥":
        return text
    before, _, after = text.partition(signs[0])
    if before in ("", "-", "+"):
        return before + after.strip()
    return text if re.search(r"\d", after) else f"{before.strip()} {after.strip()}".strip()


@lru_cache(maxsize=1024)
def _vocabulary(question: str) -> frozenset[str]:
    words = (word.strip('".,;:?!()') for word in question.split())
    own = {word for word in words if word[:1].isalpha() and not _CHANGES_VALUE.fullmatch(word)}
    measures = {word: found[1] for word in own if (found := _MEASURE.fullmatch(word))}
    if len(set(measures.values())) > 1:
        own -= measures.keys()
    known = {*_COUNTED.split(), *_DESCRIBING.split(), *own}
    return frozenset(known | {f"{word}s" for word in known} | {it.rstrip("s") for it in known})


def is_count(text: str, bare: str) -> bool:
    """Whether the words that left `bare` make it a count, as in “1 marker” or “1/2 ticket”."""
    words = text.removeprefix(bare).split()
    if not words or "of" in words or not re.fullmatch(r"[\d.,/() ]+", bare) or bare == "0":
        return False
    return bare.isdigit() or not {words[-1], words[-1].removesuffix("s")}.isdisjoint(
        _COUNTED.split()
    )


def without_units(text: str, question: str) -> str:
    """The words of the question are known too. Both texts must be `plain`."""

    def shorten(gap: re.Match[str]) -> str:
        words = gap[0].split()
        if not words or not _vocabulary(question).issuperset(set(words) - _JOINING):
            return gap[0]
        if gap.end() == len(text):
            is_unfinished = words == ["+"] or words[-1] in _JOINING - {"all", "each"}
            return gap[0] if is_unfinished else ""
        if "of" in words:
            return " of every " if "every" in words else " of "
        return " in " if "in" in words else gap[0]

    return _GAP.sub(shorten, text)

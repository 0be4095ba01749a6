"""The words that an answer may hold. Those of every language are understood on every page.

Each list is one message, with semicolons between its entries, so a language needs no code.
"""

from collections.abc import Mapping
from functools import cache

from app.core.mixture import Keyword
from app.i18n import Np_, in_every_language
from app.parsing.characters import plain, without_accents

KEYWORD_NAMES: Mapping[str, str] = {
    # Translators: Exactly one base rate fits the data.
    Keyword.UNIQUE: Np_("keyword", "unique"),
    # Translators: Many base rates fit the data.
    Keyword.NOT_IDENTIFIED: Np_("keyword", "not identified"),
    # Translators: No base rate fits the data.
    Keyword.INCOMPATIBLE: Np_("keyword", "incompatible"),
    # Translators: Said of a share that is 0 out of 0.
    Keyword.UNDEFINED: Np_("keyword", "undefined"),
    # Translators: Said of a ratio such as 3 to 0.
    Keyword.INFINITE: Np_("keyword", "infinite"),
}
# A student may type what a button says, so these are understood too.
KEYWORD_CAPTIONS = {
    Keyword.NOT_IDENTIFIED: Np_("under a keyword", "many answers"),
    Keyword.INCOMPATIBLE: Np_("under a keyword", "no mix matches"),
    Keyword.UNDEFINED: Np_("under a keyword", "0 out of 0"),
}
SYNONYMS = {
    # Translators: No “typed words” message is ever shown. Each lists what students may type, so
    # give as many or as few entries as your language needs, in every gender and number, with
    # semicolons between them. Case and accents are ignored. This one: only one answer fits.
    Keyword.UNIQUE: Np_("typed words", "unique solution"),
    # Translators: Ways to say that many answers fit.
    Keyword.NOT_IDENTIFIED: Np_(
        "typed words",
        "non-identified; unidentified; not identifiable; non-identifiable; unidentifiable",
    ),
    # Translators: Ways to say that no answer fits.
    Keyword.INCOMPATIBLE: Np_(
        "typed words", "no solution; impossible; inconsistent; infeasible; not compatible"
    ),
    # Translators: Ways to say that 0 out of 0 has no value.
    Keyword.UNDEFINED: Np_("typed words", "not defined"),
    # Translators: Ways to say that a ratio is infinite.
    Keyword.INFINITE: Np_("typed words", "infinity; inf; ∞"),
}
# Translators: Words that could mean two of the keywords. The student is asked which.
AMBIGUOUS = Np_("typed words", "indeterminate; undetermined; does not exist")
# Translators: Words that look like a keyword, but mean something else. They get no suggestion.
OPPOSITES = Np_(
    "typed words",
    "identified; identifiable; compatible; possible; consistent; feasible; defined; not unique; "
    "one solution; a solution",
)

# Translators: What may stand before a number without changing it.
HEDGES = Np_(
    "typed words",
    "about; around; roughly; nearly; almost; exactly; approximately; approx; circa; ca",
)
# Translators: What may stand after a number to say that it is rounded.
LAST_HEDGES = Np_("typed words", "or so")
# Translators: Between a label and its value, as in “t is 1/4”.
IS = Np_("typed words", "is")
# Translators: Articles, as in “the base rate is 1/4” and “3 of the 8”.
THE = Np_("typed words", "the")
# Translators: Between the two sides of a ratio, as in “19 to 1”.
TO = Np_("typed words", "to")
# Translators: Straight after a share and before a noun, as in “25% of people”. Between two
# numbers it is not taken for a division, unless another list has it too.
OF_THINGS = Np_("typed words: before a noun", "of the")
SMALL_WORDS = {
    "about": HEDGES,
    "the": THE,
    "to": TO,
    # Translators: As in “3 of 8”, only where the part comes FIRST.
    "of": Np_("typed words: part, then whole", "of"),
    # Translators: As in “3 in 8”, only where the part comes FIRST.
    "in": Np_("typed words: part, then whole", "in"),
    # Translators: As in “3 of every 8”, only where the part comes FIRST.
    "of every": Np_("typed words: part, then whole", "of every"),
    # Translators: A division, as in “3 over 8”, only where the numerator comes FIRST.
    "over": Np_("typed words: part, then whole", "over"),
    # Translators: As in “2 euros per parcel”.
    "per": Np_("typed words", "per"),
    # Translators: Words between two different values, or the ends of a range. They are refused.
    "or": Np_("typed words", "or; and"),
}

# Translators: Ways to write a percent in words. Keep {number} in each.
PERCENTS = Np_("typed words", "{number} percent")
# Translators: Ways to write a fraction in words, in any order. Keep both names in each.
FRACTIONS = Np_("typed words", "{numerator} over {denominator}")
# Translators: Ways to write “3 of 8”, in any order. Keep both names in each. A name stands for a
# number together with the words that count it, such as “8 parts”.
PARTS = Np_("typed words", "{part} of {whole}")

# Translators: What the pages count, and any measure words, as in “12 people”. Use the nouns of
# your own translation, in the singular and the plural.
COUNTED = Np_(
    "typed words",
    "marker; ticket; case; part; person; people; message; payment; bird; parcel; flag; report; "
    "result; dot; answer; yeses; student; alarm; control; apple; cherry; cherries; eur; euro; "
    "dollar; times; x; ×",
)
# Translators: Other words that may follow a number and leave it as it is, as in “2 of 8 are sick”.
DESCRIBING = Np_(
    "typed words",
    "positive; yes; flagged; scratched; sick; ill; spam; fraudulent; migrating; damaged; false; "
    "state; s; +; is; are; were",
)
# Translators: Units of measure. Put commas between the spellings of one unit.
MEASURES = Np_(
    "typed words",
    "second; minute; hour; day; week; month; year; decade; penny, pence; pound; ounce; "
    "inch, inches; foot, feet; mile; km, kilometre, kilometer; metre, meter; "
    "cm, centimetre, centimeter; mm, millimetre, millimeter; kg, kilogram; gram; mg, milligram; "
    "litre, liter; centilitre, centiliter; ml, millilitre, milliliter",
)
# Translators: Every word that changes the number before it, as in “2 thirds” or “3 thousand”:
# numerals, fractions, powers, comparisons and negations. An answer that has one is refused. One
# that is missing here may be ignored, which would give a wrong grade.
CHANGES_VALUE = Np_(
    "typed words",
    "half; halve; third; quarter; fourth; fifth; sixth; seventh; eighth; ninth; tenth; hundredth; "
    "thousandth; two; three; four; five; six; seven; eight; nine; ten; dozen; hundred; thousand; "
    "lakh; crore; mille; cent; percent; square; squared; cube; cubed; root; twice; double; triple; "
    "or; and; to; than; less; fewer; minus; plus; not; no",
)

# Translators: Names of a quantity, which may label an answer.
_BASE_RATE = Np_("typed words", "base rate")
# Translators: Names of a quantity, which may label an answer.
_RATIO = Np_("typed words", "LR; likelihood ratio")
# Quantities with more than one name. Any other is known by its one name.
NAMES = {
    # Translators: Names of a quantity, which may label an answer.
    "a": ("a; p(+|s)", Np_("typed words", "sensitivity")),
    "b": ("b; p(+|n)",),
    "r": ("r; p(+)",),
    # Translators: Names of a quantity, which may label an answer.
    "t": ("t; p(s)", _BASE_RATE, Np_("typed words", "prevalence")),
    # Translators: Names of a base rate that a student is trying out.
    "candidate": ("t; p(s)", _BASE_RATE, Np_("typed words", "candidate; trial; trial t")),
    # Translators: Names of a quantity, which may label an answer.
    "P(S|+)": ("p(s|+)", Np_("typed words", "posterior; forecast; PPV; positive predictive value")),
    # Translators: Names of a quantity, which may label an answer.
    "NPV": ("p(n|-)", Np_("typed words", "NPV; negative predictive value")),
    # Translators: Names of a quantity, which may label an answer.
    "LR+": (_RATIO, Np_("typed words", "LR+; PLR; positive likelihood ratio")),
    # Translators: Names of a quantity, which may label an answer.
    "LR−": (_RATIO, Np_("typed words", "LR-; NLR; negative likelihood ratio")),
    # Translators: Names of a quantity, which may label an answer.
    "OR": (Np_("typed words", "OR; odds ratio"),),
    # Translators: Names of the factor by which a case is counted, which may label an answer.
    "w": ("w", Np_("typed words", "weight")),
    "Δr": ("δr; ∆r; dr",),
    "Δt": ("δt; ∆t; dt",),
}


def cleaned(text: str) -> str:
    """Typed text and the lists are compared in this form."""
    return without_accents(plain(text))


def _split(text: str) -> set[str]:
    return {entry.strip() for entry in cleaned(text).split(";")} - {""}


def in_english_only(message: str) -> set[str]:
    return _split(str.__str__(message))


@cache
def entries(*messages: str) -> frozenset[str]:
    """Messages compare by their English, so no two lists may have the same."""
    return frozenset().union(*(_split(it) for each in messages for it in in_every_language(each)))

"""Read the numbers of a test and a survey, in the words of medicine."""

import re
from fractions import Fraction

from app.core.mixture import Channel, nearest_whole
from app.display.numbers import Notation, is_long
from app.engine.entries import Entries, Reader
from app.estimate.report import read_level
from app.estimate.survey_report import SurveyReport
from app.estimation.calculator import LANG_REICZIGEL, Survey
from app.estimation.intervals import METHODS, Count
from app.i18n import ENGLISH, N_, _, ngettext, thousands, using
from app.parsing.answers import read, read_probability
from app.parsing.characters import plain
from app.parsing.counts import read_count, read_size
from app.parsing.numerals import Number, Unreadable
from app.parsing.phrases import in_english
from app.parsing.vocabulary import cleaned


def method_id(name: str) -> str:
    return name.lower().replace("–", "-")


METHODS_BY_ID = {method_id(name): name for name in METHODS}
KNOWN, COUNTED = "known", "counted"
# The entries for the cases that the test got right, and for all the known cases.
_SENSITIVITY = ("true_positives", "with_condition")
_SPECIFICITY = ("true_negatives", "without_condition")
_TYPE_A_RATE = {
    "sensitivity": N_("Type the sensitivity, such as 95%% or 0.95."),
    "specificity": N_("Type the specificity, such as 95%% or 0.95."),
}


def is_counted(rates: str, method: str) -> bool:
    return rates == COUNTED or method == method_id(LANG_REICZIGEL)


def read_report(entries: Entries) -> SurveyReport:
    """Raises Invalid."""
    survey, text = read_survey(entries), entries["positives"]
    was_rounded = is_share(text) and read_probability(text, "positives") != survey.reports.rate
    return SurveyReport(survey, was_rounded)


def read_survey(entries: Entries) -> Survey:
    """Raises Invalid, with a message for each entry that is at fault."""
    reader = Reader(entries)
    size = reader.value("n", read_size) or 0
    hits = reader.value("positives", lambda text: _read_positives(text, size)) or 0
    rates: Channel | tuple[Count, Count]
    method = next(iter(METHODS_BY_ID))
    if is_counted(entries.get("rates", ""), entries.get("method", "")):
        of_s, (right, of_n) = _read_right(reader, *_SENSITIVITY), _read_right(reader, *_SPECIFICITY)
        rates = (of_s, Count(of_n - right, of_n))
    else:
        a = reader.value("sensitivity", lambda text: _read_rate(text, "sensitivity"))
        specificity = reader.value("specificity", lambda text: _read_rate(text, "specificity"))
        rates = Channel(Fraction(a or 0), 1 - Fraction(specificity or 0))
        method = reader.option("method", METHODS_BY_ID) if reader.has("method") else method
    level = read_level(reader)
    reader.require_no_errors()
    return Survey(Count(hits, size), rates, METHODS_BY_ID[method], level)


def _read_rate(text: str, name: str) -> Fraction:
    if not text:
        raise Unreadable(_TYPE_A_RATE[name])
    return read_probability(text, name)


def _read_right(reader: Reader, right: str, cases: str) -> Count:
    size = reader.value(cases, read_size) or 0
    return Count(reader.value(right, lambda text: _within(read_count(text), size)) or 0, size)


def _within(hits: int, size: int) -> int:
    """The size is 0 while its own entry is at fault."""
    if size and hits > size:
        raise Unreadable(
            ngettext(
                "That is more than the %(num)s who was tested.",
                "That is more than the %(num)s who were tested.",
                size,
            )
        )
    return hits


def is_share(text: str) -> bool:
    return is_a_ratio(text) or bool(
        re.search(r"^0?[.,]\d|%|per ?cent|e-", in_english(cleaned(text)))
    )


def is_a_ratio(text: str) -> bool:
    """Whether it is typed as so many out of so many, in any language."""
    return bool(re.search(r"/|\bof\b", in_english(cleaned(text))))


def _read_positives(text: str, size: int) -> int:
    """A count, or a share that some count rounds to."""
    if not text:
        raise Unreadable(
            _("Type how many tested positive, such as 45, or their share, such as 30%%.")
        )
    if re.fullmatch(r"1[.,]0+", plain(text)):
        raise Unreadable(_("This could be one positive or all of them. Type 1, or 100%%."))
    if not is_share(text):
        try:
            return _within(read_count(text, "positives"), size)
        except Unreadable as cause:
            if re.fullmatch(r"\d+[.,]\d\d?", plain(text)):
                raise Unreadable(_("A count is a whole number. For a percent, add %%.")) from cause
            raise
    share, number = read_probability(text, "positives"), read(text, "positives")
    hits = nearest_whole(share * size)
    places = number.places if isinstance(number, Number) else None
    rounding = Fraction(0) if places is None else Fraction(1, 2) / Fraction(10) ** places
    if size and abs(Fraction(hits, size) - share) > rounding:
        if (share * size).denominator == 2:
            raise Unreadable(
                _(
                    "No whole number out of %(size)s gives this share. The nearest are %(lower)s "
                    "and %(higher)s. Check both numbers.",
                    size=thousands(size),
                    lower=thousands(hits - 1),
                    higher=thousands(hits),
                )
            )
        raise Unreadable(
            _(
                "No whole number out of %(size)s gives this share. The nearest is %(count)s. Check "
                "both numbers.",
                size=thousands(size),
                count=thousands(hits),
            )
        )
    return hits


def entries_of(survey: Survey) -> dict[str, str]:
    """The entries that are read as this survey."""
    (hits, size), (a, b) = survey.reports, survey.channel
    values: dict[str, object] = {"positives": hits, "n": size, "level": round(100 * survey.level)}
    if survey.counted:
        of_s, of_n = survey.counted
        counts = (*of_s, of_n.size - of_n.hits, of_n.size)
        values |= {"rates": COUNTED, **dict(zip(_SENSITIVITY + _SPECIFICITY, counts, strict=True))}
    else:
        values |= {
            "rates": KNOWN,
            "sensitivity": _exactly(a),
            "specificity": _exactly(1 - b),
            "method": method_id(survey.method),
        }
    return {name: str(value) for name, value in values.items()}


def _exactly(rate: Fraction) -> str:
    with using(ENGLISH):  # an address is the same in every language
        return str(rate) if is_long(rate) else Notation.PERCENTS.write(rate)

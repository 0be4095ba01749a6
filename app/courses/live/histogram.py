"""A class's answers as bars. Equal answers share a bar, which is labelled as they were written."""

from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from app.core.mixture import Keyword
from app.display.controls import SHORT_LABEL
from app.engine.grading import Verdict, grade
from app.engine.keywords import in_words
from app.engine.question import ChoiceQuestion, Question, TypedQuestion
from app.engine.record import VOTE
from app.i18n import N_
from app.parsing.answers import Reading
from app.parsing.numerals import Number, Unreadable

MOST_BARS, MOST_SPELLINGS = 6, 3
OTHERS = N_("other answers")


class Given(NamedTuple):
    """One student's answer."""

    typed: str
    verdict: str


class Bar(NamedTuple):
    label: str
    verdict: str
    counts: tuple[int, ...]  # one for each round

    @property
    def is_wordy(self) -> bool:
        return len(str(self.label)) > SHORT_LABEL


def histogram(
    question: Question | None, rounds: Sequence[Iterable[Given]], *, marked: bool = True
) -> list[Bar]:
    """Every answer is in one bar. Unless it is `marked`, nothing shows which answer is right."""
    counts = [Counter(each) for each in rounds]
    totals = sum(counts, Counter[Given]())

    def bar(label: str, members: Sequence[Given], verdict: str) -> Bar:
        sizes = tuple(sum(each[given] for given in members) for each in counts)
        return Bar(label, verdict if marked else VOTE, sizes)

    if isinstance(question, ChoiceQuestion):
        return [bar(*option) for option in _options(question, totals)]
    groups = sorted(
        _groups(question, totals), key=lambda group: -sum(map(totals.__getitem__, group))
    )
    shown = _to_show(groups, marked)
    bars = [bar(_label(question, group, totals), group, group[0].verdict) for group in shown]
    rest = [given for group in groups if group not in shown for given in group]
    return [*bars, bar(OTHERS, rest, "")] if rest else bars


def texts_of(answers: Iterable[Given]) -> list[Bar]:
    """Every different short text, the commonest first."""
    totals = Counter(answers)
    bars = (
        Bar(max(group, key=totals.__getitem__).typed, VOTE, (sum(totals[it] for it in group),))
        for group in _groups(None, totals)
    )
    return sorted(bars, key=lambda bar: -bar.counts[0])


def _options(
    question: ChoiceQuestion, totals: Counter[Given]
) -> Iterable[tuple[str, Sequence[Given], str]]:
    """Each option, chosen or not. In a lab, its verdict can depend on the student's settings."""
    is_judged = any(given.verdict != VOTE for given in totals)
    for option in question.options:
        chosen = sorted(given for given in totals if given.typed == option.value)
        yield from ((option.text, [given], given.verdict) for given in chosen)
        if not chosen:
            yield option.text, [], question.judge(option.value).verdict if is_judged else VOTE


def _to_show(groups: Sequence[Sequence[Given]], marked: bool) -> Sequence[Sequence[Given]]:
    """The commonest. A marked histogram always has a right answer, if anyone gave one."""
    if len(groups) <= MOST_BARS:
        return groups
    right = next((group for group in groups if group[0].verdict == Verdict.CORRECT), None)
    commonest = list(groups[: MOST_BARS - 1])
    return [*commonest[:-1], right] if marked and right and right not in commonest else commonest


def _label(question: TypedQuestion | None, group: Sequence[Given], totals: Counter[Given]) -> str:
    """A keyword is in the reader's language, whichever ones it was typed in."""
    if isinstance(reading := _reading(question, group[0].typed), Keyword):
        return in_words(reading)
    spellings: Counter[str] = Counter()
    for given in group:
        spellings[" ".join(given.typed.split())] += totals[given]
    written = sorted(spellings, key=lambda text: (-spellings[text], text))
    return " · ".join(written[:MOST_SPELLINGS]) + (
        "\N{NO-BREAK SPACE}…" if written[MOST_SPELLINGS:] else ""
    )


def _groups(question: TypedQuestion | None, answers: Iterable[Given]) -> list[list[Given]]:
    """A right answer and a wrong one never share a group."""
    by_verdict: dict[str, dict[Given, Reading | str]] = defaultdict(dict)
    for given in sorted(answers):
        by_verdict[given.verdict][given] = _reading(question, given.typed)
    groups: dict[Hashable, list[Given]] = defaultdict(list)
    for verdict, readings in by_verdict.items():
        numbers = {each for each in readings.values() if isinstance(each, Number)}
        stands_for = _values_meant(numbers, bool(question and question.in_percents))
        for given, reading in readings.items():
            meant = stands_for[reading] if isinstance(reading, Number) else reading
            groups[verdict, meant].append(given)
    return list(groups.values())


def _reading(question: TypedQuestion | None, typed: str) -> Reading | str:
    try:
        if question:
            return question.read(typed)
    except Unreadable:
        pass
    return " ".join(typed.casefold().split()).strip("¡").rstrip(".!。！")


def _values_meant(numbers: Iterable[Number], in_percents: bool) -> Mapping[Number, Fraction]:
    """A decimal stands for a more exact answer if it would be marked as a right rounding of it."""
    meant: dict[Number, Fraction] = {}
    exact: list[Fraction] = []
    for number in sorted(
        numbers, key=lambda it: (-(inf if it.places is None else it.places), it.value)
    ):
        place = bisect(exact, number.value)
        nearest = sorted(
            exact[max(place - 1, 0) : place + 1], key=lambda it: abs(it - number.value)
        )
        fits = (
            it for it in nearest if grade(number, it, in_percents=in_percents) is Verdict.CORRECT
        )
        if (value := next(fits, None)) is None:
            insort(exact, value := number.value)
        meant[number] = value
    return meant

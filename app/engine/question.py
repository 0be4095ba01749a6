"""Questions, and the checks that come of answering them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import Answer, Keyword
from app.engine.field import Field, Kind
from app.engine.grading import Verdict, grade, is_rounded_to_certainty
from app.engine.keywords import in_words
from app.engine.mistake import Mistake, WrongRule
from app.i18n import N_, Message, _, any_of, in_every_language, local_number, ngettext, sentences
from app.parsing.answers import (
    COUNT_OR_SHARE,
    PERCENT_ADVICE,
    Reading,
    only_meaning,
    percent_advice,
    range_error,
    read,
    require_number,
)
from app.parsing.numerals import Number, Unreadable
from app.parsing.phrases import has_letters, in_english

_MOST_NAMED = 3  # mistakes in one reply. More do not fit a phone, and the record keeps them all
_TWO_COUNTS = re.compile(r"\s*\d+\s*(/|of|out of)\s*\d+\s*")
ADD_THE_SIGN = N_("If you mean a percent, add the %% sign.")
NOT_A_TRY = N_("This does not count as a try.")
_ROUNDED_COUNTS = N_("These two counts are rounded. Work the share out from the rates instead.")
_POINT_FOR_THOUSANDS = N_("A point is read as a decimal mark. Leave it out if it marks thousands.")
_NEARLY_CERTAIN = N_("This is nearly, but not exactly, certain. Give more digits, or the fraction.")
_NEARLY_IMPOSSIBLE = N_(
    "This is nearly, but not exactly, certain not to happen. Give more digits, or the fraction."
)


@dataclass(frozen=True)
class Check:
    """The verdict on one answer. `answer` is what was read, the same for 1/4 and 0.25."""

    name: str
    verdict: Verdict
    message: str = ""
    answer: str = ""
    mistakes: tuple[Mistake, ...] = ()
    problem_id: str = ""
    other_problem: bool = False  # it answers a problem other than the one that was set
    is_vote: bool = False  # it is a prediction
    idea: str = ""  # its question's

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.NOT_NEEDED)

    @property
    def earns_credit(self) -> bool:
        return self.passed and not self.other_problem

    @property
    def is_attempt(self) -> bool:
        judged = self.verdict in (Verdict.CORRECT, Verdict.WRONG)
        return judged and bool(self.answer) and not self.is_vote


@dataclass(frozen=True, eq=False)
class TypedQuestion:
    """A question answered by typing. `why` explains the answer, and `hint` does not give it."""

    name: str
    prompt: str
    truth: Answer
    quantity: str = ""  # the label that may be typed before the answer, as in "t = 1/4"
    _: KW_ONLY
    hint: str = ""
    why: str = ""
    rules: Sequence[WrongRule] = ()
    probability: bool = True
    is_share: bool = False  # whether a percent suits it, though it may lie outside [0, 1]
    # Words that may follow a number, besides those of a prompt that is a Message. They must be a
    # Message too, or else an instructor's own.
    units: str = ""
    from_rounded_counts: Fraction | None = None  # what the counts in its picture give
    keywords: bool = False  # whether to offer the keywords as buttons
    echo: bool = True  # whether the feedback says how the answer was read
    write: Callable[[Answer], str] = str  # how it writes that
    in_percents: bool = False  # whether the problem is stated in percents
    places: int = 0  # how many decimal places it asks for, if it says. Final zeros may be left out
    problem_id: str = ""
    prediction: bool = False
    context: str = ""  # what must be said first, where it is asked away from its page
    idea: str = ""  # the Idea that it tests, if any

    @property
    def field(self) -> Field:
        return Field(self.name, Kind.ANSWER)

    @property
    def solution(self) -> str:
        if not isinstance(self.truth, Fraction) or self.truth.denominator <= 100:
            return with_reason(in_words(self.truth), self.why)
        decimals = (f"{float(self.truth):#.{digits}g}".rstrip(".") for digits in range(3, 17))
        if not (about := next((local_number(it) for it in decimals if float(it) != 1), "")):
            return with_reason(self.truth, self.why)
        both = _("%(fraction)s, or about %(decimal)s", fraction=self.truth, decimal=about)
        return with_reason(both, self.why)

    @cached_property
    def _words(self) -> str:
        """Text that was written for one reader is left out, so no verdict depends on a language."""
        shared = [each for each in (self.context, self.prompt) if isinstance(each, Message)]
        wordings = zip(*map(in_every_language, (*shared, self.units)), strict=True)
        return "\n".join(dict.fromkeys(map(" ".join, wordings)))

    def read(self, text: str) -> Reading:
        """Text with two meanings, such as 2,850, gets the one that is of the answer's size."""
        words = self._words if has_letters(text) else ""
        reading = read(text, self.quantity, words, probability=self.probability)
        if not isinstance(reading, Number) or not reading.other:
            return reading
        meanings = (reading, reading.other)
        truth = self.truth if isinstance(self.truth, Fraction) else 0
        if self.probability:
            return min(meanings, key=lambda each: abs(each.value - truth))
        of_its_size = (each for each in meanings if 1 / 10 <= abs(truth / each.value) <= 10)
        nearest = min(of_its_size, key=lambda each: abs(each.value - truth), default=None)
        return nearest or self._without_a_guide(reading)

    def _without_a_guide(self, number: Number) -> Number:
        return only_meaning(number)

    def judge(self, text: str) -> Check:
        try:
            reading = self.read(text)
        except Unreadable as cause:
            return Check(self.name, Verdict.UNREADABLE, str(cause))
        if reading is None:
            return Check(self.name, Verdict.EMPTY)
        value = reading.value if isinstance(reading, Number) else reading
        verdict = Verdict.WRONG if self._range_error(reading) else self._grade(reading, self.truth)
        mistakes = () if verdict is Verdict.CORRECT else self._mistakes(reading)
        is_wrong_number = verdict is Verdict.WRONG and isinstance(reading, Number)
        if is_wrong_number and (slip := self._slip(require_number(reading), mistakes)):
            return slip
        echo = self._echo(text, value)
        message = sentences(*self._feedback(reading, value, echo, verdict, mistakes))
        return Check(
            self.name, verdict, message, str(value), mistakes, self.problem_id, idea=self.idea
        )

    def text_of(self, text: str) -> str:
        return in_words(text.strip())

    def vote(self, text: str) -> Check:
        """A prediction whose outcome is not shown yet. Only an unusable guess gets a message."""
        try:
            reading = self.read(text)
        except Unreadable as cause:
            return Check(self.name, Verdict.UNREADABLE, str(cause))
        if isinstance(reading, Number) and (error := self._range_error(reading)):
            message = sentences(error, percent_advice(reading))
            return Check(self.name, Verdict.UNREADABLE, message)
        answer = str(reading.value if isinstance(reading, Number) else reading or "")
        return Check(self.name, Verdict.EMPTY, answer=answer, is_vote=bool(answer))

    def _slip(self, number: Number, mistakes: Sequence[Mistake]) -> Check | None:
        """A wrong number that the student probably did not mean. It is not an attempt."""
        if number.places is None and number.value == self.from_rounded_counts:
            return Check(self.name, Verdict.CLOSE, _ROUNDED_COUNTS)
        if (self.probability or self.is_share) and self._lacks_percent_sign(number, mistakes):
            if error := self._range_error(number):
                return Check(self.name, Verdict.WRONG, sentences(error, PERCENT_ADVICE, NOT_A_TRY))
            verdict = Verdict.WRONG if self.probability else Verdict.UNREADABLE
            return Check(self.name, verdict, sentences(ADD_THE_SIGN, NOT_A_TRY))
        if self.probability or self.is_share or not isinstance(self.truth, Fraction):
            return None
        if number.is_part and self.truth >= 1:
            return Check(self.name, Verdict.UNREADABLE, sentences(COUNT_OR_SHARE, NOT_A_TRY))
        if number.places == 3 and number.value >= 1:
            grouped = replace(number, value=1000 * number.value, places=0)
            if self._grade(grouped, self.truth) is Verdict.CORRECT:
                return Check(
                    self.name, Verdict.UNREADABLE, sentences(_POINT_FOR_THOUSANDS, NOT_A_TRY)
                )
        return None

    def _lacks_percent_sign(self, number: Number, mistakes: Sequence[Mistake]) -> bool:
        """Above 1 it need not be the right percent, so the message gives nothing away."""
        if number.places is None or number.is_percent:
            return False
        if self._grade(number.as_percent, self.truth) is Verdict.CORRECT:
            return True
        if not percent_advice(number) or not (self.probability or self.in_percents):
            return False
        is_near = self._grade(number.as_percent, self.truth) is Verdict.CLOSE
        return is_near or not mistakes or (self.in_percents and number.value.denominator == 1)

    def _grade(self, reading: Reading, answer: Answer) -> Verdict:
        as_asked = round(answer, self.places) if self.places and isinstance(answer, Fraction) else 0
        if as_asked and isinstance(reading, Number) and reading.value == as_asked:
            return Verdict.CORRECT
        verdict = grade(reading, answer, self.probability, in_percents=self.in_percents)
        is_in_tenths = self.in_percents and isinstance(reading, Number) and reading.places == 1
        if verdict is Verdict.WRONG and is_in_tenths and _is_nearest_percent(reading, answer):
            return Verdict.CLOSE  # 0.3 cannot be wrong where 30% is right
        return verdict

    def _range_error(self, reading: Reading) -> str:
        return range_error(reading) if self.probability and isinstance(reading, Number) else ""

    def _echo(self, text: str, value: Answer) -> str:
        """To be told that 95/495 was “read as” 19/99 looks like a misreading."""
        if not self.echo:
            return ""
        written = in_words(self.write(value))
        if text.strip() != written and _TWO_COUNTS.fullmatch(in_english(text)):
            return _("Your answer equals %(number)s.", number=written)
        # Translators: The answer is a number, or a keyword such as “not identified”.
        return _("We read it as %(answer)s.", answer=written)

    def _feedback(
        self,
        reading: Reading,
        value: Answer,
        echo: str,
        verdict: Verdict,
        mistakes: Sequence[Mistake],
    ) -> list[str]:
        if verdict is Verdict.CORRECT and value != self.truth:
            return [
                _("It is a rounding of the exact answer, %(number)s.", number=self.truth),
                self.why,
            ]
        if verdict is Verdict.CORRECT:
            return [echo, self.why]
        if verdict is Verdict.CLOSE:
            advice = _("Round to more digits, or give the exact fraction.")
            if self.in_percents and not require_number(reading).is_percent:
                advice = _("Type it as a percent, or round to more digits.")
            return [echo, advice, _explain(mistakes)]
        if isinstance(reading, Number) and (error := self._range_error(reading)):
            return [echo, error, _explain(mistakes)]
        if self.probability and is_rounded_to_certainty(reading, self.truth):
            return [echo, _NEARLY_CERTAIN if value else _NEARLY_IMPOSSIBLE]
        return [echo, _explain(mistakes) or self.hint]

    def _mistakes(self, reading: Reading) -> tuple[Mistake, ...]:
        found = [rule.mistake for rule in self._wrong_rules if self._follows(reading, rule)]
        return tuple(dict.fromkeys(found))

    @cached_property
    def _wrong_rules(self) -> Sequence[WrongRule]:
        """With these numbers, some rules happen to give the right answer."""
        return [rule for rule in self.rules if rule.gives != self.truth]

    def _follows(self, reading: Reading, rule: WrongRule) -> bool:
        if rule.gives is None:
            return not isinstance(reading, Keyword | None) and 0 <= reading.value <= 1
        return self._grade(reading, rule.gives) is not Verdict.WRONG


class Option(NamedTuple):
    value: str
    text: str
    feedback: str = ""
    mistake: Mistake | None = None


@dataclass(frozen=True)
class ChoiceQuestion:
    """A question answered by picking one option."""

    name: str
    prompt: str
    truth: str
    options: Sequence[Option]
    _: KW_ONLY
    also_right: Sequence[str] = ()  # the values of options that are just as good
    hint: str = ""
    why: str = ""
    problem_id: str = ""
    prediction: bool = False
    context: str = ""  # what must be said first, where it is asked away from its page
    idea: str = ""  # the Idea that it tests, if any

    @property
    def field(self) -> Field:
        return Field(self.name, Kind.ANSWER, options=("", *(each.value for each in self.options)))

    @property
    def solution(self) -> str:
        return with_reason(any_of(map(self.text_of, (self.truth, *self.also_right))), self.why)

    def text_of(self, value: str) -> str:
        return next((option.text for option in self.options if option.value == value), "")

    def vote(self, value: str) -> Check:
        """A prediction whose outcome is not shown yet. It is recorded all the same."""
        return Check(self.name, Verdict.EMPTY, answer=value, is_vote=bool(value))

    def judge(self, value: str) -> Check:
        option = next((option for option in self.options if option.value == value), None)
        if option is None:
            return Check(self.name, Verdict.EMPTY)
        if value == self.truth or value in self.also_right:
            return Check(
                self.name, Verdict.CORRECT, self.why, value, (), self.problem_id, idea=self.idea
            )
        mistakes = (option.mistake,) if option.mistake else ()
        message = option.feedback or _explain(mistakes) or self.hint
        return Check(
            self.name, Verdict.WRONG, message, value, mistakes, self.problem_id, idea=self.idea
        )


Question = TypedQuestion | ChoiceQuestion


def with_reason(answer: object, why: str) -> str:
    """The answer as a sentence, and then its reason. An option may be a sentence already."""
    if not (text := str(answer)).endswith(tuple(".!?。！？")):
        # Translators: An answer, such as 1/4, with the full stop that ends a sentence.
        text = _("%(answer)s.", answer=text)
    return sentences(text, why)


def _is_nearest_percent(reading: Reading, answer: Answer) -> bool:
    value = require_number(reading).value
    return isinstance(answer, Fraction) and 0 < value < 1 and 200 * abs(value - answer) <= 1


def _explain(mistakes: Sequence[Mistake]) -> str:
    """Advise on the first rule that gives the student's answer, and then name any others."""
    if not mistakes:
        return ""
    first, *others = mistakes[:_MOST_NAMED]
    also = (
        ngettext("Another possible cause:", "Other possible causes:", len(others)) if others else ""
    )
    return sentences(first.looks_like, first.advice, also, *(it.looks_like for it in others))


def without_false_credit(check: Check) -> Check:
    """A right answer to a problem other than the one that was set is not shown in green."""
    if check.passed and check.other_problem:
        return replace(check, verdict=Verdict.OTHER_PROBLEM, message="")
    return check

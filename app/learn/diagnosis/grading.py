"""How a forward problem's answers are judged. Each builds on the one before it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from app.core.mixture import Keyword
from app.display.numbers import roughly
from app.engine.grading import Verdict
from app.engine.keywords import in_words
from app.engine.question import ADD_THE_SIGN, NOT_A_TRY, Check, TypedQuestion, with_reason
from app.i18n import _, sentences
from app.learn.diagnosis.case import as_chance
from app.parsing.answers import Reading, ratio_as_fraction
from app.parsing.keywords import is_infinite
from app.parsing.numerals import Number

# An earlier answer that was rounded to two digits can be this far out, relative to its size.
_CARRIED_ERROR = Fraction(1, 20)


@dataclass(frozen=True, eq=False)
class ForwardQuestion(TypedQuestion):
    @property
    def written_truth(self) -> str:
        return as_chance(self.truth)

    @property
    def solution(self) -> str:
        return with_reason(self.written_truth, self.why)

    def judge(self, text: str) -> Check:
        check = super().judge(text)
        if check.passed:
            return replace(check, message=self.why)  # it has the exact value, in counts
        if check.verdict is Verdict.WRONG and not check.answer:  # a percent without its sign
            return Check(self.name, Verdict.UNREADABLE, sentences(ADD_THE_SIGN, NOT_A_TRY))
        if not check.answer or not isinstance(number := self.read(text), Number):
            return check
        if not isinstance(self.truth, Fraction) or not self._is_near(number.value, self.truth):
            return check
        if number.is_rounding_of(self.truth):
            advice = _("Give more digits, or the exact fraction.")
            return (
                check if check.verdict is Verdict.CLOSE else Check(self.name, Verdict.CLOSE, advice)
            )
        advice = _("If you used a rounded number on the way, keep more of its digits.")
        return check if check.mistakes else Check(self.name, Verdict.CLOSE, advice)

    def _is_near(self, value: Fraction, truth: Fraction) -> bool:
        size = min(truth, 1 - truth) if self.probability else truth
        return abs(value - truth) <= _CARRIED_ERROR * size


@dataclass(frozen=True, eq=False)
class RatioQuestion(ForwardQuestion):
    @property
    def written_truth(self) -> str:
        return roughly(self.truth) if isinstance(self.truth, Fraction) else in_words(self.truth)

    def read(self, text: str) -> Reading:
        if is_infinite(text):
            return Keyword.INFINITE
        return super().read(ratio_as_fraction(text))

    def judge(self, text: str) -> Check:
        check = super().judge(text)
        if self.truth is Keyword.INFINITE and check.answer == Keyword.UNDEFINED:
            advice = _(
                "We keep that word for 0 divided by 0. Type “infinite” if only the divisor is 0."
            )
            return Check(self.name, Verdict.CLOSE, advice)
        return check

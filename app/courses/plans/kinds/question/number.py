"""An instructor's question whose answer is a number."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from app.core.mixture import Answer
from app.display.numbers import Notation
from app.engine.grading import Verdict
from app.engine.mistake import Mistake
from app.engine.question import ADD_THE_SIGN, NOT_A_TRY, Check, TypedQuestion
from app.i18n import N_, _, language, lazy, sentences
from app.parsing.answers import Reading, only_meaning, percent_advice, read, require_number
from app.parsing.characters import in_ascii_digits, plain
from app.parsing.numerals import POINT_FOR_THOUSANDS, Number, Unreadable, either_mark
from app.parsing.units import without_currency

_DROP_THE_SIGN = lazy(sentences, N_("Type this number without the %% sign."), NOT_A_TRY)


def _as_in_prompt(number: Number, prompt: str) -> Number:
    """In a question about 10,000 people, the comma of 8,910 is for thousands too."""
    writes_thousands = re.search(r"\d,000\b", prompt)
    if writes_thousands and number.other and number.places is not None:
        return number.other
    return only_meaning(number)


def read_own_number(text: str, prompt: str) -> Fraction:
    """The right answer or the tolerance, as it is typed in the editor. Raises Unreadable."""
    return _as_in_prompt(require_number(read(text, "", prompt, probability=False)), prompt).value


def thousands_point_error(text: str, prompt: str) -> str:
    """For the editor alone. A question that was saved with such a number keeps its meaning."""
    is_habit = language.get().decimal_mark == "," or re.search(r"\d\.000\b", prompt)
    found = re.search(rf"(?<![\d.,]){POINT_FOR_THOUSANDS.pattern}(?!\d)", plain(text))
    return either_mark(found[0]) if is_habit and found else ""


def stored_number(text: str, prompt: str) -> Fraction:
    return read_own_number(in_ascii_digits(text or "0"), prompt)


@dataclass(frozen=True, kw_only=True)
class _NumberQuestion(TypedQuestion):
    written: str  # the right answer, as the instructor typed it
    tolerance: Fraction

    @property
    def solution(self) -> str:
        return sentences(_("%(answer)s.", answer=self.written), self.why)

    def _without_a_guide(self, number: Number) -> Number:
        return _as_in_prompt(number, self.prompt)

    def _grade(self, reading: Reading, answer: Answer) -> Verdict:
        if self.tolerance and isinstance(reading, Number) and isinstance(answer, Fraction):
            is_near = abs(reading.value - answer) <= self.tolerance
            return Verdict.CORRECT if is_near else Verdict.WRONG
        return super()._grade(reading, answer)

    def _slip(self, number: Number, mistakes: Sequence[Mistake]) -> Check | None:
        """To “How many percent?”, the instructor may have answered 20 and the student 20%."""
        if number.is_percent and number.places is not None and not self.in_percents:
            bare = replace(number, value=100 * number.value, places=number.places - 2)
            if self._grade(bare, self.truth) is Verdict.CORRECT:
                return Check(self.name, Verdict.UNREADABLE, _DROP_THE_SIGN)
        return super()._slip(number, mistakes)

    def vote(self, text: str) -> Check:
        """Where the answer is a percent, 99.4 is much more likely to mean 99.4% than 9,940%."""
        with suppress(Unreadable):
            number = require_number(self.read(text))
            lacks_sign = self.in_percents and percent_advice(number)
            if lacks_sign and self._grade(number, self.truth) is Verdict.WRONG:
                return Check(self.name, Verdict.UNREADABLE, ADD_THE_SIGN)
        return super().vote(text)

    def judge(self, text: str) -> Check:
        check = super().judge(text)
        if check.verdict is Verdict.CORRECT:
            answer = N_("The answer is %(answer)s.", answer=self.written)
            return replace(check, message=lazy(sentences, answer, self.why))
        return check


def number_question(name: str, prompt: str, right: str, tolerance: str, why: str) -> TypedQuestion:
    """With no right answer, it is a poll."""
    in_percents, truth = "%" in right, stored_number(right, prompt)
    notation = Notation.FRACTIONS if "/" in right else Notation.DECIMALS
    return _NumberQuestion(
        name,
        prompt,
        truth,
        why=why,
        units=prompt,
        probability=False,
        is_share=in_percents or (0 < truth < 1 and without_currency(right) == right),
        write=(Notation.PERCENTS if in_percents else notation).write,
        in_percents=in_percents,
        prediction=not right,
        written=right,
        tolerance=stored_number(tolerance, prompt),
    )

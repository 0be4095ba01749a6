"""Questions, and the checks that come of answering them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import Answer, Keyword
from app.engine.grading import Verdict, grade
from app.parsing.answers import Reading, out_of_range, read
from app.parsing.numerals import Number, Unreadable


class Mistake(NamedTuple):
    """A known wrong rule. `name` is stored with attempts and counted for the instructor."""

    name: str
    looks_like: str
    advice: str
    # The table cells in the numerator and the denominator of the mistaken number.
    top: str = ""
    bottom: str = ""


class WrongRule(NamedTuple):
    """The answer a mistake gives here. None stands for any probability."""

    mistake: Mistake
    gives: Answer | None


@dataclass(frozen=True)
class Check:
    """The verdict on one answer. `answer` is what was read, the same for 1/4 and 0.25."""

    name: str
    verdict: Verdict
    message: str = ""
    answer: str = ""
    mistakes: tuple[Mistake, ...] = ()
    problem: str = ""

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.CORRECT, Verdict.NOT_NEEDED)

    @property
    def is_attempt(self) -> bool:
        return bool(self.answer) and self.verdict in (Verdict.CORRECT, Verdict.WRONG)


@dataclass(frozen=True)
class Typed:
    """A question answered by typing. `why` explains the answer, and `hint` does not give it."""

    name: str
    prompt: str
    truth: Answer
    quantity: str = ""
    hint: str = ""
    why: str = ""
    rules: Sequence[WrongRule] = ()
    probability: bool = True
    keywords: bool = False  # whether to offer the keywords as buttons
    problem: str = ""

    @property
    def solution(self) -> str:
        if isinstance(self.truth, Fraction) and self.truth.denominator > 100:
            return f"{self.truth}, or about {float(self.truth):#.3g}. {self.why}"
        return f"{self.truth}. {self.why}"

    def judge(self, text: str) -> Check:
        try:
            reading = read(text, self.quantity)
        except Unreadable as cause:
            return Check(self.name, Verdict.UNREADABLE, str(cause))
        if reading is None:
            return Check(self.name, Verdict.EMPTY)
        value = reading.value if isinstance(reading, Number) else reading
        impossible = self.probability and isinstance(value, Fraction) and not 0 <= value <= 1
        verdict = Verdict.WRONG if impossible else grade(reading, self.truth)
        mistakes = () if verdict is Verdict.CORRECT else self._mistakes(reading)
        words = [f"Read as {value}."]
        if verdict is Verdict.CORRECT:
            if value != self.truth:
                words = [f"Read as a rounding of the exact answer, {self.truth}."]
            words.append(self.why)
        elif verdict is Verdict.CLOSE:
            words += ["Give more digits, rounded, or the exact fraction.", explain(mistakes)]
        elif impossible and isinstance(value, Fraction):
            words += [out_of_range(value), explain(mistakes)]
        else:
            words.append(explain(mistakes) or self.hint)
        message = " ".join(filter(None, words))
        return Check(self.name, verdict, message, str(value), mistakes, self.problem)

    def _mistakes(self, reading: Reading) -> tuple[Mistake, ...]:
        found = (rule.mistake for rule in self.rules if self._follows(reading, rule.gives))
        return tuple(dict.fromkeys(found))

    def _follows(self, reading: Reading, gives: Answer | None) -> bool:
        if gives is None:
            return not isinstance(reading, Keyword | None) and 0 <= reading.value <= 1
        return gives != self.truth and grade(reading, gives) is not Verdict.WRONG


def explain(mistakes: Sequence[Mistake]) -> str:
    """Name every rule that gives the student's answer, as a possibility, and advise on one."""
    if not mistakes:
        return ""
    guesses = ", or ".join(mistake.looks_like for mistake in mistakes)
    return f"This may be {guesses}. {mistakes[0].advice}"


class Option(NamedTuple):
    value: str
    text: str
    feedback: str = ""
    mistake: Mistake | None = None


@dataclass(frozen=True)
class Choice:
    """A question answered by picking one option."""

    name: str
    prompt: str
    truth: str
    options: Sequence[Option]
    hint: str = ""
    why: str = ""
    problem: str = ""

    @property
    def solution(self) -> str:
        text = next(option.text for option in self.options if option.value == self.truth)
        return f"{text.rstrip('.')}. {self.why}"

    def judge(self, value: str) -> Check:
        option = next((option for option in self.options if option.value == value), None)
        if option is None:
            return Check(self.name, Verdict.EMPTY)
        if value == self.truth:
            return Check(self.name, Verdict.CORRECT, self.why, value, problem=self.problem)
        mistakes = (option.mistake,) if option.mistake else ()
        message = option.feedback or explain(mistakes) or self.hint
        return Check(self.name, Verdict.WRONG, message, value, mistakes, self.problem)


Question = Typed | Choice

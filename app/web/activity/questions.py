"""Questions and their verdicts, as a page shows them."""

from dataclasses import dataclass
from typing import NamedTuple

from app.display.controls import Choices, Input
from app.engine.grading import Verdict
from app.engine.question import Check, ChoiceQuestion, Question, TypedQuestion
from app.engine.record import VOTE
from app.i18n import Np_

VERDICT_WORDS = {
    Verdict.CORRECT: Np_("verdict", "correct"),
    Verdict.WRONG: Np_("verdict", "not correct"),
    # Translators: Nearly right.
    Verdict.CLOSE: Np_("verdict", "close"),
    Verdict.UNREADABLE: Np_("verdict", "this cannot be read"),
    Verdict.EMPTY: Np_("verdict", "not answered"),
    Verdict.NOT_NEEDED: Np_("verdict", "not needed"),
    Verdict.OTHER_PROBLEM: Np_("verdict", "right for these numbers, but they are not this step's"),
    Verdict.UNFINISHED: Np_("verdict", "not judged yet"),
    VOTE: Np_("a prediction, which is neither right nor wrong", "vote"),
}
VERDICT_SENTENCES = {
    Verdict.CORRECT: Np_("verdict", "Correct."),
    Verdict.WRONG: Np_("verdict", "Not correct."),
    # Translators: Nearly right.
    Verdict.CLOSE: Np_("verdict", "Close."),
    Verdict.UNREADABLE: Np_("verdict", "This cannot be read."),
    Verdict.NOT_NEEDED: Np_("verdict", "Not needed."),
    Verdict.OTHER_PROBLEM: Np_("verdict", "Right for these numbers, but they are not this step's."),
    Verdict.UNFINISHED: Np_("verdict", "Not judged yet."),
}


def answer_input(text: str, check: Check) -> Input:
    error = check.message if check.verdict is Verdict.UNREADABLE else ""
    return Input(check.name, text, error)


@dataclass(frozen=True)
class QuestionView:
    question: Question
    text: str
    check: Check

    @property
    def name(self) -> str:
        return self.question.name

    @property
    def prompt(self) -> str:
        return self.question.prompt

    @property
    def choices(self) -> Choices | None:
        """None for a question that is answered by typing."""
        if not isinstance(self.question, ChoiceQuestion):
            return None
        options = tuple((option.value, option.text) for option in self.question.options)
        return Choices(self.name, options, self.text)

    @property
    def input(self) -> Input:
        return answer_input(self.text, self.check)

    @property
    def offers_keywords(self) -> bool:
        return isinstance(self.question, TypedQuestion) and self.question.keywords


class AnswerView(NamedTuple):
    """One answer's control and verdict. It holds only values, so its markup can be cached."""

    check: Check
    prompt: str
    text: str
    options: tuple[tuple[str, str], ...] = ()  # none for an answer that is typed
    # The rest is for the one answer that the beat on screen asks for.
    is_asked: bool = False
    keywords: bool = False
    check_edit: str = ""
    is_done: bool = False

    @property
    def choices(self) -> Choices:
        return Choices(self.check.name, self.options, self.text)

    @property
    def input(self) -> Input:
        return answer_input(self.text, self.check)

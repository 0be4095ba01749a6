"""One page's work, as the summary lists it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from app.engine.grading import Verdict
from app.engine.pacing import Pacing
from app.engine.prediction import Prediction
from app.engine.question import ChoiceQuestion, Question, without_false_credit
from app.engine.record import Entry
from app.engine.shown import shown_record, shown_snapshot
from app.engine.workspace import Workspace
from app.i18n import _

Wording = Callable[[Question, str], str]


class Line(NamedTuple):
    """Something that was asked, and what the student gave. Only an answer has a verdict."""

    label: str
    text: str
    verdict: Verdict | None = None


def as_chosen(question: Question, answer: str) -> str:
    return question.text_of(answer) if isinstance(question, ChoiceQuestion) else answer


def prediction_line(question: Question, chosen: str) -> Line:
    text = _("You predicted: %(prediction)s", prediction=as_chosen(question, chosen))
    return Line(question.prompt, text if chosen else _("No prediction"))


class PageWork:
    """A finished page shows what earned its credit, even if it has been changed since."""

    def __init__(self, work: Workspace, entries: Sequence[Entry], pacing: Pacing) -> None:
        self.record, self.snapshot = shown_record(work, pacing), shown_snapshot(work, pacing)
        self.state = self.snapshot.state
        self.entries = entries  # on every page

    def recorded(self, question: str) -> list[Entry]:
        key = (self.snapshot.activity.id, question, False)
        return [it for it in self.entries if (it.activity, it.question, it.other_problem) == key]

    def lines(self, questions: Sequence[Question], wording: Wording = as_chosen) -> Iterator[Line]:
        """The predictions come first."""
        for each in (it for it in questions if it.prediction):
            yield prediction_line(each, Prediction(each).made(self.state))
        yield from (self._answer(it, wording) for it in questions if not it.prediction)

    def _answer(self, question: Question, wording: Wording) -> Line:
        check = without_false_credit(self.snapshot.checks[question.name])
        text, verdict = self.state.text[question.name], check.verdict
        if self.record.credited and not check.passed:
            recorded = self.recorded(question.name)
            right = (each.typed for each in recorded if each.verdict == Verdict.CORRECT)
            text, verdict = next(right, str(question.truth)), Verdict.CORRECT
        return Line(question.prompt, wording(question, text) or _("No answer yet"), verdict)

"""The sheet that gathers a student's work on every page of a sequence."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import Keyword
from app.engine.grading import Verdict
from app.engine.pacing import Pacing
from app.engine.prediction import Prediction
from app.engine.question import ChoiceQuestion, Question
from app.engine.record import Entry, Record
from app.engine.shown import shown_record, shown_snapshot
from app.engine.workspace import Workspace
from app.labs.common.lab import Lab
from app.views.render.pictures.tickets import in_markers
from app.views.render.sheets.board import without_false_credit
from app.views.render.sheets.sheet import Sheet, SheetContext
from app.workshop.audit import questions
from app.workshop.authored.question import ANSWER, QuestionPage
from app.workshop.board import BoardActivity
from app.workshop.fields import CLASS, CLASS_OPTIONS
from app.workshop.guide.conclusion import CONCLUSION_PARTS, Conclusion
from app.workshop.guide.opening import GUESS, guess_in_time
from app.workshop.guide.steps import BlindStep
from app.workshop.guide.witnesses import OWN_WITNESS, kept_witnesses, mixed


class Line(NamedTuple):
    """Something that was asked, and what the student gave. Only an answer has a verdict."""

    label: str
    text: str
    verdict: Verdict | None = None


class Section(NamedTuple):
    """One page's work."""

    name: str
    title: str
    status: str
    problem: str
    lines: Sequence[Line]
    takeaway: str


def _status(record: Record, pacing: Pacing) -> str:
    if pacing.hides_verdicts:
        return "saved"
    if record.revealed:
        return "solution revealed"
    return "done" if record.credited else "in progress"


def _wording(question: Question, answer: str) -> str:
    if question.name == CLASS.name and answer:
        return f"{dict(CLASS_OPTIONS)[Keyword(answer)]} ({answer})"
    return question.text_of(answer) if isinstance(question, ChoiceQuestion) else answer


class _PageWork:
    """A finished page shows what earned its credit, even if it has been changed since."""

    def __init__(self, work: Workspace, entries: Sequence[Entry], pacing: Pacing) -> None:
        self.activity, self.record = work.activity, shown_record(work, pacing)
        self.snapshot = shown_snapshot(work, pacing)
        self._entries = entries

    def lines(self) -> Iterator[Line]:
        activity, state = self.activity, self.snapshot.state
        if isinstance(activity, Conclusion):
            for part in CONCLUSION_PARTS:
                yield Line(part.question, state[part.field] or "Not written yet.")
        if isinstance(activity, QuestionPage) and not activity.own.has_right_answer:
            yield Line("Your answer", activity.wording(state.text) or "No answer yet")
            return
        if isinstance(activity, Lab):
            for task in self.snapshot.tasks:
                done = task.done or self.record.credited
                yield Line(task.text, *(("done", Verdict.CORRECT) if done else ("to do", None)))
        yield from (self._vote(each) for each in activity.fixed_questions if each.prediction)
        if isinstance(activity, BlindStep):
            yield Line("The witnesses that you kept", self._witnesses())
        asked = questions(activity.story) if isinstance(activity, BoardActivity) else ()
        for question in (*asked, *activity.fixed_questions):
            if not question.prediction:
                yield self._answer(question)

    def _recorded(self, name: str) -> list[Entry]:
        key = (self.activity.id, name, False)
        return [
            each
            for each in self._entries
            if (each.activity, each.question, each.other_problem) == key
        ]

    def _vote(self, question: Question) -> Line:
        state = self.snapshot.state
        if question is GUESS:
            chosen = guess_in_time(state[GUESS.field], self._entries)
        else:
            chosen = Prediction(question).made(state)
        text = f"You predicted: {_wording(question, chosen)}" if chosen else "No prediction"
        return Line(question.prompt, text)

    def _witnesses(self) -> str:
        kept = set(kept_witnesses(self.snapshot.state))
        if self.record.credited:
            kept |= {Fraction(0), Fraction(1)}
            if not mixed(list(kept)):
                kept |= {Fraction(each.answer) for each in self._recorded(OWN_WITNESS)}
        counts = ", ".join(map(in_markers, sorted(kept)))
        return f"{counts} scratched markers" if kept else "None yet"

    def _answer(self, question: Question) -> Line:
        check = without_false_credit(self.snapshot.checks[question.name])
        text, verdict = self.snapshot.state.text[question.name], check.verdict
        if self.record.credited and not check.passed:
            right = (
                each.typed
                for each in self._recorded(question.name)
                if each.verdict == Verdict.CORRECT
            )
            text, verdict = next(right, str(question.truth)), Verdict.CORRECT
        label = "Your answer" if isinstance(self.activity, QuestionPage) else question.prompt
        return Line(label, _wording(question, text) or "No answer yet", verdict)


class SummarySheet(Sheet[None]):
    whole_template = "guide/summary.html"
    is_alike_for_all = False
    reset_label = ""

    def __init__(
        self,
        context: SheetContext,
        work: Mapping[str, Workspace],
        entries: Sequence[Entry],
        votes: Mapping[str, str],  # by page
    ) -> None:
        super().__init__(context)
        self.sections: list[Section] = []
        self.not_started: list[str] = []
        for name, each in work.items():
            page, votes_cast = each.activity, []
            if isinstance(page, QuestionPage) and page.id in votes:
                # It has no verdict, because the answer may not have been revealed.
                votes_cast = [Line("Your last vote", page.wording({ANSWER: votes[page.id]}))]
            if each.revision:
                self.sections.append(self._section(name, each, entries, votes_cast))
            elif votes_cast:
                self.sections.append(Section(name, page.title, "done", "", votes_cast, ""))
            else:
                self.not_started.append(name)

    def _section(
        self, name: str, work: Workspace, entries: Sequence[Entry], votes: Sequence[Line]
    ) -> Section:
        pacing, activity = self.context.pacing, work.activity
        shown = _PageWork(work, entries, pacing)
        earned = shown.record.credited or (shown.record.revealed and pacing.solutions_allowed)
        return Section(
            name,
            activity.title,
            "done" if votes else _status(shown.record, pacing),
            activity.story.text if isinstance(activity, BoardActivity) else "",
            [*shown.lines(), *votes],
            activity.takeaway if earned else "",
        )

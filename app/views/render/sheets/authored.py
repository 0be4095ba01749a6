"""The sheets of an instructor's own scenario and own question."""

from app.classes.questions import told
from app.engine.grading import Verdict
from app.views.render.questions import QuestionView
from app.views.render.sheets.exercise import ExerciseSheet
from app.views.render.sheets.sheet import Sheet
from app.workshop.authored.question import ANSWER, MAX_WRITTEN, QuestionPage
from app.workshop.authored.scenario import ScenarioPage


class ScenarioSheet(ExerciseSheet):
    activity: ScenarioPage

    @property
    def lead(self) -> str:
        return told(self.activity)

    @property
    def check_edit(self) -> str:
        """The guess is a vote, so there is nothing to check."""
        return "" if self.beat_view.beat.answer in self.questions else super().check_edit

    @property
    def takeaway(self) -> str:
        return self.activity.takeaway if self.snapshot.complete else ""

    @property
    def solutions(self) -> list[tuple[str, str]]:
        return []


class QuestionSheet(Sheet[None]):
    whole_template = "class/question.html"
    reset_label = ""
    max_text = MAX_WRITTEN
    activity: QuestionPage

    @property
    def question(self) -> QuestionView | None:
        return self.questions.get(ANSWER)

    @property
    def text(self) -> str:
        return self.snapshot.state.text[ANSWER]

    @property
    def offers_solution(self) -> bool:
        """Only after a wrong answer, so that nobody reads it by accident before a vote."""
        return bool(self.record.wrong) and not self.is_finished

    @property
    def tone(self) -> str:
        verdict = self.question.check.verdict if self.question else Verdict.EMPTY
        return "done" if verdict is Verdict.CORRECT else verdict

    @property
    def saved_note(self) -> str:
        """For a question that has no right answer."""
        if self.activity.own.has_right_answer or not self.snapshot.complete:
            return ""
        return f"Your answer is saved. {self.activity.own.explanation}".strip()

"""The editor and the sheet of an instructor's own question."""

from typing import ClassVar

from app.courses.plans.kinds.question import rules as question
from app.courses.plans.kinds.question.number import thousands_point_error
from app.courses.plans.kinds.question.rules import ANSWER, OwnQuestion, QuestionPage
from app.courses.plans.views.editor import Editor
from app.engine.entries import Entries, Invalid
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.i18n import N_, _, sentences
from app.learn.teachable import MAX_WRITTEN, RoomQuestion
from app.web.activity.questions import QuestionView
from app.web.activity.sheet import Sheet, shows


class QuestionEditor(Editor[OwnQuestion]):
    template = "courses/plans/kinds/question/editor.html"
    preview_template = "courses/plans/kinds/question/_preview.html"
    labels: ClassVar = {
        "kind": N_("Students answer with"),
        "prompt": N_("Question"),
        "options": N_("Choices"),
        **{
            name: N_("Choice %(letter)s", letter=letter)
            for letter, name in question.OPTION_ENTRIES.items()
        },
        "right_option": N_("Right choice"),
        "right_number": N_("Right answer"),
        "tolerance": N_("Accept answers within"),
        "explanation": N_("Explanation"),
        "idea": N_("The idea that it tests"),
    }
    kinds, option_entries = question.KINDS, question.OPTION_ENTRIES
    max_prompt, max_explanation = question.MAX_PROMPT, question.MAX_EXPLANATION
    entry_names, ideas = question.ENTRY_NAMES, Idea
    groups = (("kind", "right_option", "right_number", "tolerance", *option_entries.values()),)

    @staticmethod
    def read(entries: Entries) -> OwnQuestion:
        own = OwnQuestion.read(entries)
        numbers = {"right_number": own.right_number, "tolerance": own.tolerance}
        found = {name: thousands_point_error(text, own.prompt) for name, text in numbers.items()}
        if errors := {name: error for name, error in found.items() if error}:
            raise Invalid(errors)
        return own

    @staticmethod
    def starting_entries(example: str) -> Entries:
        return {"kind": question.CHOICE}

    @property
    def asked(self) -> RoomQuestion:
        assert self.content
        return QuestionPage("preview", self.content).room_questions[question.ANSWER]


@shows(QuestionPage)
class QuestionSheet(Sheet[None]):
    whole_template = "courses/plans/kinds/question/sheet.html"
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
        return sentences(_("Your answer is saved."), self.activity.own.explanation)

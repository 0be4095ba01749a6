"""Choose an activity's sheet, and fetch what it shows beyond its own workspace."""

from collections.abc import Mapping

from flask import url_for

from app.classes.plans.pages import PRACTICE
from app.engine.activity import AnyActivity
from app.engine.workspace import Workspace
from app.labs.common.lab import Lab
from app.store import practice, workspaces
from app.store.workspaces import Learner
from app.views.http.context import db, jobs
from app.views.page_sequence import PageSequence
from app.views.render.sheets.authored import QuestionSheet, ScenarioSheet
from app.views.render.sheets.board import FreeBoardSheet
from app.views.render.sheets.exercise import (
    ClassPracticeSheet,
    ExampleSheet,
    ExerciseSheet,
    PracticeSheet,
)
from app.views.render.sheets.guide import ConclusionSheet, OpeningSheet, WrapUpSheet
from app.views.render.sheets.lab import LabSheet
from app.views.render.sheets.lesson import LessonSectionSheet, LessonSheet, ShiftLessonSheet
from app.views.render.sheets.sheet import AnySheet, SheetContext
from app.views.render.sheets.steps import BlindSheet, ReversedSheet, StepSheet, WorkedSheet
from app.views.render.sheets.summary import SummarySheet
from app.workshop import guide
from app.workshop.authored.question import QuestionPage
from app.workshop.authored.scenario import ScenarioPage
from app.workshop.board import FreeBoard
from app.workshop.examples import Example
from app.workshop.exercise import Exercise
from app.workshop.guide import conclusion, opening, steps, wrap_up
from app.workshop.lesson import Lesson, LessonSection, ShiftLessonPage
from app.workshop.practice import PracticeProblem

_SHEETS: Mapping[type[AnyActivity], type[AnySheet]] = {
    FreeBoard: FreeBoardSheet,
    Exercise: ExerciseSheet,
    Lesson: LessonSheet,
    LessonSection: LessonSectionSheet,
    ShiftLessonPage: ShiftLessonSheet,
    ScenarioPage: ScenarioSheet,
    QuestionPage: QuestionSheet,
    Example: ExampleSheet,
    opening.Opening: OpeningSheet,
    steps.ReversedStep: ReversedSheet,
    steps.BlindStep: BlindSheet,
    steps.NoSolutionStep: StepSheet,
    steps.SilentStep: StepSheet,
    wrap_up.WrapUp: WrapUpSheet,
    conclusion.Conclusion: ConclusionSheet,
}


def _opening_guess(learner: Learner) -> str:
    current = workspaces.load(db(), learner, guide.OPENING).snapshot.state[opening.GUESS.field]
    return current and opening.guess_in_time(current, workspaces.entries(db(), learner))


def _work_to_list(sequence: PageSequence) -> dict[str, Workspace]:
    """By the page's name."""
    return {
        name: workspaces.load(db(), sequence.learner, page)
        for id, name in sequence.names.items()
        if id != PRACTICE and (page := sequence.activity(id)).takes_answers
    }


def make_sheet(context: SheetContext, learner: Learner, sequence: PageSequence | None) -> AnySheet:
    match activity := context.workspace.activity:
        case Lab():
            return LabSheet(context, jobs())
        case PracticeProblem() if sequence:
            solved = practice.problems_solved(db(), learner.id)
            history, address = practice.history(db(), learner.id), f"{sequence.root_url}/{PRACTICE}"
            return ClassPracticeSheet(context, history, address, solved)
        case PracticeProblem():
            return PracticeSheet(
                context, practice.history(db(), learner.id), url_for("practice.next_problem")
            )
        case steps.WorkedStep():
            return WorkedSheet(context, lambda: _opening_guess(learner))
        case guide.Summary() if sequence:
            work, entries = _work_to_list(sequence), workspaces.entries(db(), learner)
            return SummarySheet(context, work, entries, sequence.last_votes())
        case _:
            return _SHEETS[type(activity)](context)

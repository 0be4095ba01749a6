"""Choose an activity's sheet, and fetch what it shows beyond its own workspace."""

from collections.abc import Mapping

from app.engine.activity import AnyActivity
from app.labs.common.lab import Lab
from app.store import practice, workspaces
from app.store.workspaces import Learner
from app.views.http.context import db, jobs
from app.views.page_sequence import PageSequence
from app.views.render.sheets.board import FreeBoardSheet
from app.views.render.sheets.exercise import ExampleSheet, ExerciseSheet, PracticeSheet
from app.views.render.sheets.guide import ConclusionSheet, OpeningSheet, WrapUpSheet
from app.views.render.sheets.lab import LabSheet
from app.views.render.sheets.lesson import LessonSheet
from app.views.render.sheets.sheet import AnySheet, SheetContext
from app.views.render.sheets.steps import BlindSheet, ReversedSheet, StepSheet, WorkedSheet
from app.views.render.sheets.summary import SummarySheet
from app.workshop import guide
from app.workshop.board import FreeBoard
from app.workshop.examples import Example
from app.workshop.exercise import Exercise
from app.workshop.guide import conclusion, opening, steps, wrap_up
from app.workshop.lesson import Lesson
from app.workshop.practice import PracticeProblem

_SHEETS: Mapping[type[AnyActivity], type[AnySheet]] = {
    FreeBoard: FreeBoardSheet,
    Exercise: ExerciseSheet,
    Lesson: LessonSheet,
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


def make_sheet(context: SheetContext, learner: Learner, sequence: PageSequence | None) -> AnySheet:
    match activity := context.workspace.activity:
        case Lab():
            return LabSheet(context, jobs())
        case PracticeProblem():
            return PracticeSheet(context, practice.history(db(), learner))
        case steps.WorkedStep():
            return WorkedSheet(context, lambda: _opening_guess(learner))
        case guide.Summary() if sequence:
            pages = ((name, sequence.activity(id)) for id, name in sequence.names.items())
            work = {
                name: workspaces.load(db(), learner, page)
                for name, page in pages
                if page.takes_answers
            }
            return SummarySheet(context, work, workspaces.entries(db(), learner))
        case _:
            return _SHEETS[type(activity)](context)

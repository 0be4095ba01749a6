"""The sheets of a set problem, and of practice."""

from fractions import Fraction
from typing import NamedTuple

from flask import url_for

from app.engine.grading import Verdict
from app.views.render.board_picture import ObservedBar
from app.views.render.panels import PanelsView
from app.views.render.sheets.board import BoardSheet
from app.views.render.sheets.sheet import SheetContext
from app.workshop.exercise import Exercise, drafts
from app.workshop.fields import CANDIDATE
from app.workshop.practice import STREAK, History, Mastery, PracticeProblem, is_over


class ExerciseSheet(BoardSheet):
    template = "board/exercise.html"
    activity: Exercise

    @property
    def lead(self) -> str:
        return self.activity.scenario.tell(self.activity.problem)

    @property
    def observed_bar(self) -> ObservedBar:
        return ObservedBar(self.activity.problem.r)

    @property
    def has_drafts(self) -> bool:
        return bool(drafts(self.snapshot.state))

    @property
    def use_t_edit(self) -> str:
        """Once t is right but not yet built, the edit that makes it the candidate."""
        t = self.board.solution.t
        not_built = self.audit.witness.verdict is Verdict.WRONG
        if self.audit.t.passed and not_built and isinstance(t, Fraction):
            return f"{CANDIDATE.name}={t}"
        return ""

    @property
    def panels(self) -> PanelsView | None:
        """The panels show the answer, so they wait until it has been found or asked for."""
        return super().panels if is_over(self.record) else None


class SkillLine(NamedTuple):
    name: str
    verdict: Verdict
    status: str


def _skill_line(mastery: Mastery) -> SkillLine:
    if mastery.mastered:
        return SkillLine(mastery.skill.name, Verdict.CORRECT, "mastered")
    if mastery.missed:
        return SkillLine(mastery.skill.name, Verdict.WRONG, "missed")
    return SkillLine(mastery.skill.name, Verdict.EMPTY, f"{mastery.streak} of {STREAK}")


class PracticeSheet(ExerciseSheet):
    template = "practice/problem.html"
    activity: PracticeProblem
    streak = STREAK

    def __init__(self, context: SheetContext, history: History) -> None:
        super().__init__(context)
        self.skills = [_skill_line(each) for each in history.skills]
        self.mastered = sum(each.mastered for each in history.skills)
        self._past = history.past.get(self.activity.id)

    @property
    def share_link(self) -> str:
        """The seed in the address names the problem."""
        return self.context.share_url

    @property
    def next_problem_url(self) -> str:
        return url_for("practice.next_problem", after=self.activity.seed)

    @property
    def result(self) -> str:
        """It reports the same results that the list of skills is worked out from."""
        if not self.snapshot.complete or not (past := self._past):
            return ""
        if self.record.revealed:
            how = "Solved, with the solution shown."
        else:
            how = "Solved, after a second try." if self.record.wrong else "Solved at the first try."
        if earned := [name for name, right in past.results.items() if right]:
            return f"{how} Your first Check counts toward: {', '.join(earned)}."
        if past.is_repeat:
            return f"{how} You saw these numbers a short time ago, so this earns no mastery."
        return f"{how} This earns no mastery."

"""The sheets of a set problem, of practice, and of the real-life examples."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request, url_for

from app.classes.homework.rules import counted
from app.classes.plans.pages import PROBLEMS_TO_SOLVE
from app.display.chart import Chart
from app.display.controls import Input
from app.engine.grading import Verdict
from app.views.render.navigation import Link
from app.views.render.panels import PanelsView
from app.views.render.pictures.forecast_curve import forecast_curve
from app.views.render.sheets.board import BoardSheet
from app.views.render.sheets.sheet import SheetContext
from app.workshop.examples import EXAMPLES, Example
from app.workshop.exercise import CHECK, Exercise, drafts
from app.workshop.fields import CANDIDATE, GIVENS, STORY, WHAT_IF
from app.workshop.practice import SPECIAL, STREAK, History, Mastery, PracticeProblem, is_over


class ExerciseSheet(BoardSheet):
    whole_template = "board/exercise.html"
    can_split_in_beats = True
    activity: Exercise

    @property
    def lead(self) -> str:
        return self.story.text

    @property
    def has_drafts(self) -> bool:
        return bool(drafts(self.snapshot.state))

    @property
    def check_edit(self) -> str:
        return f"{CHECK.name}={self.beat_view.beat.answer}"

    @property
    def beat_feedback(self) -> str:
        state, asked = self.snapshot.state, self.beat_view.beat.answer
        is_draft = any(field.name == asked and state[field] for field in drafts(state))
        return "Press Check when you are ready." if is_draft else super().beat_feedback

    @property
    def use_t_edit(self) -> str:
        """Once t is right but not yet built, the edit that makes it the candidate."""
        t = self.board.solution.t
        not_built = self.audit.witness.verdict is Verdict.WRONG
        if self.audit.t.passed and not_built and isinstance(t, Fraction):
            return f"{CANDIDATE.name}={t}"
        return ""

    @property
    def takeaway(self) -> str:
        return "All your answers are correct." if self.snapshot.complete else ""

    @property
    def panels(self) -> PanelsView | None:
        """The panels show the answer, so they wait until it has been found or asked for."""
        return super().panels if is_over(self.record) and not self.is_unjudged else None


class SkillLine(NamedTuple):
    name: str
    url: str
    verdict: Verdict
    status: str


def _skill_line(mastery: Mastery, next_url: str) -> SkillLine:
    link = (mastery.skill.name, f"{next_url}?skill={mastery.skill.id}")
    if mastery.mastered:
        return SkillLine(*link, Verdict.CORRECT, "mastered")
    if mastery.missed:
        return SkillLine(*link, Verdict.EMPTY, "missed")
    return SkillLine(*link, Verdict.EMPTY, f"{mastery.streak} of {STREAK}")


def _skill_lines(history: History, next_url: str) -> list[SkillLine]:
    special = [each.mastered for each in history.skills if each.skill.choice == SPECIAL]
    return [
        *(_skill_line(each, next_url) for each in history.skills if each.skill.choice != SPECIAL),
        SkillLine(
            "Special cases, mixed",
            f"{next_url}?skill={SPECIAL}",
            Verdict.CORRECT if all(special) else Verdict.EMPTY,
            f"{sum(special)} of {len(special)} skills mastered",
        ),
    ]


class PracticeSheet(ExerciseSheet):
    whole_template = "practice/problem.html"
    beats_template = "practice/beats.html"
    activity: PracticeProblem
    is_alike_for_all = False
    streak = STREAK
    class_goal = ""

    def __init__(self, context: SheetContext, history: History, next_url: str) -> None:
        super().__init__(context)
        self.skills = _skill_lines(history, next_url)
        self.skill_count = len(history.skills)
        self.another = Link("Another problem", f"{next_url}?after={self.activity.seed}")
        self.mastered = sum(each.mastered for each in history.skills)
        self._past = history.past.get(self.activity.id)

    @property
    def share_link(self) -> str:
        """The seed in the address names the problem."""
        return request.base_url if self.context.offers_link else ""

    @property
    def next_link(self) -> Link:
        return self.another

    @property
    def takeaway(self) -> str:
        """It reports the same results that the list of skills is worked out from."""
        if not self.snapshot.complete or not (past := self._past):
            return ""
        if self.record.revealed:
            how = "You solved it with the solution shown."
        else:
            how = "You solved it." if self.record.wrong else "You solved it at the first try."
        if earned := [f"“{name}”" for name, right in past.results.items() if right]:
            return f"{how} It counts toward {' and '.join(earned)}."
        if past.is_repeat:
            return f"{how} You saw these numbers a short time ago, so it counts toward no skill."
        return f"{how} Only first tries count toward a skill."


class ClassPracticeSheet(PracticeSheet):
    """Practice as a page of a class, which asks for a few problems, or as homework for skills."""

    def __init__(self, context: SheetContext, history: History, next_url: str, solved: int) -> None:
        super().__init__(context, history, next_url)
        if skills := context.rules.skills:
            self._done, self._wanted, self._verb = (
                len(history.mastery_times),
                skills,
                "skills mastered",
            )
            self.class_goal = (
                f"Your homework asks you to master {counted(skills, 'skill')}. "
                f"You can choose any {skills} from this list."
            )
        else:
            self._done, self._wanted, self._verb = solved, PROBLEMS_TO_SOLVE, "solved"
            self.class_goal = (
                f"Your class asks you to solve {self._wanted} problems. You have solved {solved}."
            )
        self._is_enough = self._done >= self._wanted and not self.is_unjudged

    @property
    def place(self) -> str:
        if self.is_unjudged:
            return super().place
        if self._is_enough:
            return f"{self._done} {self._verb}"
        return f"{self._done} of {self._wanted} {self._verb}"

    @property
    def share_link(self) -> str:
        return ""

    @property
    def next_link(self) -> Link:
        next_page = self.position.next if self.position else None
        return next_page if next_page and self._is_enough else self.another


class ExampleSheet(BoardSheet):
    beats_template = "beats/example.html"
    activity: Example

    @property
    def place(self) -> str:
        return f"Example {list(EXAMPLES).index(self.activity.id) + 1} of {len(EXAMPLES)}"

    @property
    def curve(self) -> Chart:
        return forecast_curve(self.story, self.board.values[WHAT_IF])

    @property
    def what_if_input(self) -> Input:
        return self.setting(WHAT_IF)

    @property
    def next_link(self) -> Link:
        return super().next_link or Link("Practice", url_for("practice.resume"))

    @cached_property
    def board_url(self) -> str:
        settings = {field.name: self.snapshot.state[field] for field in (*GIVENS, CANDIDATE)}
        return (
            f"{url_for('board.show')}?{urlencode(settings | {STORY.name: self.story.scenario.id})}"
        )

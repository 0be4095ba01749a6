"""The sheet of a practice problem, with the student's skills."""

from typing import NamedTuple

from flask import request

from app.display.numbers import counted
from app.engine.grading import Verdict
from app.learn.board.views.sheets import ExerciseSheet
from app.learn.practice.rules import (
    PROBLEMS_TO_SOLVE,
    SPECIAL,
    STREAK,
    History,
    Mastery,
    PracticeProblem,
)
from app.web.activity.sheet import SheetContext
from app.web.navigation import Link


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
    whole_template = "learn/practice/problem.html"
    beats_template = "learn/practice/beats.html"
    activity: PracticeProblem
    is_alike_for_all = False
    can_be_embedded = True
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

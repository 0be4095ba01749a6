"""The sheet of a practice problem, with the student's skills."""

from typing import NamedTuple

from flask import request

from app.engine.grading import Verdict
from app.i18n import _, all_of, ngettext, pgettext, sentences
from app.learn.board.views.sheets import ExerciseSheet
from app.learn.practice.rules import (
    PROBLEMS_TO_SOLVE,
    SKILLS,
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
        return SkillLine(*link, Verdict.CORRECT, pgettext("a skill", "mastered"))
    if mastery.missed:
        return SkillLine(*link, Verdict.EMPTY, pgettext("a skill", "missed"))
    return SkillLine(
        *link, Verdict.EMPTY, _("%(count)s of %(total)s", count=mastery.streak, total=STREAK)
    )


def _skills_mastered(count: int, total: int) -> str:
    return ngettext(
        "%(count)s of %(num)s skill mastered",
        "%(count)s of %(num)s skills mastered",
        total,
        count=count,
    )


def _skill_lines(history: History, next_url: str) -> list[SkillLine]:
    special = [each.mastered for each in history.skills if each.skill.choice == SPECIAL]
    return [
        *(_skill_line(each, next_url) for each in history.skills if each.skill.choice != SPECIAL),
        SkillLine(
            _("Special cases, mixed"),
            f"{next_url}?skill={SPECIAL}",
            Verdict.CORRECT if all(special) else Verdict.EMPTY,
            _skills_mastered(sum(special), len(special)),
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
        self.another = Link(_("Another problem"), f"{next_url}?after={self.activity.seed}")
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
    def next_text(self) -> str:
        return self.another.text if self.next_link == self.another else super().next_text

    @property
    def takeaway(self) -> str:
        """It reports the same results that the list of skills is worked out from."""
        if not self.snapshot.complete or not (past := self._past):
            return ""
        if self.record.revealed:
            how = _("You solved it with the solution shown.")
        else:
            how = _("You solved it.") if self.record.wrong else _("You solved it at the first try.")
        if earned := [_("“%(name)s”", name=it.name) for it in SKILLS if past.results.get(it.id)]:
            return sentences(how, _("It counts toward %(skills)s.", skills=all_of(earned)))
        if past.is_repeat:
            return sentences(
                how, _("You saw these numbers a short time ago, so it counts toward no skill.")
            )
        return sentences(how, _("Only first tries count toward a skill."))


class ClassPracticeSheet(PracticeSheet):
    """Practice as a page of a class, which asks for a few problems, or as homework for skills."""

    def __init__(self, context: SheetContext, history: History, next_url: str, solved: int) -> None:
        super().__init__(context, history, next_url)
        self._is_for_skills = bool(context.rules.skills)
        if skills := context.rules.skills:
            self._done, self._wanted = len(history.mastery_times), skills
            self.class_goal = ngettext(
                "Your homework asks you to master %(num)s skill. You can choose any %(num)s from "
                "this list.",
                "Your homework asks you to master %(num)s skills. You can choose any %(num)s from "
                "this list.",
                skills,
            )
        else:
            self._done, self._wanted = solved, PROBLEMS_TO_SOLVE
            self.class_goal = ngettext(
                "Your class asks you to solve %(num)s problem. You have solved %(solved)s.",
                "Your class asks you to solve %(num)s problems. You have solved %(solved)s.",
                PROBLEMS_TO_SOLVE,
                solved=solved,
            )
        self._is_enough = self._done >= self._wanted and not self.is_unjudged

    @property
    def place(self) -> str:
        if self.is_unjudged:
            return super().place
        done, wanted = self._done, self._wanted
        if self._is_for_skills and self._is_enough:
            return ngettext("%(num)s skill mastered", "%(num)s skills mastered", done)
        if self._is_for_skills:
            return _skills_mastered(done, wanted)
        if self._is_enough:
            # Translators: Said of problems.
            return ngettext("%(num)s solved", "%(num)s solved", done)
        # Translators: Said of problems.
        return _("%(count)s of %(total)s solved", count=done, total=wanted)

    @property
    def share_link(self) -> str:
        return ""

    @property
    def next_link(self) -> Link:
        next_page = self.position.next if self.position else None
        return next_page if next_page and self._is_enough else self.another

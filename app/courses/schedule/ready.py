"""Whole courses that an instructor can start from."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from app.courses.plans.kinds.problem import PlainProblem
from app.courses.plans.ready import EXAMPLE_SCENARIOS, MORE_DATA, RARER, STILL_UNCLEAR
from app.courses.schedule.new import NewAssignment, check, homework, lecture
from app.engine.idea import Idea
from app.i18n import N_, _
from app.learn.ideas.pages import AFTER, BEFORE, practice_page


class ReadyCourse(NamedTuple):
    name: str
    summary: str
    assignments: Callable[[], Sequence[NewAssignment]]


def _three_weeks() -> list[NewAssignment]:
    steps = [f"guide/{number}" for number in range(1, 6)]
    return [
        check(BEFORE),
        lecture(
            _("1. Tests and Bayes' rule"),
            [
                "lesson/refresher",
                "lesson/questions",
                EXAMPLE_SCENARIOS["screening"],
                RARER,
                STILL_UNCLEAR,
            ],
        ),
        homework(
            _("Homework 1"),
            [
                *map(practice_page, (Idea.POSITIVE_RESULT, Idea.OLD_FORECAST)),
                EXAMPLE_SCENARIOS["spam"],
            ],
        ),
        lecture(_("2. Finding the base rate"), ["guide", *steps[:3], MORE_DATA, *steps[3:]]),
        homework(_("Homework 2"), ["guide/unseen", PlainProblem(), "practice", "guide/conclusion"]),
        lecture(_("3. How far can you trust it?"), ["guide/wrap-up", "labs/samples"]),
        check(AFTER),
    ]


READY_COURSES: Mapping[str, ReadyCourse] = {
    "three-weeks": ReadyCourse(
        N_("Three weeks"),
        N_("Three lectures and two pieces of homework, with a check before and a check after."),
        _three_weeks,
    ),
    "empty": ReadyCourse(
        N_("An empty course"), N_("Add your own assignments, or load a course file."), list
    ),
}

"""The guide's pages in order: the opening, five steps, the wrap-up and the conclusion."""

from dataclasses import replace
from functools import lru_cache

from app.i18n import N_, Np_
from app.learn.board.exercise import Exercise
from app.learn.generator import Case, generate, seed_for
from app.learn.guide.conclusion import Conclusion
from app.learn.guide.opening import Opening
from app.learn.guide.steps import STEPS
from app.learn.guide.wrap_up import WrapUp
from app.learn.scenarios import INSPECTION, PLAIN
from app.learn.teachable import AnyTeachable, TextActivity


class Summary(TextActivity):
    id = "guide/summary"
    title = N_("What you did")
    instruction = N_("This page collects your work on the other pages.")


OPENING, WRAP_UP, CONCLUSION, SUMMARY = Opening(), WrapUp(), Conclusion(), Summary()
TITLE = N_("The guide")
UNSEEN = "guide/unseen"
# Each page's short name, in order.
PAGES = {
    OPENING.id: Np_("the guide's first page", "Opening"),
    **{step.id: N_("Step %(number)s", number=number) for number, step in enumerate(STEPS, 1)},
    WRAP_UP.id: N_("Wrap-up"),
    UNSEEN: N_("New problem"),
    CONCLUSION.id: N_("Conclusion"),
    SUMMARY.id: N_("Summary"),
}
_SAME_FOR_ALL: dict[str, AnyTeachable] = {
    page.id: page for page in (OPENING, *STEPS, WRAP_UP, CONCLUSION, SUMMARY)
}


def guide_page(id: str, learner: str) -> AnyTeachable:
    """One of PAGES. The unseen problem is the learner's own."""
    return _unseen_problem(learner) if id == UNSEEN else _SAME_FOR_ALL[id]


@lru_cache(maxsize=1024)
def _unseen_problem(learner: str) -> Exercise:
    story = generate(unseen_seed(learner)).story
    scenario = INSPECTION if story.scenario is PLAIN else story.scenario
    return Exercise(
        UNSEEN, N_("On your own"), replace(story, scenario=scenario), explains_picture=True
    )


def unseen_seed(learner: str) -> int:
    return seed_for(learner, (Case.UNIQUE, Case.REVERSED))

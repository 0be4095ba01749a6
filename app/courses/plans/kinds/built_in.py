"""The workshop's own pages."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from app.courses.plans.notes import NOTES
from app.courses.plans.page import EarnedBy, Page, PageKind
from app.courses.plans.paper import PaperPage, printed
from app.engine.idea import Idea
from app.i18n import N_, Np_, _
from app.learn import guide
from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.pages import practice_id, practice_page
from app.learn.generator import realistic_seed_for
from app.learn.guide.conclusion import CONCLUSION_PARTS
from app.learn.ideas.pages import CHECK_TITLES, answered_elsewhere, check_page, idea_practice
from app.learn.labs import LABS
from app.learn.lesson.rules import SECTIONS
from app.learn.practice.rules import PROBLEMS_TO_SOLVE, practice_problem
from app.learn.start.story import START
from app.learn.teachable import AnyTeachable


@dataclass(frozen=True)
class BuiltIn(PageKind):
    group: ClassVar[str]

    short_name: str
    shared: AnyTeachable  # the activity that everyone gets, or else the room's

    def name(self, id: str) -> str:
        return self.short_name

    @property
    def page_title(self) -> str:
        return self.shared.title

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        return self.shared

    def sample(self, page: Page) -> AnyTeachable:
        return self.shared


class GuidePage(BuiltIn):
    group = N_("The guide")

    @property
    def minutes(self) -> int:
        return NOTES[self.shared.id].minutes if self.shared.id in NOTES else 0


class Opening(GuidePage):
    usual_points = Fraction(2)


class UnseenProblem(GuidePage):
    differs_by_student = True

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        return guide.guide_page(page.id, learner)


class Conclusion(GuidePage):
    def paper(self, page: Page, is_key: bool) -> PaperPage:
        parts = {it.title: it.example if is_key else it.prompt for it in CONCLUSION_PARTS}
        return printed(self.shared, page.name, page.title, is_key)._replace(written_parts=parts)

    def text_cells(self, page: Page, state: Mapping[str, str]) -> Mapping[str, str]:
        return {part.title: state.get(part.field.name, "") for part in CONCLUSION_PARTS}


class Reading(BuiltIn):
    group, minutes, usual_points = Np_("pages to read", "Reading"), 5, Fraction(2)


class Practice(BuiltIn):
    group, minutes = N_("Practice"), 10
    page_title = N_("Solve %(count)s problems", count=PROBLEMS_TO_SOLVE)
    homework_title = N_("Master some skills")
    differs_by_student = True

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        return practice_problem(realistic_seed_for(learner))

    def earned_by(self, page: Page) -> EarnedBy:
        return EarnedBy.MASTERY


class LabPage(BuiltIn):
    group, minutes, usual_points = N_("Labs"), 20, Fraction(20)

    def paper(self, page: Page, is_key: bool) -> None:
        return None


class StoryPage(LabPage):
    group, minutes, usual_points = N_("The story"), 10, Fraction(4)


@dataclass(frozen=True)
class DiagnosisPractice(BuiltIn):
    group, minutes = N_("Three problems on diagnostic tests"), 15
    differs_by_student = True

    topic: Topic

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        return practice_page(self.topic, page.id, learner)

    def paper(self, page: Page, is_key: bool) -> PaperPage:
        return _with_the_rooms_numbers(self.shared, page.name, page.title, is_key)


@dataclass(frozen=True)
class OneIdea(BuiltIn):
    group, minutes, usual_points = N_("Three problems on one idea"), 5, Fraction(3)
    differs_by_student = True
    guesses_cost = True  # or else trying every option would earn all its points

    idea: Idea

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        return idea_practice(self.idea, learner)


class Check(BuiltIn):
    """It is the one page of an assignment that is a check."""

    group, minutes, usual_points = Np_("short tests", "Checks"), 10, Fraction(4)
    differs_by_student, can_be_added = True, False

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        return check_page(page.id, learner)

    def kept_in_merge(self, own: Mapping[str, str], other: Mapping[str, str]) -> Mapping[str, str]:
        return answered_elsewhere(own, other)

    def paper(self, page: Page, is_key: bool) -> PaperPage:
        return _with_the_rooms_numbers(self.shared, page.name, "", is_key)


def _with_the_rooms_numbers(shared: AnyTeachable, name: str, title: str, is_key: bool) -> PaperPage:
    note = _("On screen, each student has other numbers.")
    return printed(shared, name, title, is_key)._replace(note=note)


_IN_THE_GUIDE = {
    guide.OPENING.id: Opening,
    guide.UNSEEN: UnseenProblem,
    guide.CONCLUSION.id: Conclusion,
}
_IDEA_PAGES = {
    Idea.POSITIVE_RESULT: N_("Positive results"),
    Idea.POSITIVE_SHARE: N_("Positive shares"),
    Idea.OLD_FORECAST: N_("Old forecasts"),
    Idea.BLIND_TEST: N_("Blind tests"),
    Idea.IMPOSSIBLE_COUNT: N_("Impossible counts"),
    Idea.WEAK_TEST: N_("Weak tests"),
    Idea.FIT: Np_("a page about exact matches", "Fits"),
}
_ALL: list[BuiltIn] = [
    StoryPage(Np_("a page's short name", "Story"), START),
    *(
        _IN_THE_GUIDE.get(id, GuidePage)(name, guide.guide_page(id, ""))
        for id, name in guide.PAGES.items()
    ),
    *(
        Reading(N_("Reading %(number)s", number=number), it)
        for number, it in enumerate(SECTIONS, 1)
    ),
    Practice(N_("Practice"), practice_problem(realistic_seed_for(""))),
    *(
        # Translators: A short name for a page of practice with diagnostic tests.
        DiagnosisPractice(
            N_("Tests %(number)s", number=number), practice_page(it, practice_id(it)), it
        )
        for number, it in enumerate(Topic, 1)
    ),
    *(OneIdea(name, idea_practice(it, ""), it) for it, name in _IDEA_PAGES.items()),
    *(Check(Np_("a short test", "Check"), check_page(id, "")) for id in CHECK_TITLES),
    *(
        LabPage(N_("Lab %(number)s", number=number), it)
        for number, it in enumerate(LABS.values(), 1)
    ),
]
BUILT_IN: Mapping[str, BuiltIn] = {each.shared.page_id: each for each in _ALL}

"""The pages that a plan can hold: the workshop's own, and those that an instructor writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from app.classes.notes import NOTES
from app.core.mixture import Channel, Problem
from app.engine.activity import AnyActivity
from app.labs import LABS
from app.parsing.answers import read_probability
from app.workshop import guide, practice
from app.workshop.audit import describe
from app.workshop.authored import question, scenario
from app.workshop.authored.question import LETTERS, OwnQuestion, QuestionPage
from app.workshop.authored.reading import Entries, Reader
from app.workshop.authored.scenario import OwnScenario, ScenarioPage
from app.workshop.exercise import Exercise
from app.workshop.generator import generate, realistic_seed_for, seed_for
from app.workshop.lesson import SECTIONS
from app.workshop.story import Story

PRACTICE = "practice"
PROBLEMS_TO_SOLVE = 3  # before the practice page is done


def page_of(activity_id: str) -> str:
    """Each practice problem is an activity of its own, and all of them make one page."""
    return PRACTICE if practice.is_problem_id(activity_id) else activity_id


@dataclass(frozen=True)
class PlainProblem:
    """A problem with no story. One without givens is generated for each student."""

    givens: tuple[str, ...] = ()  # a, b and r, as fractions

    @classmethod
    def read(cls, entries: Entries) -> "PlainProblem":
        """Raises Invalid."""
        if not entries:
            return cls()
        reader = Reader(entries)
        typed = [reader.number(name, partial(read_probability, quantity=name)) for name in "abr"]
        reader.require_no_errors()
        return cls(tuple(str(read_probability(*each)) for each in zip(typed, "abr", strict=True)))

    @classmethod
    def from_stored(cls, entries: Entries) -> "PlainProblem":
        return cls(tuple(entries[name] for name in "abr" if entries))

    @property
    def entries(self) -> Entries:
        return dict(zip("abr", self.givens, strict=False))

    @property
    def problem(self) -> Problem | None:
        if not self.givens:
            return None
        a, b, r = map(Fraction, self.givens)
        return Problem(Channel(a, b), r)

    @property
    def title(self) -> str:
        return describe(self.problem) if self.problem else "A random problem"

    @property
    def marking(self) -> object:
        """All that decides which answers are right."""
        return self.givens


Content = PlainProblem | OwnScenario | OwnQuestion


class OwnKind(NamedTuple):
    """`key` names it in a plan file, and begins the ids of its pages, as in `scenarios/1`."""

    key: str
    content: type[Content]
    entry_names: Sequence[str]
    minutes: int

    @property
    def prefix(self) -> str:
        return f"{self.key}s/"


OWN_KINDS = {
    kind.key: kind
    for kind in (
        OwnKind("scenario", OwnScenario, scenario.ENTRY_NAMES, 8),
        OwnKind("question", OwnQuestion, question.ENTRY_NAMES, 3),
        OwnKind("problem", PlainProblem, ("a", "b", "r"), 5),
    )
}


def kind_of(content: Content) -> OwnKind:
    return next(kind for kind in OWN_KINDS.values() if isinstance(content, kind.content))


class BuiltIn(NamedTuple):
    group: str
    name: str  # it heads the columns of an export, so it never changes
    title: str
    minutes: int  # an estimate


_FIXED: Mapping[str, AnyActivity] = {**{each.id: each for each in SECTIONS}, **LABS}
BUILT_IN: Mapping[str, BuiltIn] = {
    **{
        id: BuiltIn(
            "The guide",
            name,
            guide.guide_page(id, "").title,
            NOTES[id].minutes if id in NOTES else 0,
        )
        for id, name in guide.PAGES.items()
    },
    **{
        section.id: BuiltIn("Reading", f"Reading {number}", section.title, 5)
        for number, section in enumerate(SECTIONS, 1)
    },
    PRACTICE: BuiltIn("Practice", "Practice", f"Solve {PROBLEMS_TO_SOLVE} problems", 10),
    **{
        lab.id: BuiltIn("Labs", f"Lab {number}", lab.title, 20)
        for number, lab in enumerate(LABS.values(), 1)
    },
}


@dataclass(frozen=True)
class Page:
    id: str
    content: Content | None = None  # only an instructor's own page has any
    dropped: bool = False  # a dropped page is closed, and keeps its work
    form_id: str = ""  # of the form that added it, so that a double click adds only one
    # Of a question's choices, in order. A choice keeps its id when it is moved or reworded.
    choice_ids: str = LETTERS

    @property
    def name(self) -> str:
        if self.content is None:
            return BUILT_IN[self.id].name
        return f"{kind_of(self.content).key.capitalize()} {self.id.partition('/')[2]}"

    @property
    def title(self) -> str:
        return (self.content or BUILT_IN[self.id]).title

    @property
    def minutes(self) -> int:
        return (kind_of(self.content) if self.content else BUILT_IN[self.id]).minutes

    @property
    def choices(self) -> Mapping[str, str]:
        """The words of a question's choices, by id."""
        options = self.content.options if isinstance(self.content, OwnQuestion) else ()
        return dict(zip(self.choice_ids, options, strict=False))

    @property
    def _marking(self) -> object:
        if isinstance(self.content, OwnQuestion):
            return self.content.with_right_id(self.choice_ids).marking
        return self.content and self.content.marking

    def is_rewording_of(self, earlier: "Page") -> bool:
        """Whether every stored answer keeps its meaning and its verdict."""
        is_same = (self.content, self.choice_ids) == (earlier.content, earlier.choice_ids)
        return is_same or self._marking == earlier._marking

    @property
    def differs_by_student(self) -> bool:
        if isinstance(self.content, OwnScenario):
            return self.content.numbers.varies
        return self.id in (guide.UNSEEN, PRACTICE) or self.content == PlainProblem()

    def activity(self, learner: str = "") -> AnyActivity:
        """The page as the learner gets it. With no learner, it is the one for the whole room."""
        match self.content:
            case OwnScenario():
                return _scenario_page(self.id, self.content.story_for(self.id, learner))
            case OwnQuestion():
                return _question_page(self.id, self.content, self.choice_ids)
            case PlainProblem(problem=Problem() as problem):
                return _exercise(self.id, "From your instructor", Story.of_values(problem))
            case PlainProblem():
                story = generate(seed_for(f"{learner} {self.id}")).story
                return _exercise(self.id, "One of your own", story)
        if self.id == PRACTICE:
            return practice.practice_problem(realistic_seed_for(learner))
        return _FIXED.get(self.id) or guide.guide_page(self.id, learner)


_scenario_page = lru_cache(maxsize=512)(ScenarioPage)
_question_page = lru_cache(maxsize=256)(QuestionPage)
_exercise = lru_cache(maxsize=256)(Exercise)

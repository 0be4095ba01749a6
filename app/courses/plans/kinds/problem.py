"""A problem with no story, whose numbers the instructor gives or leaves to chance."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial

from app.core.mixture import Channel, Problem
from app.courses.plans.page import Content, Page
from app.engine.entries import Entries, Reader
from app.learn.board.audit import describe
from app.learn.board.exercise import ANY_EXERCISE, Exercise
from app.learn.generator import generate, seed_for
from app.learn.story import Story
from app.parsing.answers import read_probability


@dataclass(frozen=True)
class PlainProblem(Content):
    """A problem with no story. One without givens is generated for each student."""

    key, entry_names, minutes, has_editor = "problem", ("a", "b", "r"), 5, False

    givens: tuple[str, ...] = ()  # a, b and r, as fractions

    @classmethod
    def read(cls, entries: Entries) -> "PlainProblem":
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
    def page_title(self) -> str:
        return describe(self.problem) if self.problem else "A random problem"

    @property
    def differs_by_student(self) -> bool:
        return not self.givens

    def marking(self, page: Page) -> object:
        return self.givens

    def activity(self, page: Page, learner: str) -> Exercise:
        if self.problem:
            return _exercise(page.id, "From your instructor", Story.of_values(self.problem))
        return _exercise(
            page.id, "One of your own", generate(seed_for(f"{learner} {page.id}")).story
        )

    def sample(self, page: Page) -> Exercise:
        return ANY_EXERCISE


_exercise = lru_cache(maxsize=256)(Exercise)

"""An instructor's own scenario, and the page on which a student works through it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256

from app.core.mixture import HALF, Problem
from app.courses.plans.kinds.scenario.numbers import Numbers, read_numbers, version_of, versions
from app.courses.plans.page import Content, Page
from app.courses.plans.paper import PaperPage, printed
from app.display.numbers import as_percent
from app.engine.beat import Beat
from app.engine.entries import Entries, Reader
from app.engine.field import Field
from app.engine.question import Check
from app.engine.snapshot import Snapshot
from app.learn.board.audit import has_inner_answers
from app.learn.board.beats import FLAGS
from app.learn.board.board import Board
from app.learn.board.exercise import ANY_EXERCISE, Exercise
from app.learn.board.fields import POSTERIOR
from app.learn.board.forecast_guess import ForecastGuess
from app.learn.scenarios import Scenario
from app.learn.story import Story
from app.parsing.numerals import Unreadable

MAX_TITLE, MAX_STORY, MAX_NAME = 80, 500, 24
_NAMES = ("cases", "detector", "s", "n", "positive", "negative")
_WORDS = ("title", "story", *_NAMES)
ENTRY_NAMES = (*_WORDS, *Numbers._fields)
_MAKE_A_GUESS = "The dots are the {positive} {cases}. Make a quick guess."


@dataclass(frozen=True)
class OwnScenario(Content):
    key, entry_names, minutes = "scenario", ENTRY_NAMES, 8

    title: str
    story: str
    cases: str
    detector: str
    s: str
    n: str
    positive: str
    negative: str
    numbers: Numbers

    @classmethod
    def read(cls, entries: Entries) -> "OwnScenario":
        reader = Reader(entries)
        title = reader.words("title", "title", MAX_TITLE)
        story = reader.words("story", "story", MAX_STORY, optional=True)
        names = {name: reader.words(name, "name", MAX_NAME) for name in _NAMES}
        for first, second in (("s", "n"), ("positive", "negative")):
            with reader.checking(second):
                if names[first].casefold() == names[second].casefold():
                    raise Unreadable("This name must differ from the one beside it.")
        numbers = read_numbers(reader)
        reader.require_no_errors()
        versions(numbers)
        return cls(title, story, **names, numbers=numbers)

    @classmethod
    def from_stored(cls, entries: Entries) -> "OwnScenario":
        words = {name: entries[name] for name in _WORDS}
        return cls(**words, numbers=Numbers._make(entries[name] for name in Numbers._fields))

    @property
    def entries(self) -> Entries:
        words = {name: getattr(self, name) for name in _WORDS}
        return words | self.numbers._asdict()

    @property
    def page_title(self) -> str:
        return self.title

    @property
    def differs_by_student(self) -> bool:
        return self.numbers.varies

    def marking(self, page: Page) -> object:
        return self.numbers.exact

    def activity(self, page: Page, learner: str) -> "ScenarioPage":
        return _scenario_page(page.id, self.story_for(page.id, learner))

    def sample(self, page: Page) -> Exercise:
        return ANY_EXERCISE

    def paper(self, page: Page, is_key: bool) -> PaperPage:
        """One that varies is printed with the numbers that the projector shows."""
        activity, varies = self.activity(page, ""), self.numbers.varies
        return printed(activity, page.name, self.title, is_key)._replace(
            story=self.story,
            accuracy=accuracy(activity.story),
            note="On screen, each student has other numbers." if varies else "",
            versions=list(map(version_of, self.versions)) if varies and is_key else [],
        )

    @property
    def versions(self) -> Sequence[Problem]:
        return versions(self.numbers)

    def story_of(self, problem: Problem) -> Story:
        words = Scenario(
            "own",
            self.title,
            self.story,
            self.detector,
            case="case",  # only a sentence about flags needs it
            cases=self.cases,
            s=self.s,
            n=self.n,
            s_cases=f"{self.s} {self.cases}",
            n_cases=f"{self.n} {self.cases}",
            positive=self.positive,
            negative=self.negative,
        )
        return Story.of_values(problem, words)

    def story_for(self, page: str, learner: str) -> Story:
        """With no learner, it is the first version, which the projector and the paper use.

        Its answer may be shown to the room, so students get it only where there are very few.
        """
        room, *others = self.versions
        theirs = others if len(others) > 1 else self.versions
        number = int.from_bytes(sha256(f"{learner} {page}".encode()).digest())
        return self.story_of(theirs[number % len(theirs)] if learner else room)


def accuracy(story: Story) -> str:
    """The two rates, under the names by which the instructor gave them."""
    a, b = story.problem.channel
    sensitivity, specificity = map(story.notation.write, (a, 1 - b))
    return f"Its sensitivity is {sensitivity}, and its specificity is {specificity}."


def _takeaway(story: Story) -> str:
    if not has_inner_answers(story.problem):
        return "All your answers are correct."
    t, forecast = map(as_percent, story.answers)
    return (
        f"The base rate, or prevalence, is {t}. {story.forecast_in_counts} "
        f"So the forecast, or positive predictive value, is {forecast}."
    )


class ScenarioPage(Exercise):
    """A set problem that opens with its story, and with a guess where the forecast is in doubt."""

    opens_with_vote = True

    def __init__(self, id: str, story: Story) -> None:
        super().__init__(id, story.scenario.title, story)
        self.opening_candidate = HALF if story.has_tickets else Fraction(1, 10)
        self.guess = ForecastGuess(story) if has_inner_answers(story.problem) else None
        self.takeaway = _takeaway(story)
        self.fixed_questions = (self.guess.question,) if self.guess else ()
        told = Beat(
            "story",
            self.title,
            f"{story.observation} {accuracy(story)}",
            picture=FLAGS,
            story=story.scenario.setting,
        )
        guess = (self.guess.beat(story.say(_MAKE_A_GUESS)),) if self.guess else ()
        beats = (self.guess.recalled_in(beat) if self.guess else beat for beat in self.beats)
        self.beats = (told, *guess, *beats)

    @property
    def statement(self) -> str:
        return f"{self.story.scenario.setting} {self.story.text} {accuracy(self.story)}".strip()

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *([self.guess.closed_field] if self.guess else []))

    def after_edit(
        self, before: Snapshot[Board], after: Snapshot[Board], name: str
    ) -> Snapshot[Board]:
        can_see = after.model.matches or after.solution_shown or after.checks[POSTERIOR.name].passed
        return self.guess.close(before, after) if self.guess and can_see else after

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return (*self.audit(snapshot), *([self.guess.check(snapshot.state)] if self.guess else []))


_scenario_page = lru_cache(maxsize=512)(ScenarioPage)

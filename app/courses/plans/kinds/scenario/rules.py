"""An instructor's own scenario: its words, its numbers and what it asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from hashlib import sha256
from typing import TypeVar

from app.core.diagnosis import Diagnosis
from app.core.mixture import HALF, PRESETS
from app.courses.plans.kinds.scenario.inverse import (
    accuracy,
    plain_page,
    scenario_page,
    setting_and_legend,
)
from app.courses.plans.kinds.scenario.numbers import (
    NO_NUMBERS,
    OBSERVED,
    PREVALENCE,
    Numbers,
    Version,
    forward_versions,
    in_order_of_givens,
    read_numbers,
    version_of,
    version_of_case,
    versions,
)
from app.courses.plans.notes import NOTES, Note
from app.courses.plans.page import Content, Page
from app.courses.plans.paper import PaperPage, printed
from app.engine.entries import Entries, Reader
from app.i18n import N_, _, sentences
from app.learn.board.audit import describe
from app.learn.board.exercise import ANY_EXERCISE
from app.learn.diagnosis.case import Case, Topic
from app.learn.diagnosis.pages import practice_id, random_case, told_case
from app.learn.generator import generate, seed_for
from app.learn.scenarios import DIAGNOSTIC, PLAIN, Scenario
from app.learn.story import Story
from app.learn.teachable import AnyTeachable
from app.parsing.answers import read_probability
from app.parsing.numerals import Unreadable
from app.parsing.words import TYPE_A_NAME, TYPE_A_TITLE

MAX_TITLE, MAX_STORY, MAX_NAME = 80, 500, 24
_NAMES = ("cases", "detector", "s", "n", "positive", "negative")
_WORDS = ("title", "story", *_NAMES)
ENTRY_NAMES = (*_WORDS, *Numbers._fields, "asks")
_ANY_DIAGNOSIS = Diagnosis(PRESETS["separated"], HALF)

T = TypeVar("T")


@dataclass(frozen=True)
class OwnScenario(Content):
    """Without names, it speaks of the states S and N, or for a topic of sick and healthy people."""

    key, entry_names = "scenario", ENTRY_NAMES

    title: str = ""
    story: str = ""
    cases: str = ""
    detector: str = ""
    s: str = ""
    n: str = ""
    positive: str = ""
    negative: str = ""
    numbers: Numbers = NO_NUMBERS
    topic: Topic | None = None  # None asks for the prevalence

    @classmethod
    def read(cls, entries: Entries) -> "OwnScenario":
        reader = Reader({**entries, "asks": entries.get("asks") or PREVALENCE})
        is_named = any(map(reader.has, _NAMES))
        title = reader.words(
            "title", MAX_TITLE, TYPE_A_TITLE if is_named or reader.has("story") else ""
        )
        story = reader.words("story", MAX_STORY)
        names = {
            name: reader.words(name, MAX_NAME, TYPE_A_NAME if is_named else "") for name in _NAMES
        }
        for first, second in (("s", "n"), ("positive", "negative")):
            with reader.checking(second):
                if is_named and names[first].casefold() == names[second].casefold():
                    raise Unreadable(N_("This name must differ from the one beside it."))
        asks, numbers = reader.option("asks", [PREVALENCE, *Topic]), read_numbers(reader)
        reader.require_no_errors()
        scenario = cls(title, story, **names, numbers=numbers, topic=_topic(asks))
        scenario.answer_key(rows=0)  # it raises Invalid if the numbers give too few versions
        return scenario

    @classmethod
    def from_stored(cls, entries: Entries) -> "OwnScenario":
        words = {name: entries[name] for name in _WORDS}
        numbers = Numbers._make(entries[name] for name in Numbers._fields)
        return cls(**words, numbers=numbers, topic=_topic(entries.get("asks", PREVALENCE)))

    @property
    def entries(self) -> Entries:
        words = {name: getattr(self, name) for name in _WORDS}
        return words | self.numbers._asdict() | {"asks": str(self.topic or PREVALENCE)}

    @property
    def is_plain(self) -> bool:
        return not (self.story or self.cases)

    @property
    def folder(self) -> str:
        return "problems" if self.is_plain else "scenarios"

    @property
    def minutes(self) -> int:
        return 5 if self.is_plain else 8

    @property
    def page_title(self) -> str:
        if self.title:
            return self.title
        if self.topic:
            return self.topic.label
        return (
            N_("A random problem") if self.numbers.varies else describe(versions(self.numbers)[0])
        )

    @property
    def differs_by_student(self) -> bool:
        return self.numbers.varies

    def note(self, page: Page) -> Note | None:
        return NOTES[practice_id(self.topic)] if self.topic else None

    def marking(self, page: Page) -> object:
        return self.numbers.exact, self.topic, self.is_plain

    def activity(self, page: Page, learner: str) -> AnyTeachable:
        if self.topic:
            return told_case(page.id, self.case_for(page.id, learner))
        story = self.story_for(page.id, learner)
        if not self.is_plain:
            return scenario_page(page.id, story)
        usual = N_("One of your own") if self.numbers.varies else N_("From your instructor")
        return plain_page(page.id, self.title or usual, story)

    def sample(self, page: Page) -> AnyTeachable:
        if not self.topic:
            return ANY_EXERCISE
        tells_prevalence = self.numbers.rate_kind == PREVALENCE
        return told_case(page.id, Case(DIAGNOSTIC[0], _ANY_DIAGNOSIS, self.topic, tells_prevalence))

    def paper(self, page: Page, is_key: bool) -> PaperPage | None:
        """One that varies is printed with the numbers that the projector shows."""
        if self.numbers.are_random and not self.topic:
            return None
        varies = self.numbers.varies
        paper = printed(self.activity(page, ""), page.name, self.page_title, is_key)._replace(
            story=setting_and_legend(self._words),
            note=_("On screen, each student has other numbers.") if varies else "",
            versions=self._sorted_key() if varies and is_key else [],
        )
        if not self.topic:
            told = "" if self.is_plain else accuracy(self.story_for(page.id, ""))
            return paper._replace(accuracy=told)
        return paper._replace(
            story=sentences(self.story, self.case_for(page.id, "").statement),
            predictions=[],
            questions=[each._replace(context="") for each in paper.questions],
        )

    def answer_key(self, rows: int | None = None) -> list[Version]:
        """Empty where the numbers are random."""
        if self.numbers.are_random:
            return []
        if self.topic:
            return list(map(version_of_case, forward_versions(self.numbers, self.topic)[:rows]))
        return list(map(version_of, versions(self.numbers)[:rows]))

    def _sorted_key(self) -> list[Version]:
        if self.numbers.are_random:
            return []
        if self.topic:
            cases = forward_versions(self.numbers, self.topic)
            in_order = sorted(cases, key=lambda it: in_order_of_givens(*it.diagnosis))
            return list(map(version_of_case, in_order))
        problems = sorted(versions(self.numbers), key=lambda it: in_order_of_givens(*it))
        return list(map(version_of, problems))

    @property
    def version_count(self) -> int:
        if self.numbers.are_random:
            return 0
        return len(
            forward_versions(self.numbers, self.topic) if self.topic else versions(self.numbers)
        )

    @property
    def _words(self) -> Scenario:
        if not self.cases:
            usual = DIAGNOSTIC[0] if self.topic else PLAIN
            return usual._replace(title=self.title, setting=self.story)
        labels = {name: getattr(self, name) for name in _NAMES}
        return Scenario.of_author(self.title, self.story, **labels)

    def story_for(self, page: str, learner: str) -> Story:
        if not self.numbers.are_random:
            problem = _version_for(versions(self.numbers), page, learner)
            return Story.of_values(problem, PLAIN if self.is_plain else self._words)
        story = generate(seed_for(f"{learner} {page}")).story
        return story if self.is_plain else replace(story, scenario=self._words)

    def case_for(self, page: str, learner: str) -> Case:
        assert self.topic
        if self.numbers.are_random:
            return random_case(self.topic, f"{learner} {page}", self._words)
        case = _version_for(forward_versions(self.numbers, self.topic), page, learner)
        return case._replace(words=self._words)


def _topic(asks: str) -> Topic | None:
    return None if asks == PREVALENCE else Topic(asks)


def _version_for(all_versions: Sequence[T], page: str, learner: str) -> T:
    """With no learner, it is the first version, which the projector and the paper use.

    Its answer may be shown to the room, so students get it only where there are very few.
    """
    room, *others = all_versions
    theirs = others if len(others) > 1 else all_versions
    number = int.from_bytes(sha256(f"{learner} {page}".encode()).digest())
    return theirs[number % len(theirs)] if learner else room


class ProblemEntries:
    """A plan can give a scenario with no story as just a, b and r, or as nothing at all."""

    entry_names = ("a", "b", "r")

    def read(self, entries: Entries) -> OwnScenario:
        reader = Reader(entries)
        names = self.entry_names if entries else ()
        givens = {it: str(reader.value(it, partial(read_probability, quantity=it))) for it in names}
        reader.require_no_errors()
        return self.from_stored(givens)

    def from_stored(self, entries: Entries) -> OwnScenario:
        if not entries:
            return OwnScenario()
        a, b, r = (Fraction(entries[name]) for name in self.entry_names)
        rate = "100%" if r == 1 else str(r)  # a bare 1 might mean 1%
        return OwnScenario(numbers=Numbers(str(a), "", str(1 - b), "", rate, "", OBSERVED))

"""The editors of a scenario and of a question, and their previews."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from app.classes.plans.ready import EXAMPLE_SCENARIOS
from app.classes.questions import RoomQuestion, room_questions, told
from app.core.mixture import Problem, solve
from app.display.controls import Input
from app.views.render.pictures.givens import observed_population
from app.views.render.pictures.population import Population
from app.views.render.teach.versions import Version, version_of
from app.workshop.audit import questions
from app.workshop.authored import question, scenario
from app.workshop.authored.numbers import RATE_KINDS, has_inner_answers, lucky_mistakes
from app.workshop.authored.question import OwnQuestion, QuestionPage
from app.workshop.authored.reading import Entries, Invalid
from app.workshop.authored.scenario import OwnScenario, ScenarioPage
from app.workshop.story import Story

Written = TypeVar("Written", OwnScenario, OwnQuestion)
VERSIONS_SHOWN = 4


class Editor(ABC, Generic[Written]):
    """`content` is None while any entry is at fault."""

    template: ClassVar[str]
    preview_template: ClassVar[str]
    labels: ClassVar[Mapping[str, str]]
    entry_names: ClassVar[Sequence[str]]
    groups: ClassVar[Sequence[Sequence[str]]]  # of entries that give each other their meaning

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self.content: Written | None = None
        self.errors: Mapping[str, str] = {}
        try:
            self.content = self.read(entries)
        except Invalid as cause:
            self.errors = cause.errors

    @staticmethod
    @abstractmethod
    def read(entries: Entries) -> Written: ...

    @staticmethod
    @abstractmethod
    def starting_entries(example: str) -> Entries: ...

    def input(self, name: str, shows_error: bool) -> Input:
        error = self.errors.get(name, "") if shows_error else ""
        return Input(name, self.entries.get(name, ""), error)


class ScenarioEditor(Editor[OwnScenario]):
    template = "teach/editors/scenario.html"
    preview_template = "teach/editors/_scenario_preview.html"
    labels: ClassVar = {
        "title": "Title",
        "story": "Story",
        "cases": "Who or what is tested",
        "detector": "What the test is called",
        "s": "Those who have it are…",
        "n": "The others are…",
        "positive": "A + report calls them…",
        "negative": "A − report calls them…",
        "sensitivity": "Sensitivity",
        "sensitivity_to": "Highest sensitivity",
        "specificity": "Specificity",
        "specificity_to": "Highest specificity",
        "rate": "The rate",
        "rate_to": "Highest rate",
        "rate_kind": "Which rate do you know?",
        "numbers": "The numbers",
    }
    examples, rate_kinds, max_story = EXAMPLE_SCENARIOS, RATE_KINDS, scenario.MAX_STORY
    entry_names = scenario.ENTRY_NAMES
    groups = (("rate", "rate_to", "rate_kind"), ("s", "n"), ("positive", "negative"))
    read = staticmethod(OwnScenario.read)

    @staticmethod
    def starting_entries(example: str) -> Entries:
        return EXAMPLE_SCENARIOS.get(example, EXAMPLE_SCENARIOS["screening"]).entries

    @cached_property
    def _problems(self) -> Sequence[Problem]:
        return self.content.versions if self.content else ()

    @cached_property
    def story(self) -> Story:
        assert self.content
        return self.content.story_of(self._problems[0])

    @property
    def told(self) -> str:
        return told(ScenarioPage("preview", self.story))

    @property
    def population(self) -> Population:
        return observed_population(self.story)

    @property
    def prompts(self) -> list[str]:
        return [each.prompt for each in questions(self.story)]

    @property
    def version_count(self) -> int:
        return len(self._problems)

    @property
    def versions(self) -> list[Version]:
        return [version_of(problem) for problem in self._problems[:VERSIONS_SHOWN]]

    @property
    def sample_feedback(self) -> tuple[str, str] | None:
        """A common wrong answer for the base rate, and what a student who gives it is told."""
        typed = self.story.notation.write(self.story.problem.r)
        check = questions(self.story).t.judge(typed)
        return (typed, check.message) if check.mistakes else None

    @property
    def warnings(self) -> list[str]:
        problem = self.story.problem
        if not isinstance(solve(problem).t, Fraction):
            return [
                f"With these numbers the prevalence is {solve(problem).t}. Is that what you want?"
            ]
        found = []
        if problem.channel.a < problem.channel.b:
            found.append(
                "This test does worse than guessing. Check that you gave the specificity, "
                "and not the false positive rate."
            )
        if has_inner_answers(problem) and (mistake := next(lucky_mistakes(problem), None)):
            found.append(
                f"The mistake “{mistake.name}” gives nearly the right answer here, "
                "so it may go unnoticed."
            )
        return found


class QuestionEditor(Editor[OwnQuestion]):
    template = "teach/editors/question.html"
    preview_template = "teach/editors/_question_preview.html"
    labels: ClassVar = {
        "kind": "Students answer with",
        "prompt": "Question",
        "options": "Choices",
        **{name: f"Choice {letter}" for letter, name in question.OPTION_ENTRIES.items()},
        "right_option": "Right choice",
        "right_number": "Right answer",
        "tolerance": "Accept answers within",
        "explanation": "Explanation",
    }
    kinds, option_entries = question.KINDS, question.OPTION_ENTRIES
    max_prompt, max_explanation = question.MAX_PROMPT, question.MAX_EXPLANATION
    entry_names = question.ENTRY_NAMES
    groups = (("kind", "right_option", "right_number", "tolerance", *option_entries.values()),)
    read = staticmethod(OwnQuestion.read)

    @staticmethod
    def starting_entries(example: str) -> Entries:
        return {"kind": question.CHOICE}

    @property
    def asked(self) -> RoomQuestion:
        assert self.content
        return room_questions(QuestionPage("preview", self.content))[question.ANSWER]


EditorView = ScenarioEditor | QuestionEditor
EDITORS: Mapping[str, type[EditorView]] = {"scenario": ScenarioEditor, "question": QuestionEditor}

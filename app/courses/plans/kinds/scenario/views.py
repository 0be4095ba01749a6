"""The editor and the sheet of an instructor's own scenario."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from app.core.mixture import Problem, solve
from app.courses.plans.kinds.scenario import rules as scenario
from app.courses.plans.kinds.scenario.numbers import RATE_KINDS, Version, lucky_mistakes, version_of
from app.courses.plans.kinds.scenario.rules import OwnScenario, ScenarioPage
from app.courses.plans.ready import EXAMPLE_SCENARIOS
from app.courses.plans.views.editor import Editor
from app.engine.entries import Entries
from app.learn.board.audit import has_inner_answers, questions
from app.learn.board.pictures.givens import observed_population
from app.learn.board.pictures.population import Population
from app.learn.board.views.sheets import ExerciseSheet
from app.learn.story import Story
from app.web.activity.sheet import shows

VERSIONS_SHOWN = 4


class ScenarioEditor(Editor[OwnScenario]):
    template = "courses/plans/kinds/scenario/editor.html"
    preview_template = "courses/plans/kinds/scenario/_preview.html"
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
        return ScenarioPage("preview", self.story).statement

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


@shows(ScenarioPage)
class ScenarioSheet(ExerciseSheet):
    activity: ScenarioPage

    @property
    def lead(self) -> str:
        return self.activity.statement

    @property
    def check_edit(self) -> str:
        """The guess is a vote, so there is nothing to check."""
        return "" if self.beat_view.beat.answer in self.questions else super().check_edit

    @property
    def takeaway(self) -> str:
        return self.activity.takeaway if self.snapshot.complete else ""

    @property
    def solutions(self) -> list[tuple[str, str]]:
        return []

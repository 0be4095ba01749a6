"""The editor and the sheet of an instructor's own scenario."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.core.mixture import Channel, solve
from app.courses.plans.kinds.scenario import rules as scenario
from app.courses.plans.kinds.scenario.inverse import ScenarioPage
from app.courses.plans.kinds.scenario.numbers import PREVALENCE, RATE_KINDS, Version, lucky_mistakes
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.ready import EXAMPLE_SCENARIOS, copied
from app.courses.plans.views.editor import Editor
from app.display.figure import Figure
from app.engine.entries import Entries
from app.engine.keywords import in_words
from app.engine.mistake import Mistake
from app.i18n import N_, _, sentences
from app.learn.board.audit import has_inner_answers, questions
from app.learn.board.pictures.givens import observed_population
from app.learn.board.pictures.population import Population
from app.learn.board.views.sheets import ExerciseSheet
from app.learn.diagnosis import questions as forward
from app.learn.diagnosis.case import Case, Topic, exactly
from app.learn.diagnosis.views import first_tree
from app.learn.scenarios import PLAIN
from app.learn.story import Story
from app.web.activity.sheet import shows

VERSIONS_SHOWN = 4
NO_STORY = "no-story"


class Preview(NamedTuple):
    told: str
    picture: Population | Figure
    prompts: Sequence[str]
    wrong_answer: str  # a common one
    feedback: str
    warnings: Sequence[str]


def _warnings(channel: Channel, lucky: Iterator[Mistake]) -> Iterator[str]:
    if channel.a < channel.b:
        yield _(
            "This test does worse than guessing. Check that you gave the specificity, "
            "and not the false positive rate."
        )
    if mistake := next(lucky, None):
        yield _(
            "The mistake “%(name)s” gives nearly the right answer here, so it may go unnoticed.",
            name=mistake.name,
        )


def _inverse_preview(story: Story) -> Preview:
    problem, t = story.problem, solve(story.problem).t
    lucky = lucky_mistakes(problem) if has_inner_answers(problem) else iter(())
    warnings = list(_warnings(problem.channel, lucky))
    if not isinstance(t, Fraction):
        warnings = [
            _(
                "With these numbers the prevalence is “%(keyword)s”. Is that what you want?",
                keyword=in_words(t),
            )
        ]
    typed = story.notation.write(problem.r)
    check = questions(story).t.judge(typed)
    return Preview(
        story.text if story.scenario is PLAIN else ScenarioPage("", story).statement,
        observed_population(story),
        [each.prompt for each in questions(story)],
        typed,
        check.message if check.mistakes else "",
        warnings,
    )


def _forward_preview(case: Case) -> Preview:
    typed = exactly(case.diagnosis.channel.a)
    check = forward.POSITIVE_VALUE.question(case).judge(typed)
    return Preview(
        sentences(case.words.setting, case.statement),
        first_tree(case, knows_t=case.tells_prevalence),
        [case.say(part.prompt) for part in forward.parts_of(case)],
        typed,
        check.message if check.mistakes else "",
        list(_warnings(case.diagnosis.channel, forward.lucky_mistakes(case))),
    )


class ScenarioEditor(Editor[OwnScenario]):
    template = "courses/plans/kinds/scenario/editor.html"
    preview_template = "courses/plans/kinds/scenario/_preview.html"
    labels: ClassVar = {
        "title": N_("Title"),
        "story": N_("Story"),
        "cases": N_("Who or what is tested"),
        "detector": N_("What the test is called"),
        "s": N_("The group that has it"),
        "n": N_("The other group"),
        "positive": N_("What a + report says"),
        "negative": N_("What a − report says"),
        "sensitivity": N_("Sensitivity"),
        "sensitivity_to": N_("Highest sensitivity"),
        "specificity": N_("Specificity"),
        "specificity_to": N_("Highest specificity"),
        "rate": N_("The rate"),
        "rate_to": N_("Highest rate"),
        "rate_kind": N_("Which rate do you know?"),
        "asks": N_("What do students work out?"),
        "numbers": N_("The numbers"),
    }
    examples, rate_kinds, max_story = EXAMPLE_SCENARIOS, RATE_KINDS, scenario.MAX_STORY
    entry_names = scenario.ENTRY_NAMES
    groups = (("rate", "rate_to", "rate_kind", "asks"), ("s", "n"), ("positive", "negative"))
    no_story = NO_STORY
    read = staticmethod(OwnScenario.read)

    @staticmethod
    def starting_entries(example: str) -> Entries:
        if example == NO_STORY:
            return OwnScenario().entries
        return copied(EXAMPLE_SCENARIOS.get(example, EXAMPLE_SCENARIOS["screening"])).entries

    @property
    def asks(self) -> dict[str, str]:
        return {PREVALENCE: _("The prevalence"), **{str(topic): topic.label for topic in Topic}}

    @property
    def preview(self) -> Preview:
        assert self.content
        if self.content.topic:
            return _forward_preview(self.content.case_for("", ""))
        return _inverse_preview(self.content.story_for("", ""))

    @property
    def versions(self) -> list[Version]:
        return self.content.answer_key(VERSIONS_SHOWN) if self.content else []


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

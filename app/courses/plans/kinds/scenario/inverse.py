"""The page on which a student finds a scenario's prevalence."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from app.core.mixture import HALF
from app.display.numbers import as_percent
from app.engine.beat import Beat
from app.engine.field import Field
from app.engine.question import Check
from app.engine.snapshot import Snapshot
from app.i18n import _, lazy, sentences
from app.learn.board.audit import has_inner_answers
from app.learn.board.beats import FLAGS
from app.learn.board.board import Board
from app.learn.board.exercise import Exercise
from app.learn.board.fields import POSTERIOR
from app.learn.board.forecast_guess import ForecastGuess
from app.learn.scenarios import FROM_AUTHORS, Scenario, phrase
from app.learn.story import Story

_MAKE_A_GUESS = phrase(FROM_AUTHORS, "The dots are the {positive} {cases}. Make a quick guess.")


def accuracy(story: Story) -> str:
    """The two rates, under the names by which the instructor gave them."""
    a, b = story.problem.channel
    sensitivity, specificity = map(story.notation.write, (a, 1 - b))
    return _(
        "Its sensitivity is %(sensitivity)s, and its specificity is %(specificity)s.",
        sensitivity=sensitivity,
        specificity=specificity,
    )


def setting_and_legend(words: Scenario) -> str:
    """A story that names both its cases and its test needs no legend."""
    said = words.setting.casefold()
    is_said = all(name.casefold() in said for name in (words.cases, words.detector))
    return sentences(words.setting, "" if is_said else words.legend)


def _takeaway(story: Story) -> str:
    if not has_inner_answers(story.problem):
        return _("All your answers are correct.")
    t, forecast = map(as_percent, story.answers)
    return sentences(
        _("The base rate, or prevalence, is %(share)s.", share=t),
        story.forecast_in_counts,
        _("So the forecast, or positive predictive value, is %(share)s.", share=forecast),
    )


class ScenarioPage(Exercise):
    """A set problem that opens with its story, and with a guess where the forecast is in doubt."""

    opens_with_vote = True

    def __init__(self, id: str, story: Story) -> None:
        super().__init__(id, story.scenario.title, story)
        self.opening_candidate = HALF if story.has_tickets else Fraction(1, 10)
        self.guess = ForecastGuess(story) if has_inner_answers(story.problem) else None
        self.takeaway = lazy(_takeaway, story)
        self.fixed_questions = (self.guess.question,) if self.guess else ()
        told = Beat(
            "story",
            self.title,
            lazy(lambda: sentences(story.scenario.legend, story.observation, accuracy(story))),
            picture=FLAGS,
            story=story.scenario.setting,
        )
        guess = (self.guess.beat(story.later(_MAKE_A_GUESS)),) if self.guess else ()
        beats = (self.guess.recalled_in(beat) if self.guess else beat for beat in self.beats)
        self.beats = (told, *guess, *beats)

    @property
    def statement(self) -> str:
        words = self.story.scenario
        return sentences(setting_and_legend(words), self.story.text, accuracy(self.story))

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *([self.guess.closed_field] if self.guess else []))

    def after_edit(
        self, before: Snapshot[Board], after: Snapshot[Board], name: str
    ) -> Snapshot[Board]:
        can_see = after.model.matches or after.solution_shown or after.checks[POSTERIOR.name].passed
        return self.guess.close(before, after) if self.guess and can_see else after

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return (*self.audit(snapshot), *([self.guess.check(snapshot.state)] if self.guess else []))


scenario_page = lru_cache(maxsize=512)(ScenarioPage)
# An author may type the very title that is translated where it is ours.
plain_page = lru_cache(maxsize=256, typed=True)(Exercise)

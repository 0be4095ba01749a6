"""A guess at the forecast, which is made before the base rate has been found."""

from dataclasses import replace
from fractions import Fraction

from app.display.numbers import as_percent
from app.engine.beat import Beat
from app.engine.prediction import Prediction
from app.engine.question import ChoiceQuestion, Option
from app.engine.snapshot import Snapshot
from app.i18n import N_, _, lazy, sentences
from app.learn.board.beats import FLAGS
from app.learn.board.board import Board
from app.learn.board.fields import POSTERIOR
from app.learn.scenarios import WITH_GUESS, phrase
from app.learn.story import Story

FORECAST_GUESS = "guess"
_GUESSES = [Fraction(percent, 100) for percent in (10, 30, 50, 70, 90)]
_NEAREST = N_("That is the nearest choice, and you still need to work out the exact share.")
_TIED = N_("These two choices are equally near, and you still need to work out the exact share.")
_DEPENDS = phrase(
    WITH_GUESS,
    "The {n_cases} give flags too, so it depends on how common the {s_cases} are.",
    own="The {n_cases} give “{positive}” results too, so it depends on how common the {s_cases} "
    "are.",
)


def _choices(chance: Fraction, why: str) -> ChoiceQuestion:
    """Five round percents, of which the nearest counts as right. It has no name and no prompt."""
    least = min(abs(guess - chance) for guess in _GUESSES)
    nearest, *tied = (str(it) for it in _GUESSES if abs(it - chance) == least)
    options = [Option(str(guess), lazy(as_percent, guess)) for guess in _GUESSES]
    return ChoiceQuestion("", "", nearest, options, also_right=tied, why=why, prediction=True)


def guess_at_chance(chance: Fraction, reason: str = "") -> ChoiceQuestion:
    """Its solution gives the exact chance too."""
    exact = _(
        "That is the nearest choice to the true chance, %(chance)s.", chance=as_percent(chance)
    )
    return _choices(chance, sentences(exact, reason))


class ForecastGuess(Prediction):
    def __init__(self, story: Story) -> None:
        self._forecast = story.answers.posterior
        asked = _choices(self._forecast, "")
        why = lazy(sentences, _TIED if asked.also_right else _NEAREST, story.later(_DEPENDS))
        prompt = lazy(lambda: story.forecast_question)
        super().__init__(replace(asked, name=FORECAST_GUESS, prompt=prompt, why=why))

    def beat(self, prompt: str) -> Beat:
        return Beat(
            "guess",
            self.question.prompt,
            prompt,
            picture=FLAGS,
            answer=self.question.name,
            goal=lambda snapshot: bool(self.answer(snapshot.state)),
            feedback=self._acknowledge,
        )

    def recalled_in(self, beat: Beat) -> Beat:
        """The beat that asks for the forecast also recalls the guess."""
        return replace(beat, feedback=self._recall) if beat.answer == POSTERIOR.name else beat

    def _acknowledge(self, snapshot: Snapshot[Board]) -> str:
        if self.is_closed(snapshot.state):
            return _("You have seen the result, so a new guess will not count.")
        return _("Now see whether your guess holds.") if self.answer(snapshot.state) else ""

    def _recall(self, snapshot: Snapshot[Board]) -> str:
        if not snapshot.checks[POSTERIOR.name].passed:
            return ""
        found = _("That is %(share)s.", share=as_percent(self._forecast))
        guess = self.wording(snapshot.state)
        return sentences(found, guess and _("Your guess was %(guess)s.", guess=guess))

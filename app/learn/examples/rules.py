"""Examples with real-life numbers: a guess, the base rate, the forecast, and its curve."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from app.display.numbers import as_percent
from app.engine.beat import Beat
from app.engine.field import Field, Kind
from app.engine.question import Check
from app.engine.snapshot import Snapshot, Task
from app.i18n import N_, lazy, sentences
from app.learn.board import beats as board_beats
from app.learn.board.board import Board
from app.learn.board.exercise import DRAG_THE_HANDLE, SetProblem
from app.learn.board.fields import POSTERIOR, WHAT_IF
from app.learn.board.forecast_guess import ForecastGuess
from app.learn.scenarios import IN_EXAMPLES, phrase
from app.learn.story import REAL_LIFE, Story

PREFIX = "examples/"
CURVE = "curve"  # a picture
_EXPLORED = Field("explored", Kind.CREDIT)  # whether the point on the curve has been moved


class Example(SetProblem):
    opening_candidate = Fraction(1, 10)

    def __init__(self, story: Story) -> None:
        self.id = f"{PREFIX}{story.scenario.id}"
        self.title = story.scenario.title
        self.story = story
        self.instruction = lazy(lambda: sentences(story.scenario.setting, story.text))
        self.guess = ForecastGuess(story)
        self.fixed_questions = (self.guess.question,)
        self.beats = self._beats()

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), self.guess.closed_field, _EXPLORED)

    def after_edit(
        self, before: Snapshot[Board], after: Snapshot[Board], name: str
    ) -> Snapshot[Board]:
        if name == WHAT_IF.name and after.model.values[WHAT_IF] != before.model.values[WHAT_IF]:
            after = after.with_text({_EXPLORED: "yes"})
        can_see = after.model.matches or after.solution_shown or after.state[_EXPLORED]
        return self.guess.close(before, after) if can_see else after

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return (*self.audit(snapshot), self.guess.check(snapshot.state))

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        return [
            Task("match", N_("Match the count"), snapshot.model.matches),
            Task("posterior", N_("Give the forecast"), snapshot.checks[POSTERIOR.name].passed),
            Task("curve", N_("Try another base rate"), bool(snapshot.state[_EXPLORED])),
        ]

    def _beats(self) -> Sequence[Beat]:
        say, (t, posterior) = self.story.later, (lazy(as_percent, it) for it in self.story.answers)
        dots = say(phrase(IN_EXAMPLES, "The dots are the flagged {cases}. Make a quick guess."))
        guess = self.guess.beat(lazy(sentences, self.story.scenario.setting, dots))
        match = board_beats.match_beat(
            say(phrase(IN_EXAMPLES, "First, what share of all the {cases} is {s}?")),
            say(DRAG_THE_HANDLE),
            goal=lambda snapshot: snapshot.model.matches,
            explanation=N_("So the base rate is %(share)s.", share=t),
            result=N_("The base rate is %(share)s.", share=t),
            hints=(
                say(
                    phrase(
                        IN_EXAMPLES, "More {s_cases} give more flags. Which way must the count go?"
                    )
                ),
            ),
        )
        forecast = board_beats.posterior_beat(
            self.story,
            prompt=say(
                phrase(IN_EXAMPLES, "Work it out now. What share of the flagged {cases} is {s}?")
            ),
            keywords=False,
            needs=[match],
            result=N_("The forecast is %(share)s.", share=posterior),
            hints=(
                say(
                    phrase(
                        IN_EXAMPLES,
                        "Use a mix that matches. Divide the number of flagged {s_cases} by the "
                        "number of all the flagged {cases}.",
                    )
                ),
            ),
        )
        forecast = self.guess.recalled_in(forecast)
        curve = Beat(
            "curve",
            N_("What if the base rate were different?"),
            say(
                phrase(
                    IN_EXAMPLES, "The {detector} stays the same. Drag the point along the curve."
                )
            ),
            picture=CURVE,
            uses=[WHAT_IF.name],
            goal=lambda snapshot: snapshot.complete,
            needs=[match, forecast],
            explanation=say(
                phrase(
                    IN_EXAMPLES,
                    "When few {cases} are {s}, most flags are false alarms, even with a good "
                    "{detector}. You cannot judge a flag without the base rate.",
                )
            ),
        )
        return (guess, match, forecast, curve)


EXAMPLES = {example.id: example for example in map(Example, REAL_LIFE)}

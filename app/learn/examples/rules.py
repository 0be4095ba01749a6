"""Examples with real-life numbers: a guess, the base rate, the forecast, and its curve."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from app.display.numbers import as_percent
from app.engine.beat import Beat
from app.engine.field import Field, Kind
from app.engine.question import Check
from app.engine.snapshot import Snapshot, Task
from app.learn.board import beats as board_beats
from app.learn.board.board import Board
from app.learn.board.exercise import SetProblem
from app.learn.board.fields import POSTERIOR, WHAT_IF
from app.learn.board.forecast_guess import ForecastGuess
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
        self.instruction = f"{story.scenario.setting} {story.text}"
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
            Task("match", "Match the count", snapshot.model.matches),
            Task("posterior", "Give the forecast", snapshot.checks[POSTERIOR.name].passed),
            Task("curve", "Try another base rate", bool(snapshot.state[_EXPLORED])),
        ]

    def _beats(self) -> Sequence[Beat]:
        say, (t, posterior) = self.story.say, self.story.answers
        guess = self.guess.beat(say("{setting} Each dot is a flagged {case}. Make a quick guess."))
        match = board_beats.match_beat(
            say("First, what share of all the {cases} is {s}?"),
            say("The dots are the flagged {cases}. Drag the handle until they end at the line."),
            goal=lambda snapshot: snapshot.model.matches,
            explanation=f"So the base rate is {as_percent(t)}.",
            result=f"The base rate is {as_percent(t)}.",
            hints=(say("More {s_cases} give more flags. Which way must the count go?"),),
        )
        forecast = board_beats.posterior_beat(
            self.story,
            prompt=say("Work it out now. What share of the flagged {cases} is {s}?"),
            keywords=False,
            needs=[match],
            result=f"The forecast is {as_percent(posterior)}.",
            hints=(say("Divide the number of flagged {s_cases} by the number of all the dots."),),
        )
        forecast = self.guess.recalled_in(forecast)
        curve = Beat(
            "curve",
            "What if the base rate were different?",
            say("The {detector} stays the same. Drag the point along the curve."),
            picture=CURVE,
            uses=[WHAT_IF.name],
            goal=lambda snapshot: snapshot.complete,
            needs=[match, forecast],
            explanation=say(
                "When few {cases} are {s}, most flags are false alarms, even with a good "
                "{detector}. You cannot judge a flag without the base rate."
            ),
        )
        return (guess, match, forecast, curve)


EXAMPLES = {example.id: example for example in map(Example, REAL_LIFE)}

"""A lab's task: a run of beats that share some settings."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import pairwise

from app.engine.field import Field
from app.engine.question import ChoiceQuestion, Option
from app.learn.labs.common.beats import Ask, Goal, LabBeat, Obstacle, Predict


@dataclass(frozen=True)
class LabTask:
    """The id is stored, so it never changes."""

    id: str
    title: str
    beats: Sequence[LabBeat]
    _: KW_ONLY
    picture: str  # the one that is shown with the numbers
    settings: Collection[Field]  # an error in any other setting does not hold this task up
    unusable: Obstacle | None = None  # if numbers that can each be read do not fit together

    @property
    def goals(self) -> list[Goal]:
        return [beat for beat in self.beats if isinstance(beat, Goal)]

    @property
    def required(self) -> list[Goal | Ask]:
        return [
            beat
            for beat in self.beats
            if isinstance(beat, Ask) or (isinstance(beat, Goal) and not beat.optional)
        ]

    @property
    def trials(self) -> list[tuple[Predict, Goal]]:
        """Each prediction, with the goal that tests it."""
        return [
            (first, second)
            for first, second in pairwise(self.beats)
            if isinstance(first, Predict) and isinstance(second, Goal)
        ]

    def followed_by(self, beat: LabBeat) -> "LabTask":
        return replace(self, beats=(*self.beats, beat))

    def trial_of(self, beat: LabBeat) -> tuple[Predict, Goal] | None:
        return next((trial for trial in self.trials if beat is trial[0] or beat is trial[1]), None)


def prediction(name: str, prompt: str, truth: str, **options: str) -> ChoiceQuestion:
    """A prediction between options, which are given as value=text."""
    listed = [Option(value, text) for value, text in options.items()]
    return ChoiceQuestion(name, prompt, truth, listed, prediction=True)

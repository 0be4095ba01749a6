"""A prediction: an answer that counts only if it is made before the result can be seen."""

from typing import TypeVar

from app.engine.field import Field, Kind
from app.engine.question import Check, Question
from app.engine.snapshot import Snapshot
from app.engine.state import State

Model = TypeVar("Model")

_NONE = "none"


class Prediction:
    """Its field still takes answers once it is closed, but they are not votes."""

    def __init__(self, question: Question) -> None:
        self.question = question
        # Empty while it is open. Then it holds what had been chosen, or _NONE.
        self.closed_field = Field(self.closed_name(question.name), Kind.SEEN)

    @staticmethod
    def closed_name(name: str) -> str:
        return f"{name}-in-time"

    def answer(self, state: State) -> str:
        return state[self.question.field]

    def is_closed(self, state: State) -> bool:
        return bool(state[self.closed_field])

    def made(self, state: State) -> str:
        """The answer that was given in time, if any was."""
        chosen = state[self.closed_field] or self.answer(state)
        return chosen if chosen != _NONE and self.question.vote(chosen).is_vote else ""

    def wording(self, state: State) -> str:
        """That answer, as the student saw it."""
        return self.question.text_of(self.made(state))

    def check(self, state: State) -> Check:
        return self.question.vote("" if self.is_closed(state) else self.answer(state))

    def close(self, before: Snapshot[Model], after: Snapshot[Model]) -> Snapshot[Model]:
        """Call this for an edit after which the result can be seen."""
        return after.with_text({self.closed_field: self.made(before.state) or _NONE})

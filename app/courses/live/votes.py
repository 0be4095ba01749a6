"""Asking the room: the stages of a vote and of a survey, and the votes that are cast."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from app.courses.assignment import Assignment
from app.engine.edit import Refused
from app.engine.prediction import Prediction
from app.engine.record import Entry
from app.engine.state import State
from app.learn.guide.opening import GUESS, guess_in_time
from app.learn.guide.steps import WorkedStep
from app.learn.labs.response.lab import RESPONSE
from app.learn.teachable import RoomQuestion

SURVEY_PAGE = RESPONSE.id


class Stage(StrEnum):
    """Peer instruction, in order. The values are stored."""

    FIRST_VOTE = "first"
    DISCUSS = "discuss"
    SECOND_VOTE = "second"
    REVEAL = "reveal"


class SurveyStage(StrEnum):
    ASK = "ask"
    COUNT = "count"


ROUNDS: Mapping[str, int] = {Stage.FIRST_VOTE: 1, Stage.SECOND_VOTE: 2}


class Vote(NamedTuple):
    """A question that is being put to the room."""

    page: str
    question: RoomQuestion
    stage: Stage

    @property
    def round(self) -> int:
        """The round that is open, or 0 if none is."""
        return ROUNDS.get(self.stage, 0)

    @property
    def is_revealed(self) -> bool:
        return self.stage is Stage.REVEAL

    @property
    def id(self) -> str:
        """A ballot names it, so that a late one cannot count toward another round or question."""
        return f"{self.stage} {self.page} {self.question.name}"


class Ballot(NamedTuple):
    learner: str
    page: str
    question: str
    round: int
    typed: str
    at: float
    from_page: bool | None = None  # true for an answer on the page that was counted as a vote

    @property
    def cast_at(self) -> float:
        """An answer that was copied from the page comes before whatever is there now."""
        return 0 if self.from_page else self.at


def current_vote(assignment: Assignment) -> Vote | None:
    if assignment.stage not in list(Stage):
        return None
    question = assignment.activity(assignment.showing).room_questions[assignment.question]
    return Vote(assignment.showing, question, Stage(assignment.stage))


def current_survey(assignment: Assignment) -> str:
    """The id of the question that the room is asked through the coin, if there is one."""
    return assignment.question if assignment.stage in list(SurveyStage) else ""


def pages_to_read(vote: Vote) -> list[str]:
    """The pages whose record `answers_so_far` needs. Step 1 answers the opening guess."""
    return [vote.page, WorkedStep.id] if vote.question.question is GUESS else [vote.page]


def answers_so_far(
    asked: RoomQuestion, entries: Iterable[Entry], texts: Mapping[str, Mapping[str, str]]
) -> dict[str, str]:
    """What each student said on the page before they could see the answer."""
    by_learner = defaultdict(list)
    for entry in entries:
        by_learner[entry.learner].append(entry)
    answers = {}
    for learner, text in texts.items():
        with suppress(Refused):
            answers[learner] = asked.read(_answer_in_time(asked, by_learner[learner], text))
    return answers


def _answer_in_time(asked: RoomQuestion, entries: Sequence[Entry], text: Mapping[str, str]) -> str:
    question, current = asked.question, text.get(asked.name, "")
    if question is None:
        return current
    if question is GUESS:
        return guess_in_time(current, entries)
    if question.prediction:
        prediction = Prediction(question)
        unclosed = {question.name: "", prediction.closed_field.name: ""}
        return prediction.made(State({**unclosed, **text}, {}))
    attempts = (
        each.typed
        for each in entries
        if (each.question, each.problem) == (asked.name, question.problem_id)
        and not (each.other_problem or each.after_reveal)
    )
    return next(attempts, "")  # a later one has had feedback

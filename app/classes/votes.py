"""Asking the room: the stages of a vote and of a survey, and the votes that are cast."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from app.classes.classroom import Classroom
from app.classes.questions import RoomQuestion, room_questions
from app.engine.record import VOTE, Entry
from app.labs.response.lab import ResponseLab

SURVEY_PAGE = ResponseLab.id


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


def current_vote(classroom: Classroom) -> Vote | None:
    if classroom.stage not in list(Stage):
        return None
    question = room_questions(classroom.activity(classroom.showing))[classroom.question]
    return Vote(classroom.showing, question, Stage(classroom.stage))


def current_survey(classroom: Classroom) -> str:
    """The id of the question that the room is asked through the coin, if there is one."""
    return classroom.question if classroom.stage in list(SurveyStage) else ""


def answers_so_far(asked: RoomQuestion, entries: Iterable[Entry]) -> dict[str, str]:
    """What each student has said on the page, to count as their first vote.

    That is their last prediction, or their first answer, because a later one has had feedback.
    """
    problem_id = asked.question.problem_id if asked.question else ""
    answers: dict[str, str] = {}
    for entry in entries:
        if entry.question != asked.name or not entry.is_answer or entry.other_problem:
            continue
        if entry.verdict == VOTE or (entry.problem == problem_id and entry.learner not in answers):
            answers[entry.learner] = entry.typed
    return answers

"""What a student sees while the room is being asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from app.courses.assignment import Assignment
from app.courses.live.views.still import StillPicture, still_picture
from app.courses.live.votes import ROUNDS, Stage, SurveyStage, Vote
from app.engine.question import TypedQuestion
from app.engine.record import VOTE
from app.i18n import N_, Np_
from app.learn.labs.response import room
from app.web.jobs import Jobs

STAGE_NAMES = {
    Stage.FIRST_VOTE: N_("First vote"),
    Stage.DISCUSS: Np_("stage of a vote", "Discuss"),
    Stage.SECOND_VOTE: N_("Second vote"),
    Stage.REVEAL: Np_("stage of a vote", "Reveal"),
}
INSTRUCTIONS = {
    Stage.FIRST_VOTE: N_("Answer on your own, without talking."),
    Stage.DISCUSS: N_("Find someone who answered differently. Explain your reasons to each other."),
    Stage.SECOND_VOTE: N_("Vote again, even if your answer is the same."),
    Stage.REVEAL: N_("The voting is over."),
}
ROUND_NAMES = {number: STAGE_NAMES[Stage(stage)] for stage, number in ROUNDS.items()}


class Unsent(NamedTuple):
    """An answer that was not counted, and why."""

    text: str = ""
    error: str = ""


class OwnVote(NamedTuple):
    round: int
    wording: str
    verdict: str


@dataclass(frozen=True)
class BallotView:
    template: ClassVar[str] = "courses/live/_ballot.html"

    vote: Vote
    own: Mapping[int, str]  # by round
    unsent: Unsent
    jobs: Jobs
    must_confirm: bool  # an answer on the page is in the totals, but earns no points as a vote

    @property
    def stage_name(self) -> str:
        return STAGE_NAMES[self.vote.stage]

    @property
    def instruction(self) -> str:
        return INSTRUCTIONS[self.vote.stage]

    @property
    def picture(self) -> StillPicture | None:
        return still_picture(self.vote.question.story, self.vote.question.lab, self.jobs)

    @property
    def chosen(self) -> str:
        """The vote that is counted in the open round."""
        return self.own.get(self.vote.round, "")

    @property
    def last_vote(self) -> str:
        return self.own[max(self.own)] if self.own else ""

    @property
    def vote_to_keep(self) -> str:
        """The first vote, while the second round is waiting for this student."""
        is_awaited = self.vote.stage is Stage.SECOND_VOTE and not self.chosen
        return self.own.get(1, "") if is_awaited else ""

    @property
    def offers_keywords(self) -> bool:
        question = self.vote.question.question
        return isinstance(question, TypedQuestion) and question.keywords

    @property
    def earlier_votes(self) -> list[OwnVote]:
        """They are marked only at the reveal, and a prediction never is."""
        asked = self.vote.question
        is_marked = self.vote.is_revealed and not asked.is_prediction
        return [
            OwnVote(
                number,
                asked.wording(typed),
                asked.verdict(typed) if is_marked else VOTE,
            )
            for number, typed in sorted(self.own.items())
            if number != self.vote.round
        ]


@dataclass(frozen=True)
class SurveyView:
    template: ClassVar[str] = "courses/live/_survey.html"
    truthful: ClassVar = room.COIN.c

    assignment: Assignment
    is_closed: bool
    has_replied: bool
    unsent: Unsent

    @property
    def prompt(self) -> str:
        return room.QUESTIONS[self.assignment.question]

    @property
    def takes_replies(self) -> bool:
        return self.assignment.stage == SurveyStage.ASK and not self.is_closed

    @property
    def can_reply(self) -> bool:
        return self.takes_replies and not self.has_replied

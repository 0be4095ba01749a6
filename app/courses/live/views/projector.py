"""The projector: the page's story and picture, the class's state, and one question's results."""

import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from app.courses.assignment import Kind
from app.courses.live.overview import Overview
from app.courses.live.tallies import Answers, prompt_for_all
from app.courses.live.views import clicker, controls
from app.courses.live.views.ballot import STAGE_NAMES
from app.courses.live.views.controls import Control
from app.courses.live.views.still import StillPicture, still_picture
from app.courses.live.views.votes import VoteCount
from app.courses.live.views.wall_panels import AnswersPanel, SurveyPanel, VotePanel, WitnessPanel
from app.courses.live.votes import (
    ROUNDS,
    SURVEY_PAGE,
    Ballot,
    Stage,
    SurveyStage,
    current_survey,
    current_vote,
)
from app.i18n import _, pgettext
from app.learn.labs.response import room
from app.learn.teachable import RoomQuestion
from app.web.jobs import Jobs

_WITNESSES = ""  # in place of a question's name


class RoomData(NamedTuple):
    """Only what the wall is showing is loaded."""

    answers: Sequence[Answers] = ()
    texts: Sequence[Mapping[str, str]] = ()
    ballots: Sequence[Ballot] = ()
    replies: room.Replies = room.Replies()


class QuestionChoice(NamedTuple):
    prompt: str
    controls: Sequence[Control]
    is_guess: bool = False  # a page may ask the same again, to be worked out


class ProjectorView:
    template: ClassVar[str] = "courses/live/projector/_wall.html"

    def __init__(self, overview: Overview, data: RoomData, jobs: Jobs) -> None:
        self.assignment, self._data, self._jobs = overview.assignment, data, jobs
        self.page = self.assignment.plan.page(self.assignment.showing)
        self.activity = self.page.activity()
        self.size = len(overview.students)
        self.done = overview.done_counts[self.page.id]
        is_secret = self.assignment.keeps_answers_secret(time.time())
        self._asked = {} if is_secret else self.activity.room_questions
        self._vote, self._survey = current_vote(self.assignment), current_survey(self.assignment)

    # The question whose results are shown.

    @cached_property
    def _with_results(self) -> list[str]:
        """The questions that the clicker goes through."""
        answered = {each.question for each in self._data.answers} | {self.assignment.question}
        names = [name for name in self._asked if name in answered]
        if self.activity.collects_witnesses:
            return [_WITNESSES, *names]
        return names or [next(iter(self._asked), _WITNESSES)]

    @property
    def _shown(self) -> str:
        wanted = self.assignment.question
        return wanted if wanted in self._with_results else self._with_results[0]

    @cached_property
    def _question(self) -> RoomQuestion | None:
        if self._vote:
            return self._vote.question
        return self._asked.get(self._shown) if self.assignment.results else None

    @cached_property
    def panel(self) -> AnswersPanel | WitnessPanel | VotePanel | SurveyPanel | None:
        data = self._data
        if self._vote:
            return VotePanel(self._vote, VoteCount(self._vote.question, data.ballots))
        if self._survey:
            return SurveyPanel(self._survey, self.assignment.stage == SurveyStage.ASK, data.replies)
        if self._question:
            differs = self.page.kind.differs_by_student
            return AnswersPanel(self._question, differs, data.answers, data.texts)
        if self.assignment.results and self.activity.collects_witnesses:
            return WitnessPanel(data.answers, self.size)
        return None

    # The story and its picture.

    @property
    def own_question(self) -> RoomQuestion | None:
        """An instructor's question has no title or story, and is itself all that is on its page."""
        return next(iter(self._asked.values())) if self.page.kind.counts_votes else None

    @property
    def title(self) -> str:
        return "" if self.own_question else self.activity.title

    @property
    def story(self) -> list[str]:
        if self._survey:
            return []
        if self._question:
            return [self._question.context] if self._question.context else []
        sentences = list(self.activity.introduction)
        if self.page.kind.differs_by_student:
            example = _("These numbers are an example. Your own are on your screen.")
            own = _("Work on your own device. You have your own numbers there.")
            sentences.append(example if any(sentences) else own)
        return [each for each in sentences if each]

    @cached_property
    def picture(self) -> StillPicture | None:
        if self._survey:
            return None
        if self._question:
            return still_picture(self._question.story, self._question.lab, self._jobs)
        return still_picture(*self.activity.scene, self._jobs)

    # The class's state, and the controls.

    @property
    def states(self) -> list[str]:
        pace = _("Everyone is held here") if self.assignment.pace else _("Self-paced")
        if not self.assignment.pace and not self.assignment.stage:
            pace = _("Self-paced: students' screens do not follow this one")
        return [pace, *controls.unusual_states(self.assignment)]

    @property
    def back(self) -> str:
        return clicker.back(self.assignment, self._with_results, self._shown)

    @property
    def onward(self) -> Control | None:
        return clicker.onward(self.assignment, self._with_results, self._shown)

    @property
    def switches(self) -> list[Control]:
        if self.assignment.pace:
            hold = Control(_("Let everyone go on"), "pace=", "set-pace")
        else:
            hold = Control(
                _("Hold everyone here"), f"pace={self.page.id}", "set-pace", stands_out=True
            )
        is_waiting = self.assignment.kind == Kind.LECTURE and not self.assignment.is_live
        first = controls.state_control(self.assignment) if is_waiting else None
        joining = controls.joining_switch(self.assignment.course)
        return [first or hold, *controls.switches(self.assignment), joining]

    @property
    def results_switch(self) -> list[Control]:
        is_offered = self._asked and not self.assignment.stage
        return [controls.results_switch(self.assignment)] if is_offered else []

    @property
    def stage_controls(self) -> list[Control]:
        """Empty unless the room is being asked."""
        if not self._vote:
            return [Control(_("End the survey"), clicker.END, "end")] if self._survey else []
        name, now = self._vote.question.name, self._vote.stage
        stages = (
            Control(
                text,
                clicker.vote_control(stage, self.page.id, name),
                f"stage-{stage}",
                stage is now,
            )
            for stage, text in STAGE_NAMES.items()
            if now is not Stage.REVEAL or stage not in ROUNDS
        )
        return [*stages, Control(_("End the vote"), clicker.END, "end")]

    @property
    def revealed_vote(self) -> str:
        """Its id, by which it can be started again."""
        return self._vote.id if self._vote and self._vote.is_revealed else ""

    @property
    def page_choices(self) -> list[Control]:
        return [
            Control(
                page.name,
                clicker.page_control(self.assignment, page.id),
                stands_out=page is self.page,
            )
            for page in self.assignment.plan.pages
        ]

    @property
    def question_choices(self) -> list[QuestionChoice]:
        return [
            QuestionChoice(
                each.title or prompt_for_all(each, self.page.kind.differs_by_student),
                [
                    Control(
                        pgettext("button that asks the room", "Vote"),
                        clicker.vote_control(Stage.FIRST_VOTE, self.page.id, name),
                    ),
                    Control(_("Results"), f"answers={self.page.id} {name}"),
                ],
                each.is_prediction,
            )
            for name, each in self._asked.items()
        ]

    @property
    def survey_choices(self) -> list[QuestionChoice]:
        return [
            QuestionChoice(
                prompt,
                [
                    Control(
                        pgettext("button that asks the room", "Ask"),
                        f"survey={SurveyStage.ASK} {id}",
                    )
                ],
            )
            for id, prompt in room.QUESTIONS.items()
            if self.page.id == SURVEY_PAGE
        ]

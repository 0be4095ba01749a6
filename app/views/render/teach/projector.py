"""The projector: the page's story and picture, the class's state, and one question's results."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from app.classes.overview import Overview
from app.classes.questions import RoomQuestion, room_questions, told
from app.classes.tallies import Answers, prompt_for_all
from app.classes.votes import (
    ROUNDS,
    SURVEY_PAGE,
    Ballot,
    Stage,
    SurveyStage,
    current_survey,
    current_vote,
)
from app.labs.common.jobs import Jobs
from app.labs.common.lab import Lab
from app.labs.response import room
from app.views.render.ballot import STAGE_NAMES
from app.views.render.pictures.givens import StillPicture, still_picture
from app.views.render.teach import clicker, controls
from app.views.render.teach.controls import Control
from app.views.render.teach.votes import VoteCount
from app.views.render.teach.wall_panels import AnswersPanel, SurveyPanel, VotePanel, WitnessPanel
from app.workshop.authored.question import QuestionPage
from app.workshop.board import BoardActivity
from app.workshop.guide import CONCLUSION, OPENING, WRAP_UP
from app.workshop.guide.problems import WORKED
from app.workshop.guide.steps import BlindStep, Step
from app.workshop.lesson import LessonSection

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


class ProjectorView:
    template: ClassVar[str] = "teach/projector/_wall.html"

    def __init__(self, overview: Overview, data: RoomData, jobs: Jobs) -> None:
        self.classroom, self._data, self._jobs = overview.classroom, data, jobs
        self.page = self.classroom.plan.page(self.classroom.showing)
        self.activity = self.page.activity()
        self.size = len(overview.students)
        self.done = overview.done_counts[self.page.id]
        self._asked = room_questions(self.activity)
        self._vote, self._survey = current_vote(self.classroom), current_survey(self.classroom)

    # The question whose results are shown.

    @cached_property
    def _with_results(self) -> list[str]:
        """The questions that the clicker goes through."""
        answered = {each.question for each in self._data.answers} | {self.classroom.question}
        names = [name for name in self._asked if name in answered]
        if isinstance(self.activity, BlindStep):
            return [_WITNESSES, *names]
        return names or [next(iter(self._asked), _WITNESSES)]

    @property
    def _shown(self) -> str:
        wanted = self.classroom.question
        return wanted if wanted in self._with_results else self._with_results[0]

    @cached_property
    def _question(self) -> RoomQuestion | None:
        if self._vote:
            return self._vote.question
        return self._asked.get(self._shown) if self.classroom.results else None

    @cached_property
    def panel(self) -> AnswersPanel | WitnessPanel | VotePanel | SurveyPanel | None:
        data = self._data
        if self._vote:
            return VotePanel(self._vote, VoteCount(self._vote.question, data.ballots))
        if self._survey:
            return SurveyPanel(self._survey, self.classroom.stage == SurveyStage.ASK, data.replies)
        if self._question:
            differs = self.page.differs_by_student
            return AnswersPanel(self._question, differs, data.answers, data.texts)
        if self.classroom.results and isinstance(self.activity, BlindStep):
            return WitnessPanel(data.answers, self.size)
        return None

    # The story and its picture.

    @property
    def own_question(self) -> RoomQuestion | None:
        """An instructor's question has no title or story, and is itself all that is on its page."""
        is_own = isinstance(self.activity, QuestionPage)
        return next(iter(self._asked.values())) if is_own else None

    @property
    def title(self) -> str:
        return "" if self.own_question else self.activity.title

    @property
    def story(self) -> list[str]:
        if self._survey:
            return []
        if self._question:
            return [self._question.context] if self._question.context else []
        if not isinstance(self.activity, BoardActivity):
            return [self.activity.instruction] if self.activity.instruction else []
        sentences = [told(self.activity), self.activity.instruction]
        if isinstance(self.activity, Step) and self.activity.opening_story != self.activity.story:
            sentences[0] = self.activity.opening_story.text
        if self.page.differs_by_student:
            sentences.append("These numbers are an example. Your own are on your screen.")
        return [each for each in sentences if each]

    @cached_property
    def picture(self) -> StillPicture | None:
        activity = self.activity
        if self._survey:
            return None
        if self._question:
            return still_picture(self._question.story, self._question.lab, self._jobs)
        if isinstance(activity, Lab):
            return still_picture(None, activity.snapshot(), self._jobs)
        if isinstance(activity, BoardActivity):
            story = activity.opening_story if isinstance(activity, Step) else activity.story
            return StillPicture.of_story(story)
        is_factory = activity in (OPENING, WRAP_UP, CONCLUSION) or isinstance(
            activity, LessonSection
        )
        return StillPicture.of_story(WORKED) if is_factory else None

    # The class's state, and the controls.

    @property
    def states(self) -> list[str]:
        pace = "Everyone is held here" if self.classroom.pace else "Self-paced"
        if not self.classroom.pace and not self.classroom.stage:
            pace = "Self-paced: students' screens do not follow this one"
        return [pace, *controls.unusual_states(self.classroom)]

    @property
    def back(self) -> str:
        return clicker.back(self.classroom, self._with_results, self._shown)

    @property
    def onward(self) -> Control | None:
        return clicker.onward(self.classroom, self._with_results, self._shown)

    @property
    def switches(self) -> list[Control]:
        if self.classroom.pace:
            hold = Control("Let everyone go on", "pace=", "set-pace")
        else:
            hold = Control(
                "Hold everyone here", f"pace={self.page.id}", "set-pace", stands_out=True
            )
        return [hold, *controls.switches(self.classroom)]

    @property
    def results_switch(self) -> list[Control]:
        is_offered = self._asked and not self.classroom.stage
        return [controls.results_switch(self.classroom)] if is_offered else []

    @property
    def stage_controls(self) -> list[Control]:
        """Empty unless the room is being asked."""
        if not self._vote:
            return [Control("End the survey", clicker.END, "end")] if self._survey else []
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
        return [*stages, Control("End the vote", clicker.END, "end")]

    @property
    def revealed_vote(self) -> str:
        """Its id, by which it can be started again."""
        return self._vote.id if self._vote and self._vote.is_revealed else ""

    @property
    def page_choices(self) -> list[Control]:
        return [
            Control(
                page.name,
                clicker.page_control(self.classroom, page.id),
                stands_out=page is self.page,
            )
            for page in self.classroom.plan.pages
        ]

    @property
    def question_choices(self) -> list[QuestionChoice]:
        return [
            QuestionChoice(
                each.title or prompt_for_all(each, self.page.differs_by_student),
                [
                    Control("Vote", clicker.vote_control(Stage.FIRST_VOTE, self.page.id, name)),
                    Control("Results", f"answers={self.page.id} {name}"),
                ],
            )
            for name, each in self._asked.items()
        ]

    @property
    def survey_choices(self) -> list[QuestionChoice]:
        return [
            QuestionChoice(prompt, [Control("Ask", f"survey={SurveyStage.ASK} {id}")])
            for id, prompt in room.QUESTIONS.items()
            if self.page.id == SURVEY_PAGE
        ]

"""What Back and Next do on the projector, so that a clicker's two buttons can run a lecture."""

from collections.abc import Sequence

from app.courses.classroom import Classroom
from app.courses.live.views.controls import Control
from app.courses.live.votes import SURVEY_PAGE, Stage, SurveyStage, current_survey, current_vote
from app.learn.labs.response.room import QUESTIONS
from app.web.navigation import neighbours

END = "vote="
_TO_STAGE = {
    Stage.DISCUSS: "Next: show and discuss",
    Stage.SECOND_VOTE: "Next: vote again",
    Stage.REVEAL: "Next: reveal",
}


def vote_control(stage: str, page: str, question: str) -> str:
    return f"vote={stage} {page} {question}"


def page_control(classroom: Classroom, page: str) -> str:
    """While the class is held, moving the projector moves everyone."""
    return f"{'pace' if classroom.pace else 'showing'}={page}"


def opening_vote(classroom: Classroom, page: str) -> str:
    """The control that starts the vote with which the page opens, if it has one."""
    asked = classroom.activity(page).room_questions.values()
    name = next((each.name for each in asked if each.opens_its_page), "")
    return name and vote_control(Stage.FIRST_VOTE, page, name)


def _is_only_a_vote(classroom: Classroom) -> bool:
    """A held class has nothing to do on the page of an instructor's question, except to vote."""
    return bool(classroom.pace) and classroom.showing in classroom.plan.own_questions


def onward(classroom: Classroom, answered: Sequence[str], shown: str) -> Control | None:
    """`answered` are the questions that have results to show, and `shown` is on the wall."""
    page = classroom.showing
    if vote := current_vote(classroom):
        if stage := neighbours(Stage, vote.stage)[1]:
            return Control(_TO_STAGE[Stage(stage)], vote_control(stage, page, vote.question.name))
        return (_next_page(classroom) if _is_only_a_vote(classroom) else None) or Control(
            "Next: back to the page", END
        )
    if survey := current_survey(classroom):
        if classroom.stage == SurveyStage.ASK:
            return Control("Next: count the replies", f"survey={SurveyStage.COUNT} {survey}")
        return Control("Next: back to the lab", END)
    if classroom.results and (question := neighbours(answered, shown)[1]) is not None:
        return Control("Next question", f"answers={page} {question}")
    if classroom.pace and not classroom.question and not classroom.results:
        if start := opening_vote(classroom, page):
            return Control("Next: start the vote", start)
        if page == SURVEY_PAGE:
            return Control(
                "Next: survey the room", f"survey={SurveyStage.ASK} {next(iter(QUESTIONS))}"
            )
    return _next_page(classroom)


def _next_page(classroom: Classroom) -> Control | None:
    """A held class votes as it arrives, before anyone can look the answer up on the page."""
    if not (page := neighbours(classroom.pages, classroom.showing)[1]):
        return None
    if classroom.pace and (start := opening_vote(classroom, page)):
        return Control(f"Next: vote on {classroom.pages[page]}", start)
    return Control(f"Next: {classroom.pages[page]}", page_control(classroom, page))


def back(classroom: Classroom, answered: Sequence[str], shown: str) -> str:
    """Empty on the first page."""
    page = classroom.showing
    if vote := current_vote(classroom):
        # No round opens again after the reveal, so Back leaves the vote from there too.
        stage = None if vote.is_revealed else neighbours(Stage, vote.stage)[0]
        if stage:
            return vote_control(stage, page, vote.question.name)
        return (_earlier_page(classroom) if _is_only_a_vote(classroom) else "") or END
    if survey := current_survey(classroom):
        return END if classroom.stage == SurveyStage.ASK else f"survey={SurveyStage.ASK} {survey}"
    if classroom.results:
        question = neighbours(answered, shown)[0]
        return "results=off" if question is None else f"answers={page} {question}"
    return _earlier_page(classroom)


def _earlier_page(classroom: Classroom) -> str:
    earlier = neighbours(classroom.pages, classroom.showing)[0]
    return page_control(classroom, earlier) if earlier else ""

"""What Back and Next do on the projector, so that a clicker's two buttons can run a lecture."""

from collections.abc import Sequence

from app.courses.assignment import Assignment
from app.courses.live.views.controls import Control
from app.courses.live.votes import SURVEY_PAGE, Stage, SurveyStage, current_survey, current_vote
from app.i18n import N_, _
from app.learn.labs.response.room import QUESTIONS
from app.web.navigation import neighbours

END = "vote="
_TO_STAGE = {
    Stage.DISCUSS: N_("Next: show and discuss"),
    Stage.SECOND_VOTE: N_("Next: vote again"),
    Stage.REVEAL: N_("Next: reveal"),
}


def vote_control(stage: str, page: str, question: str) -> str:
    return f"vote={stage} {page} {question}"


def page_control(assignment: Assignment, page: str) -> str:
    """While the class is held, moving the projector moves everyone."""
    return f"{'pace' if assignment.pace else 'showing'}={page}"


def opening_vote(assignment: Assignment, page: str) -> str:
    """The control that starts the vote with which the page opens, if it has one."""
    asked = assignment.activity(page).room_questions.values()
    name = next((each.name for each in asked if each.opens_its_page), "")
    return name and vote_control(Stage.FIRST_VOTE, page, name)


def _is_only_a_vote(assignment: Assignment) -> bool:
    """A held class has nothing to do on the page of an instructor's question, except to vote."""
    return bool(assignment.pace) and assignment.showing in assignment.plan.own_questions


def onward(assignment: Assignment, answered: Sequence[str], shown: str) -> Control | None:
    """`answered` are the questions that have results to show, and `shown` is on the wall."""
    page = assignment.showing
    if vote := current_vote(assignment):
        if stage := neighbours(Stage, vote.stage)[1]:
            return Control(_TO_STAGE[Stage(stage)], vote_control(stage, page, vote.question.name))
        return (_next_page(assignment) if _is_only_a_vote(assignment) else None) or Control(
            _("Next: back to the page"), END
        )
    if survey := current_survey(assignment):
        if assignment.stage == SurveyStage.ASK:
            return Control(_("Next: count the replies"), f"survey={SurveyStage.COUNT} {survey}")
        return Control(_("Next: back to the lab"), END)
    if assignment.results and (question := neighbours(answered, shown)[1]) is not None:
        return Control(_("Next question"), f"answers={page} {question}")
    if assignment.pace and not assignment.question and not assignment.results:
        if start := opening_vote(assignment, page):
            return Control(_("Next: start the vote"), start)
        if page == SURVEY_PAGE:
            return Control(
                _("Next: survey the room"), f"survey={SurveyStage.ASK} {next(iter(QUESTIONS))}"
            )
    return _next_page(assignment)


def _next_page(assignment: Assignment) -> Control | None:
    """A held class votes as it arrives, before anyone can look the answer up on the page."""
    if not (page := neighbours(assignment.pages, assignment.showing)[1]):
        return None
    if assignment.pace and (start := opening_vote(assignment, page)):
        return Control(_("Next: vote on %(page)s", page=assignment.pages[page]), start)
    return Control(_("Next: %(page)s", page=assignment.pages[page]), page_control(assignment, page))


def back(assignment: Assignment, answered: Sequence[str], shown: str) -> str:
    """Empty on the first page."""
    page = assignment.showing
    if vote := current_vote(assignment):
        # No round opens again after the reveal, so Back leaves the vote from there too.
        stage = None if vote.is_revealed else neighbours(Stage, vote.stage)[0]
        if stage:
            return vote_control(stage, page, vote.question.name)
        return (_earlier_page(assignment) if _is_only_a_vote(assignment) else "") or END
    if survey := current_survey(assignment):
        return END if assignment.stage == SurveyStage.ASK else f"survey={SurveyStage.ASK} {survey}"
    if assignment.results:
        question = neighbours(answered, shown)[0]
        return "results=off" if question is None else f"answers={page} {question}"
    return _earlier_page(assignment)


def _earlier_page(assignment: Assignment) -> str:
    earlier = neighbours(assignment.pages, assignment.showing)[0]
    return page_control(assignment, earlier) if earlier else ""

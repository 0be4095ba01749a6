"""The instructor's controls. Each sets an absolute value, so it is safe to send twice."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from app.courses.assignment import Assignment, Kind, State
from app.courses.live.votes import SURVEY_PAGE, Stage, SurveyStage
from app.engine.edit import Refused
from app.i18n import N_
from app.learn.labs.response import room

_NO_SUCH_CONTROL = N_("That is not one of the class's controls.")
_STILL_OPEN = N_("Close the check first. Until then, its answers stay secret.")
_EXTENDED = N_(
    "A student with an extension can still answer this check. Until then, its answers stay secret."
)


def apply_control(assignment: Assignment, control: str, now: float) -> Assignment:
    """A control is `name=value`. A value of several parts has spaces between them."""
    name, _sign, value = control.partition("=")
    _require(name in _CONTROLS)
    changed = _CONTROLS[name](assignment, value)
    if (changed.stage or changed.results) and changed.keeps_answers_secret(now):
        if name in ("vote", "answers", "results"):
            raise Refused(str(_EXTENDED if changed.is_closed_check(now) else _STILL_OPEN))
        changed = replace(changed, stage="", results=False)
    return replace(changed, since=now) if _pacing(changed) != _pacing(assignment) else changed


def _pacing(assignment: Assignment) -> object:
    """A change in any of these restarts the time for which students count as idle."""
    return assignment.pace, assignment.paused, assignment.stage, assignment.state


def _require(is_known: bool) -> None:
    if not is_known:
        raise Refused(_NO_SUCH_CONTROL)


def _is_on(value: str) -> bool:
    _require(value in ("on", "off"))
    return value == "on"


def _show(assignment: Assignment, page: str) -> Assignment:
    """A new page ends any vote, and hides the results so that its answers are not given away."""
    _require(page in assignment.pages)
    if page == assignment.showing:
        return assignment
    return replace(assignment, showing=page, results=False, question="", stage="")


def _hold(assignment: Assignment, page: str) -> Assignment:
    return replace(_show(assignment, page or assignment.showing), pace=page)


def _go_to(assignment: Assignment, page: str) -> Assignment:
    """A class that is held moves with the projector."""
    return (_hold if assignment.pace else _show)(assignment, page)


def _at_question(assignment: Assignment, page: str, question: str) -> Assignment:
    _require(page in assignment.pages and question in assignment.activity(page).room_questions)
    return replace(_go_to(assignment, page), question=question, results=False)


def _show_answers(assignment: Assignment, value: str) -> Assignment:
    """With no question, it is whatever the page's results begin with."""
    page, _, question = value.partition(" ")
    changed = _at_question(assignment, page, question) if question else _go_to(assignment, page)
    return replace(changed, question=question, results=True, stage="")


def _vote(assignment: Assignment, value: str) -> Assignment:
    if not value:
        return replace(assignment, stage="")
    stage, _, asked = value.partition(" ")
    _require(stage in list(Stage))
    page, _, question = asked.partition(" ")
    return replace(_at_question(assignment, page, question), stage=stage)


def _survey(assignment: Assignment, value: str) -> Assignment:
    stage, _, question = value.partition(" ")
    _require(stage in list(SurveyStage) and question in room.QUESTIONS)
    return replace(_go_to(assignment, SURVEY_PAGE), question=question, results=False, stage=stage)


def _results(assignment: Assignment, value: str) -> Assignment:
    return replace(assignment, results=_is_on(value), stage="")


def _state(assignment: Assignment, value: str) -> Assignment:
    """Students who review a lecture that has ended are not held, paused or asked."""
    can_end = assignment.kind in (Kind.LECTURE, Kind.CHECK)
    _require(value in list(State) and (can_end or value != State.ENDED))
    if value == State.OPEN:
        return replace(assignment, state=value)
    return replace(assignment, state=value, pace="", paused=False, stage="")


def _joining(assignment: Assignment, value: str) -> Assignment:
    return replace(assignment, course=assignment.course._replace(joining=_is_on(value)))


def is_pacing(assignment: Assignment, control: str) -> bool:
    """Only a lecture is paced. To hide it, or to hold up anything else, is like changing a date."""
    return assignment.kind == Kind.LECTURE and control != f"state={State.DRAFT}"


_CONTROLS: Mapping[str, Callable[[Assignment, str], Assignment]] = {
    "pace": _hold,
    "showing": _show,
    "paused": lambda assignment, value: replace(assignment, paused=_is_on(value)),
    "solutions": lambda assignment, value: replace(assignment, solutions=_is_on(value)),
    "joining": _joining,
    "state": _state,
    "results": _results,
    "answers": _show_answers,
    "vote": _vote,
    "survey": _survey,
}

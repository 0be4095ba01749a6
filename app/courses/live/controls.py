"""The instructor's controls. Each sets an absolute value, so it is safe to send twice."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from app.courses.classroom import Classroom
from app.courses.live.votes import SURVEY_PAGE, Stage, SurveyStage
from app.engine.edit import Refused
from app.learn.labs.response import room

_NO_SUCH_CONTROL = "That is not one of the class's controls."


def apply_control(classroom: Classroom, control: str, now: float) -> Classroom:
    """A control is `name=value`. A value of several parts has spaces between them."""
    name, _, value = control.partition("=")
    _require(name in _CONTROLS)
    changed = _CONTROLS[name](classroom, value)
    return replace(changed, since=now) if _pacing(changed) != _pacing(classroom) else changed


def _pacing(classroom: Classroom) -> object:
    """A change in any of these restarts the time for which students count as idle."""
    return classroom.pace, classroom.paused, classroom.stage


def _require(is_known: bool) -> None:
    if not is_known:
        raise Refused(_NO_SUCH_CONTROL)


def _is_on(value: str) -> bool:
    _require(value in ("on", "off"))
    return value == "on"


def _show(classroom: Classroom, page: str) -> Classroom:
    """A new page ends any vote, and hides the results so that its answers are not given away."""
    _require(page in classroom.pages)
    if page == classroom.showing:
        return classroom
    return replace(classroom, showing=page, results=False, question="", stage="")


def _hold(classroom: Classroom, page: str) -> Classroom:
    return replace(_show(classroom, page or classroom.showing), pace=page)


def _go_to(classroom: Classroom, page: str) -> Classroom:
    """A class that is held moves with the projector."""
    return (_hold if classroom.pace else _show)(classroom, page)


def _at_question(classroom: Classroom, page: str, question: str) -> Classroom:
    _require(page in classroom.pages and question in classroom.activity(page).room_questions)
    return replace(_go_to(classroom, page), question=question, results=False)


def _show_answers(classroom: Classroom, value: str) -> Classroom:
    """With no question, it is whatever the page's results begin with."""
    page, _, question = value.partition(" ")
    changed = _at_question(classroom, page, question) if question else _go_to(classroom, page)
    return replace(changed, question=question, results=True, stage="")


def _vote(classroom: Classroom, value: str) -> Classroom:
    if not value:
        return replace(classroom, stage="")
    stage, _, asked = value.partition(" ")
    _require(stage in list(Stage))
    page, _, question = asked.partition(" ")
    return replace(_at_question(classroom, page, question), stage=stage)


def _survey(classroom: Classroom, value: str) -> Classroom:
    stage, _, question = value.partition(" ")
    _require(stage in list(SurveyStage) and question in room.QUESTIONS)
    return replace(_go_to(classroom, SURVEY_PAGE), question=question, results=False, stage=stage)


def _results(classroom: Classroom, value: str) -> Classroom:
    return replace(classroom, results=_is_on(value), stage="")


_CONTROLS: Mapping[str, Callable[[Classroom, str], Classroom]] = {
    "pace": _hold,
    "showing": _show,
    "paused": lambda classroom, value: replace(classroom, paused=_is_on(value)),
    "solutions": lambda classroom, value: replace(classroom, solutions=_is_on(value)),
    "joining": lambda classroom, value: replace(classroom, joining=_is_on(value)),
    "results": _results,
    "answers": _show_answers,
    "vote": _vote,
    "survey": _survey,
}

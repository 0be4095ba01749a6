"""The pacing controls that the dashboard and the projector share, and the class's state."""

from typing import NamedTuple

from app.courses.assignment import Assignment, Kind, State
from app.courses.course import Course
from app.i18n import _, pgettext


class Control(NamedTuple):
    text: str
    value: str  # as `apply_control` takes it
    id: str = ""  # it stays the same when the text changes, so that the button keeps the focus
    stands_out: bool = False


def _switch(name: str, is_on: bool, turn_off: str, turn_on: str, usually: bool) -> Control:
    value = f"{name}={'off' if is_on else 'on'}"
    return Control(turn_off if is_on else turn_on, value, f"set-{name}", is_on != usually)


def switches(assignment: Assignment) -> list[Control]:
    """A check has no solutions to withhold."""
    found = [
        _switch(
            "paused",
            assignment.paused,
            pgettext("button for the class's pace", "Resume"),
            pgettext("button for the class's pace", "Pause"),
            usually=False,
        ),
        _switch(
            "solutions", assignment.solutions, _("Withhold solutions"), _("Allow solutions"), True
        ),
    ]
    return found[:1] if assignment.kind == Kind.CHECK else found


def joining_switch(course: Course) -> Control:
    texts = _("Close joining for the course"), _("Open joining for the course")
    return _switch("joining", course.joining, *texts, usually=True)


def state_control(assignment: Assignment) -> Control | None:
    """What opens it to students, or ends it. Homework ends by its due time."""
    kind, state = assignment.kind, assignment.state
    if state == State.OPEN:
        texts = {Kind.LECTURE: _("End the lecture"), Kind.CHECK: _("Close the check")}
        return (
            Control(texts[Kind(kind)], f"state={State.ENDED}", "set-state")
            if kind in texts
            else None
        )
    if kind == Kind.LECTURE:
        text = _("Start the lecture") if state == State.DRAFT else _("Start the lecture again")
    elif state == State.DRAFT:
        text = _("Give it to students")
    else:
        text = _("Open the check again")
    return Control(text, f"state={State.OPEN}", "set-state", stands_out=state == State.DRAFT)


def results_switch(assignment: Assignment) -> Control:
    return _switch(
        "results", assignment.results, _("Hide the results"), _("Show the results"), False
    )


def restrictions(assignment: Assignment) -> list[str]:
    """What keeps students from some of its pages, or from its help."""
    states = {
        _("Held to %(page)s", page=assignment.pages.get(assignment.pace, "")): assignment.pace,
        _("Asking the room"): assignment.stage,
        pgettext("state of a class", "Paused"): assignment.paused,
        _("Solutions withheld"): not assignment.solutions,
    }
    return [state for state, holds in states.items() if holds]


def unusual_states(assignment: Assignment) -> list[str]:
    states = {
        _("Not started: students cannot see it"): assignment.state == State.DRAFT,
        pgettext("state of a class", "Ended"): assignment.state == State.ENDED,
        pgettext("state of a class", "Paused"): assignment.paused,
        _("Solutions withheld"): not assignment.solutions,
        _("Joining closed"): not assignment.course.joining,
    }
    return [state for state, holds in states.items() if holds]

"""The pacing controls that the dashboard and the projector share, and the class's state."""

from typing import NamedTuple

from app.courses.assignment import Assignment


class Control(NamedTuple):
    text: str
    value: str  # as `apply_control` takes it
    id: str = ""  # it stays the same when the text changes, so that the button keeps the focus
    stands_out: bool = False


def _switch(name: str, is_on: bool, turn_off: str, turn_on: str, usually: bool) -> Control:
    value = f"{name}={'off' if is_on else 'on'}"
    return Control(turn_off if is_on else turn_on, value, f"set-{name}", is_on != usually)


def switches(assignment: Assignment) -> list[Control]:
    return [
        _switch("paused", assignment.paused, "Resume", "Pause", usually=False),
        _switch("solutions", assignment.solutions, "Withhold solutions", "Allow solutions", True),
        _switch("joining", assignment.joining, "Close joining", "Open joining", usually=True),
    ]


def results_switch(assignment: Assignment) -> Control:
    return _switch("results", assignment.results, "Hide the results", "Show the results", False)


def unusual_states(assignment: Assignment) -> list[str]:
    states = {
        "Paused": assignment.paused,
        "Solutions withheld": not assignment.solutions,
        "Joining closed": not assignment.joining,
    }
    return [state for state, holds in states.items() if holds]

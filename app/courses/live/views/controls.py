"""The pacing controls that the dashboard and the projector share, and the class's state."""

from typing import NamedTuple

from app.courses.classroom import Classroom


class Control(NamedTuple):
    text: str
    value: str  # as `apply_control` takes it
    id: str = ""  # it stays the same when the text changes, so that the button keeps the focus
    stands_out: bool = False


def _switch(name: str, is_on: bool, turn_off: str, turn_on: str, usually: bool) -> Control:
    value = f"{name}={'off' if is_on else 'on'}"
    return Control(turn_off if is_on else turn_on, value, f"set-{name}", is_on != usually)


def switches(classroom: Classroom) -> list[Control]:
    return [
        _switch("paused", classroom.paused, "Resume", "Pause", usually=False),
        _switch("solutions", classroom.solutions, "Withhold solutions", "Allow solutions", True),
        _switch("joining", classroom.joining, "Close joining", "Open joining", usually=True),
    ]


def results_switch(classroom: Classroom) -> Control:
    return _switch("results", classroom.results, "Hide the results", "Show the results", False)


def unusual_states(classroom: Classroom) -> list[str]:
    states = {
        "Paused": classroom.paused,
        "Solutions withheld": not classroom.solutions,
        "Joining closed": not classroom.joining,
    }
    return [state for state, holds in states.items() if holds]

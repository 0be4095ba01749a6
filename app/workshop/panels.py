"""The panels under a board: other views of its problem, each with inputs of its own."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import PRESETS, Channel, Problem, Table, solve
from app.engine.activity import State
from app.engine.grading import Verdict
from app.engine.question import Check
from app.parsing.answers import read_probability, read_value
from app.parsing.numerals import Unreadable

PANELS = {
    "panel-forward": "The forward line",
    "panel-source": "Source beside deployment",
    "panel-sensitivity": "Sensitivity",
    "panel-challenge": "Challenge the assumption",
}
RIVAL = ("rival-a", "rival-b", "rival-t")
OPENING = {
    **dict.fromkeys((*PANELS, *RIVAL), ""),
    "source": "1/2",
    "delta": "1/8",
    "beside": "weak",
}


def read_source(text: str) -> Fraction:
    source = read_probability(text, "source")
    if source in (0, 1):
        raise Unreadable("Both states occurred in the source, so this lies strictly inside (0, 1).")
    return source


class Comparison(NamedTuple):
    """The source's table, and deployment's where exactly one fits."""

    source: Table | None
    deployment: Table | None
    errors: Mapping[str, str]


def compare(problem: Problem, state: State) -> Comparison:
    t = solve(problem).t
    deployment = problem.channel.table(t) if isinstance(t, Fraction) else None
    try:
        return Comparison(problem.channel.table(read_source(state["source"])), deployment, {})
    except Unreadable as cause:
        return Comparison(None, deployment, {"source": str(cause)})


class Response(NamedTuple):
    """How one channel's raw inverse answers a change in r. All None for a blind channel."""

    channel: Channel
    move: Fraction | None
    before: Fraction | None
    after: Fraction | None

    @property
    def leaves_range(self) -> bool:
        return any(t is not None and not 0 <= t <= 1 for t in (self.before, self.after))


def respond(problem: Problem, delta: Fraction) -> Response:
    channel, r = problem
    return Response(
        channel, channel.sensitivity(delta), channel.inverse(r), channel.inverse(r + delta)
    )


def responses(problem: Problem, state: State) -> tuple[list[Response], Mapping[str, str]]:
    """This channel's response to Δr and the chosen preset's, or else what is wrong with Δr."""
    try:
        delta = read_value(state["delta"], "Δr")
    except Unreadable as cause:
        return [], {"delta": str(cause)}
    if abs(delta) > 1:
        return [], {"delta": "r cannot move by more than 1. For a percent, add %."}
    other = Problem(PRESETS[state["beside"]], problem.r)
    return [respond(problem, delta), respond(other, delta)], {}


def challenge(problem: Problem, candidate: Fraction, state: State) -> tuple[Check, dict[str, str]]:
    """Judge a rival explanation: another channel and another t with the very same r."""
    values, errors = [], {}
    for field in (field for field in RIVAL if state[field].strip()):
        try:
            values.append(read_probability(state[field], field[-1]))
        except Unreadable as cause:
            errors[field] = str(cause)
    if len(values) < len(RIVAL):
        return Check("rival", Verdict.EMPTY), errors
    a, b, t = values
    rival, solved = Channel(a, b), solve(problem).t
    ours = solved if isinstance(solved, Fraction) else candidate
    if rival == problem.channel:
        fault = "That is the same channel. Change a or b."
    elif rival.forward(t) != problem.r:
        fault = f"Your rival gives r = {rival.forward(t)}, and {problem.r} was observed."
    elif t == ours and not problem.gap(ours):
        fault = "That fits, but with the same t. Find one with another base rate."
    else:
        words = (
            f"a = {a}, b = {b} and t = {t} give exactly r = {problem.r}. The reports cannot tell "
            "your world from one in which the channel stayed fixed. Only labelled cases can."
        )
        if solve(problem).residual:
            words = (
                f"That gives exactly r = {problem.r}. A changed channel is one way to explain it."
            )
        return Check("rival", Verdict.CORRECT, words), {}
    return Check("rival", Verdict.WRONG, fault), {}

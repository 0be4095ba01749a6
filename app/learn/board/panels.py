"""What the panels under a board work out: other views of its problem."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import PRESETS, Channel, Problem, Table
from app.engine.grading import Verdict
from app.engine.question import Check
from app.i18n import _
from app.learn.board.board import Board
from app.learn.board.fields import BESIDE, DELTA, PRESET_NAMES, RIVAL


def source_table(board: Board) -> Table | None:
    return None if board.source is None else board.problem.channel.table(board.source)


def deployment_table(board: Board) -> Table | None:
    """Deployment's table, where exactly one fits."""
    t = board.solution.t
    return board.problem.channel.table(t) if isinstance(t, Fraction) else None


class Sensitivity(NamedTuple):
    """How one channel's raw inverse moves with r. The numbers are None for a blind channel."""

    channel: Channel
    move: Fraction | None
    before: Fraction | None
    after: Fraction | None

    @property
    def leaves_range(self) -> bool:
        return any(t is not None and not 0 <= t <= 1 for t in (self.before, self.after))


def sensitivity(problem: Problem, delta: Fraction) -> Sensitivity:
    channel, r = problem
    return Sensitivity(
        channel, channel.sensitivity(delta), channel.inverse(r), channel.inverse(r + delta)
    )


def compare_sensitivity(board: Board) -> dict[str, Sensitivity]:
    """The board's channel beside the chosen preset. Empty while Δr cannot be read."""
    if DELTA.name in board.values.errors:
        return {}
    delta, preset = board.values[DELTA], board.values[BESIDE]
    return {
        _("this detector"): sensitivity(board.problem, delta),
        str(PRESET_NAMES[preset]): sensitivity(Problem(PRESETS[preset], board.problem.r), delta),
    }


def judge_rival(board: Board) -> Check:
    """Judge a rival explanation: another channel and another t with the very same r."""
    a, b, t = (board.values[field] for field in RIVAL.values())
    if a is None or b is None or t is None or board.values.errors_in(RIVAL.values()):
        return Check("rival", Verdict.EMPTY)
    if objection := _objection(board, Channel(a, b), t):
        return Check("rival", Verdict.WRONG, objection)
    write = board.story.notation.write
    r = write(board.problem.r)
    if board.solution.residual:
        message = _(
            "That gives exactly r = %(r)s. So a changed detector could explain the count.", r=r
        )
    else:
        message = _(
            "a = %(a)s, b = %(b)s and t = %(t)s give exactly r = %(r)s. The count cannot show "
            "whether the detector has changed. Only cases with known states can.",
            a=write(a),
            b=write(b),
            t=write(t),
            r=r,
        )
    return Check("rival", Verdict.CORRECT, message)


def _objection(board: Board, rival: Channel, t: Fraction) -> str:
    problem, solved = board.problem, board.solution.t
    our_t = solved if isinstance(solved, Fraction) else board.candidate
    if rival == problem.channel:
        return _("Those are the same two rates. Change a or b.")
    if rival.forward(t) != problem.r:
        given, observed = map(board.story.notation.write, (rival.forward(t), problem.r))
        return _(
            "Your numbers give r = %(given)s, but %(observed)s was observed.",
            given=given,
            observed=observed,
        )
    if t == our_t and not problem.gap(our_t):
        return _("That matches, but with the same t. Find one with another base rate.")
    return ""

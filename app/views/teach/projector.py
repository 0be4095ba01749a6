"""What the room sees: no names, no secrets, and no results until they are revealed."""

from fractions import Fraction

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.classes import plan as syllabus
from app.classes.classroom import Member, Role
from app.classes.progress import Status, Tally
from app.core.mixture import Table
from app.engine.activity import Activity
from app.store.classes import staff_id
from app.views.activity_view import Context
from app.views.http import polling as live
from app.views.pages.classroom import class_desk
from app.views.teach.dashboard import controlled
from app.views.teach.overview import Overview
from app.views.teach.owner import room, teach_url
from app.workshop.board import ELSEWHERE
from app.workshop.exercise import Exercise
from app.workshop.steps import OWN_WITNESS, Blindness, Step

blueprint = Blueprint("projector", __name__, url_prefix="/projector")
MAX_POOLED = 12


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    now = controlled()
    overview = Overview(now, now.showing, alone=True)
    return live.serve(
        "teach/projector.html", "teach/_projector.html", overview.facts, lambda: _context(overview)
    )


def _context(overview: Overview) -> Context:
    page, now = overview.activity, overview.room
    # Answers to problems other than the one that was set stay on the dashboard.
    shown = overview.tallies if now.results else []
    tallies = {each.question: each for each in shown if not each.question.endswith(ELSEWHERE)}
    problem = None
    if isinstance(page, Step | Exercise) and page.id in syllabus.same_for_all(now.extras):
        problem = page.problem
    return {
        "room": now,
        "overview": overview,
        "Status": Status,
        "problem": problem,
        "pool": _pool(page, tallies.pop(OWN_WITNESS, None)),
        "tallies": tallies.values(),
    }


def _pool(step: Activity, tally: Tally | None) -> list[tuple[Fraction, Table, int]]:
    """The class's own witnesses for a blind channel, and how many students chose each."""
    if not tally or not isinstance(step, Blindness):
        return []
    chosen = tally.first.most_common(MAX_POOLED)
    pooled = sorted((Fraction(answer), students) for (answer, _), students in chosen)
    return [(t, step.problem.channel.table(t), students) for t, students in pooled]


@blueprint.route("/<path:id>", methods=["GET", "POST"])
def board(id: str) -> ResponseReturnValue:
    """The instructor's own board, for demonstration."""
    instructor = Member(staff_id(room(), Role.DEMO), 0, "", Role.DEMO)
    desk = class_desk(room(), instructor, id, teach_url("projector.show"))
    desk.page, desk.overrides = "teach/demonstration.html", {"share_link": ""}
    return desk.serve()

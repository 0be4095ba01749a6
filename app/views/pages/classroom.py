"""A student's pages in a class."""

from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.classes.classroom import Classroom, Closed, Member, Seat, Unseated
from app.engine.activity import Activity
from app.engine.workspace import Workspace
from app.store import workspaces
from app.store.workspaces import Learner
from app.views import page_sequence as trail
from app.views.activity_view import Context, Desk
from app.views.http import polling as live
from app.views.http.errors import is_htmx
from app.views.http.identity import db, seat, visitor

blueprint = Blueprint("classroom", __name__, url_prefix="/class")


def _seat() -> Seat:
    if held := seat():
        return held
    raise Unseated


def _learner(room: Classroom, member: Member) -> Learner:
    return Learner(member.id, room.id)


def class_desk(room: Classroom, member: Member, id: str, root: str) -> Desk:
    """A member's desk at one of the class's pages, with no regard to pacing."""
    if id not in room.pages:
        abort(404)
    learner = _learner(room, member)
    pages = trail.Trail(learner, room.pages, root, partial(room.activity, learner=learner.id))
    return pages.desk(id)


def to_class_copy(activity: Activity) -> Response | None:
    """Work on one's own copy of a class's page would not reach the instructor."""
    if not (held := seat()) or activity.id not in held.room.pages:
        return None
    if request.method == "POST":  # from a tab that was opened earlier
        raise Closed("Your class has its own copy of this page. Reload to go to it.")
    if workspaces.load(db(), visitor(), activity).revision:
        flash("This is your class's copy of the page. Your own is kept for when you leave.")
    link = {name: request.args[name] for name in activity.shared if name in request.args}
    address = url_for("classroom.show", id=activity.id)
    return redirect(f"{address}?{urlencode(link)}" if link else address)


@blueprint.get("")
def home() -> ResponseReturnValue:
    room, member = _seat()
    wanted = (room.pace, request.args.get("page"), workspaces.latest(db(), _learner(room, member)))
    page = next((id for id in wanted if id in room.pages), next(iter(room.pages)))
    return redirect(url_for(".show", id=page))


@blueprint.route("/<path:id>", methods=["GET", "POST"])
def show(id: str) -> ResponseReturnValue:
    room, member = held = _seat()
    if request.method != "POST" and not room.is_open(id):
        if id in room.pages:
            flash(f"{room.pages[id]} is closed for now: the class is on {room.pages[room.pace]}.")
        return redirect(url_for(".home"))
    room.require_open(id)
    desk = class_desk(room, member, id, url_for(".home"))
    desk.page, desk.solutions = "class/page.html", room.solutions
    desk.seat = held
    desk.page_context = partial(_bar, held)
    desk.overrides = {"pacing": _stamp(room)} | dict.fromkeys(
        ("back", "onward") if room.pace else ()
    )
    return desk.serve()


def _stamp(room: Classroom) -> str:
    return live.stamp_of((room.pace, room.paused, room.solutions, room.extras))


def _bar(held: Seat, _workspace: Workspace | None = None) -> Context:
    return {
        "seat": held,
        "part": "class/_bar.html",
        "stamp": _stamp(held.room),
        "credited": workspaces.credited(db(), _learner(*held)),
    }


@blueprint.get("/pacing")
def pacing() -> ResponseReturnValue:
    """Polled by every student's page, so it does as little as it can."""
    held, page = _seat(), request.args.get("page", "")
    if not is_htmx():
        return redirect(url_for(".home"))
    if not held.room.is_open(page):
        pace = held.room.pace
        return "", 204, {"HX-Redirect": url_for(".show", id=pace) if pace else url_for(".home")}
    if request.args.get("stamp") == _stamp(held.room):
        return "", 204
    return render_template("_live.html", here=page, **_bar(held))


@blueprint.get("/seat")
def details() -> ResponseReturnValue:
    return render_template("class/seat.html", seat=_seat())


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    session.pop("resume", None)
    return redirect(url_for("join.show"), 303)

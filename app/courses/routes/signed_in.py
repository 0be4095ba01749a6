"""The courses that this browser is in, and the addresses of a student's pages.

An address names its assignment, as in /class/<id>/guide/1. Without an id, it means the assignment
that was made together with the browser's first course. So a single lecture has short addresses.
"""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from flask import Blueprint, abort, flash, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.courses.assignment import Participation, course_of, learner_ids, member_id
from app.courses.course import SIGN_IN_SECONDS, Enrollment, NotEnrolled, Revocation, Role, Seat
from app.courses.lti.queries import launches
from app.courses.queries import members, revoked
from app.courses.roster.queries import resume_codes
from app.engine.edit import Refused
from app.i18n import N_, _
from app.web import language
from app.web.context import db, is_htmx
from app.web.errors import GONE, NO_COOKIE, SOMEONE_ELSE, error_response
from app.web.identity import is_posted_for, remember

MAX_SEATS = 20  # their codes must fit in one cookie

blueprint = Blueprint("work", __name__)

View = TypeVar("View", bound=Callable[..., Any])


def route(rule: str, *methods: str) -> Callable[[View], View]:
    def register(view: View) -> View:
        for prefix in ("/class", "/class/<id:assignment_id>"):
            blueprint.add_url_rule(prefix + rule, view_func=view, methods=methods or ["GET"])
        return view

    return register


@blueprint.url_value_preprocessor
def _take_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.asked = (values or {}).pop("assignment_id", "")


@blueprint.url_defaults
def _keep_id(_endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("assignment_id", g.get("asked") or None)


@blueprint.app_template_global()
def class_url(id: str, page_name: str = "start", /, **values: Any) -> str:
    """Of a page of this assignment, or of this course, from anywhere."""
    first = next(iter(held_seats()), None)
    is_short = first and (first.code.text, first.course.id) == (held_codes()[0], id)
    return url_for(f"work.{page_name}", assignment_id=None if is_short else id, **values)


@blueprint.app_template_global()
def own_url(page_name: str) -> str:
    """Of a page of the present assignment. Every edit needs one, and `url_for` is slow."""
    return _own_url(page_name, request.script_root, g.asked)


@lru_cache(maxsize=1024)
def _own_url(page_name: str, _prefix: str, assignment_id: str) -> str:
    return url_for(f"work.{page_name}", assignment_id=assignment_id or None)


def held_codes() -> list[str]:
    return str(session.get("resume", "")).split()


def held_seats() -> list[Seat]:
    """Some may have expired."""
    if "seats" not in g:
        g.seats = resume_codes.seats(db(), held_codes())
    seats: list[Seat] = g.seats
    return seats


def open_seats() -> list[Seat]:
    return [each for each in held_seats() if not each.code.has_expired(time.time())]


def seat_in(course_id: str) -> Seat | None:
    return next((each for each in open_seats() if each.course.id == course_id), None)


def require_room_for(course_id: str) -> None:
    if not seat_in(course_id) and len(open_seats()) >= MAX_SEATS:
        raise Refused(_("One browser can hold %(most)s courses. Leave one first.", most=MAX_SEATS))


def keep_only(seats: Sequence[Seat]) -> None:
    g.seats = list(seats)
    remember("resume", " ".join(each.code.text for each in seats))


def hold(code: str) -> Seat:
    """It takes the place of any other code for its course, so that addresses keep their meaning."""
    if not (found := resume_codes.seats(db(), [code])):
        raise NotEnrolled
    others = held_seats() if len(held_seats()) < MAX_SEATS else open_seats()
    keep_only(list({each.course.id: each for each in (*others, *found)}.values()))
    return found[0]


def _asked_seat() -> Seat | None:
    if asked := g.get("asked"):
        return next((it for it in held_seats() if it.course.id == course_of(asked)), None)
    return next((it for it in held_seats() if it.code.text == held_codes()[0]), None)


def require_seat() -> Seat:
    if not (seat := _asked_seat()) or seat.code.has_expired(time.time()):
        raise NotEnrolled
    return _take(seat)


def _take(seat: Seat) -> Seat:
    g.seat = seat
    language.prefer(seat.course.language)
    return seat


def _is_owner(student: Enrollment, assignment_id: str) -> bool:
    return any(map(is_posted_for, learner_ids(student, assignment_id)))


def require_participation() -> Participation:
    """Every edit and every poll begins with this, so it usually makes one query."""
    # Unsent edits say whose they are, and may be from when another course was the first.
    codes, asked = held_codes(), g.asked
    if len(codes) > 1 and not asked and "owner" not in request.form:
        del codes[1:]
    for found in filter(None, (members.with_code(db(), code, asked) for code in codes)):
        assignment, member = found.participation
        student = Enrollment(
            member.enrollment_id,
            member.number,
            member.name,
            member.role,
            merged_ids=member.merged_ids,
        )
        if asked or len(codes) == 1 or _is_owner(student, assignment.id):
            _take(Seat(assignment.course, student, found.code))
            if found.code.expires:
                _require_launch(found)
            return found.participation
    raise NotEnrolled


def _require_launch(found: members.Opened) -> None:
    """A platform can hide one of its links, so each opens only its own assignment."""
    (assignment, member), now = found.participation, time.time()
    if found.code.has_expired(now):
        raise NotEnrolled
    was_launched = now < (found.launched_at or 0) + SIGN_IN_SECONDS
    if member.role == Role.STUDENT and not was_launched and launches.links_of(db(), assignment.id):
        message = _(
            "Open “%(title)s” by its link in your course site. Your work is kept.",
            title=assignment.title,
        )
        abort(_turn_away(message, NO_COOKIE, class_url(assignment.course.id, "course")))


@blueprint.app_template_global()
def current_seat() -> Seat:
    """The one that this page is for."""
    seat: Seat = g.seat
    return seat


_SIGNED_OUT = N_(
    "This browser is not in that course. You may have signed out, or deleted its cookie."
)
EXPIRED = N_("Your sign-in has ended. Open the link in your course site again. Your work is kept.")
_REVOKED = {
    Revocation.COURSE_DELETED: N_("Your instructor has deleted this course, and the work in it."),
    Revocation.REMOVED: N_(
        "Your instructor has removed you from this course, and deleted your work."
    ),
    Revocation.REPLACED: N_(
        "Your instructor has replaced your resume code. Your work is still in the course. "
        "Ask for the new code and type it on the Join page, or open the link in your course site."
    ),
}


def _turn_away(message: str, status: int, address: str) -> Response:
    """The page's script keeps its unsent edits, unless the status is GONE."""
    if is_htmx() or request.method == "POST":
        return error_response(message, status)
    flash(message)
    return redirect(address)


def explain_not_enrolled(_error: NotEnrolled) -> ResponseReturnValue:
    if "teach" in request.blueprints:
        if "number" in (request.view_args or {}) or "student" in request.form:
            return error_response(_("That student has just been merged or removed."), 404)
        return error_response(_("This has just been deleted."), GONE)
    asked, join_page = g.get("asked", ""), url_for("join.show")
    if seat := _asked_seat():
        if not _is_owner(seat.enrollment, asked):
            return error_response(SOMEONE_ELSE, NO_COOKIE)
        if seat.code.has_expired(time.time()):
            message = _("This preview has ended.") if seat.is_preview else str(EXPIRED)
            return _turn_away(message, NO_COOKIE, join_page)
        gone = _("Your course does not have that assignment now.")
        return _turn_away(gone, GONE, class_url(seat.course.id, "course"))
    found = (revoked.find(db(), code) for code in (held_codes() if asked else held_codes()[:1]))
    ended = next(
        (it for it in found if it and (not asked or it.course_id == course_of(asked))), None
    )
    if not ended:
        return _turn_away(str(_SIGNED_OUT), NO_COOKIE, join_page)
    if not is_posted_for(member_id(ended.holder, asked)):
        return error_response(SOMEONE_ELSE, NO_COOKIE)
    status = NO_COOKIE if ended.reason is Revocation.REPLACED else GONE
    return _turn_away(str(_REVOKED[ended.reason]), status, join_page)

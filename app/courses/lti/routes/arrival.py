"""Take the person of a verified launch to its assignment, or let an instructor choose that."""

from flask import Blueprint, flash, redirect, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from app.courses.assignment import course_of
from app.courses.codes import RESUME_LENGTH, new_code
from app.courses.course import Seat, StaffAccess, StaffRole
from app.courses.lti.errors import BadLaunch
from app.courses.lti.platforms import CourseRole, Launch, Link
from app.courses.lti.queries import launches, people
from app.courses.lti.routes.handshake import end_logins_of_others, login_cookie
from app.courses.lti.routes.set_up import SetUp
from app.courses.queries import staff
from app.courses.roster.queries import resume_codes
from app.courses.routes import staff_keys
from app.courses.routes.access import teach_url
from app.courses.routes.handover import reload_open_pages
from app.courses.routes.signed_in import class_url, held_seats, hold, keep_only, seat_in
from app.digests import digest
from app.engine.edit import Refused
from app.i18n import _
from app.parsing.characters import printable
from app.web.context import db
from app.web.cookies import set_cookie
from app.web.identity import remember

blueprint = Blueprint("arrival", __name__)


@blueprint.route("/continue", methods=["GET", "POST"])
def arrive() -> ResponseReturnValue:
    """It can be repeated until one of its replies arrives, which deletes the login's cookie."""
    state = printable(request.args.get("state", ""))
    secret = request.cookies.get(login_cookie(state), "")
    launch = launches.accepted(db(), state)
    if not secret or digest(secret) != state:
        # Back, from a link that has just been set up. The dashboard still asks for its key.
        if launch and _is_same_staff(launch) and (link := launches.link(db(), launch.link)):
            return redirect(teach_url("dashboard.show", link.assignment_id), 303)
        raise BadLaunch(
            _(
                "This launch is over, or it began in another browser, or this browser blocks its "
                "cookie. If the link opens inside your course site's page, open it in a new window."
            )
        )
    if not launch or launch.picking:
        raise BadLaunch(_("This launch has expired."))
    before = list(held_seats())
    _sign_others_out(launch)  # even if this launch is then refused
    end_logins_of_others(secret)
    if launch.role == CourseRole.OTHER:
        raise BadLaunch(
            _(
                "Your course site says that you are not a student, an instructor or a teaching "
                "assistant in this course, so this link cannot open for you."
            ),
            403,
        )
    try:
        if link := launches.link(db(), launch.link) or launches.connect_picked(db(), launch):
            address = _enter(launches.refresh(db(), link, launch), launch, before)
        else:
            address = _set_up(launch, secret)
    except Refused as cause:
        raise BadLaunch(str(cause), 409) from cause
    set_cookie(login_cookie(state), "", 0)
    return redirect(address, 303)


def _set_up(launch: Launch, secret: str) -> str:
    steps = SetUp(launch, secret, request.url, {"csrf_token": generate_csrf()}, {})
    course_id = steps.course(staff_keys.held_access())
    if not launches.connect_picked(db(), launch):
        launches.connect(db(), launch, steps.assignments(course_id)[0].id)
    link = launches.link(db(), launch.link)
    assert link
    _enter_as_staff(link, launch)
    flash(
        _("The link now opens this assignment. Check its dates and points before students start.")
    )
    return teach_url("settings.show", link.assignment_id)


def _is_same_staff(launch: Launch) -> bool:
    return launch.is_staff and session.get("person") == launch.person


def _sign_others_out(launch: Launch) -> None:
    """A browser may be shared, and the person before may have left without signing out."""
    is_same_staff = _is_same_staff(launch)
    has_dropped = not is_same_staff and _drop_keys_of_others(launch)
    own = [
        it
        for it in held_seats()
        if (is_same_staff if it.is_preview else people.is_own_seat(db(), it, launch))
    ]
    if own != held_seats():
        keep_only(own)
        has_dropped = True
    if has_dropped:
        session.pop("_flashes", None)  # one may hold a resume code
        session.pop("asked", None)
        reload_open_pages()
    remember("person", launch.person)


def _drop_keys_of_others(launch: Launch) -> bool:
    """A student's launch gives up every key. Says whether any went.

    A teacher's leaves those that no launch can give again, as one may be for the course that they
    are about to connect.
    """
    staff_keys.hold_used_spare_keys()
    keys = staff_keys.held_keys()
    linked = launches.launchable(db(), keys)

    # A link of release 1.1.0 names nobody. It counts as that of the browser's first instructor.
    is_first = launch.role == CourseRole.INSTRUCTOR and "person" not in session
    own = [launch.person, ""] if is_first else [launch.person]

    has_switched_role = session.get("person") == launch.person and staff.with_person(
        db(), launch.person
    )
    is_teacher = launch.is_staff or launch.role == CourseRole.TEST_STUDENT or has_switched_role

    def must_go(access: StaffAccess) -> bool:
        if not is_teacher:
            return True
        if launch.is_staff and access.member.person in own:
            return False
        return bool(access.expires) or (
            access.member.person is not None and access.course.id in linked
        )

    dropped = {
        it.course.id
        for it in staff.with_keys(db(), keys.values(), even_expired=True)
        if must_go(it)
    }
    remember("keys", {id: key for id, key in keys.items() if id not in dropped})
    session.pop(staff_keys.SPARE_KEYS, None)
    return bool(dropped)


def _enter(link: Link, launch: Launch, before: list[Seat]) -> str:
    """Sign the browser in, and give the address of its first page."""
    course_id, code = course_of(link.assignment_id), new_code(RESUME_LENGTH)
    if launch.is_staff:
        _enter_as_staff(link, launch)
        return teach_url("dashboard.show", link.assignment_id)
    if launch.role == CourseRole.TEST_STUDENT or people.is_staff_only(db(), link, launch):
        resume_codes.open_preview(db(), course_id, code)
        hold(code)
        flash(
            _(
                "This is a preview for the course's staff. Nothing that you do here counts, and no "
                "score is sent. If you are a student of this course, tell your instructor."
            )
        )
    else:
        people.enroll(db(), link, launch, seat_in(course_id), code)
        _tell_of_other_seat(hold(code), before)
    return class_url(link.assignment_id)


def _enter_as_staff(link: Link, launch: Launch) -> None:
    course_id, key = course_of(link.assignment_id), staff_keys.new_key()
    held = staff.with_key(db(), staff_keys.held_keys().get(course_id, ""))
    member, is_new = people.admit_staff(db(), course_id, launch, key, held and held.member)
    # A link of their own may be the browser's only copy.
    if not held or held.expires or held.member.person == "":
        staff_keys.hold_course(course_id, key)
    if link.warning:
        flash(str(link.warning))
    if is_new and member.role == StaffRole.OWNER:
        flash(
            _(
                "You are now an owner of this course. Everyone who has opened it as an instructor "
                "may still hold its old link. To end that, remove “Owner” under Settings."
            )
        )
    elif member.role == StaffRole.ASSISTANT and people.has_no_known_owner(db(), course_id):
        flash(
            _(
                "You are an assistant in this course, because the server does not know who made "
                "it. If it is yours, open this link in the browser that you used before. Or give "
                "the server's operator the join code, and ask for an owner's link."
            )
        )
    elif is_new:
        flash(_("You are an assistant in this course. Its owner can make you a co-teacher."))
    if is_new and (number := people.student_number(db(), course_id, launch)):
        flash(
            _(
                "You are also student number %(number)s in this course, because you once opened "
                "its link as a student. If that was a trial, an instructor can remove that "
                "student.",
                number=number,
            )
        )


def _tell_of_other_seat(seat: Seat, before: list[Seat]) -> None:
    for each in (it for it in before if it.course.id == seat.course.id and not it.is_preview):
        if each.enrollment.id != seat.enrollment.id and not each.enrollment.person:
            flash(
                _(
                    "This browser had joined the course as “%(name)s”. That work is kept apart. "
                    "If it is yours, ask your instructor to merge it with this work.",
                    name=each.enrollment.name,
                )
            )

"""Take the person of a verified launch to their class, or let an instructor choose that class."""

import secrets
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.assignment import Participation, Role, read_title
from app.courses.codes import RESUME_LENGTH, derived_key, new_code
from app.courses.grading.policy import GradingPolicy
from app.courses.lti.errors import BadLaunch
from app.courses.lti.platforms import CourseRole, Launch, Link
from app.courses.lti.queries import launches
from app.courses.lti.routes.handshake import end_logins_of_others, login_cookie
from app.courses.plans.plan import Plan
from app.courses.plans.ready import READY_PLANS, WHOLE_GUIDE
from app.courses.queries import assistants, classes
from app.courses.routes.handover import reload_open_pages
from app.courses.routes.signed_in import current_participation, instructor_keys
from app.courses.routes.staff_classes import (
    drop_launched_classes,
    hold_launched_class,
    own_classes,
    starting_point,
)
from app.digests import digest
from app.engine.edit import Refused
from app.parsing.characters import printable
from app.web.context import db
from app.web.cookies import set_cookie
from app.web.forms import PageForm, shows_refusal
from app.web.identity import remember

blueprint = Blueprint("arrival", __name__)


class NewClassForm(PageForm):
    title = StringField("Name of the class")
    start = StringField("Its plan", default=WHOLE_GUIDE)

    # What validation finds.
    plan: Plan
    policy: GradingPolicy

    @shows_refusal
    def validate_title(self, field: StringField) -> None:
        field.data = read_title(field.data or "")

    @shows_refusal
    def validate_start(self, field: StringField) -> None:
        self.plan, self.policy = starting_point(field.data or WHOLE_GUIDE)


@blueprint.route("/continue", methods=["GET", "POST"])
def arrive() -> ResponseReturnValue:
    """It can be repeated until one of its replies arrives, which deletes the login's cookie."""
    state = printable(request.args.get("state", ""))
    secret = request.cookies.get(login_cookie(state), "")
    launch = launches.accepted(db(), state)
    if not secret or digest(secret) != state:
        # Back, from a link that has just been set up. The dashboard still asks for its key.
        if launch and _is_same_staff(launch) and (link := launches.link(db(), launch.link)):
            return redirect(url_for("teach.class.dashboard.show", class_id=link.class_id), 303)
        raise BadLaunch(
            "This launch is over, or it began in another browser, or this browser blocks its "
            "cookie. If the link opens inside your course's page, open it in a new window."
        )
    if not launch:
        raise BadLaunch("This launch has expired.")
    before = current_participation()
    _sign_others_out(launch, before)  # even if this launch is then refused
    end_logins_of_others(secret)
    if launch.role == CourseRole.OTHER:
        raise BadLaunch(
            "Your platform says that you are not a student, an instructor or a teaching assistant "
            "in this course, so this link cannot open for you.",
            403,
        )
    if link := launches.link(db(), launch.link):
        launches.refresh(db(), link, launch)
        address = _enter(link, launch, before)
    elif launch.role != CourseRole.INSTRUCTOR:
        raise BadLaunch(
            "Your instructor has not set this link up yet. They must open it first.", 409
        )
    else:
        form = NewClassForm(request.form, title=launch.title)
        if not (link := _connect(launch, form, secret) if request.method == "POST" else None):
            return _choice_page(launch, form)
        _enter_as_staff(link, launch)
        flash("The link now opens this class. Check its dates and points before students start.")
        address = url_for("teach.class.homework.settings.show", class_id=link.class_id)
    set_cookie(login_cookie(state), "", 0)
    return redirect(address, 303)


def _is_same_staff(launch: Launch) -> bool:
    return launch.is_staff and session.get("person") == launch.person


def _sign_others_out(launch: Launch, seat: Participation | None) -> None:
    """A browser may be shared, and the person before may have left without signing out."""
    is_same_staff = _is_same_staff(launch)
    has_dropped = not is_same_staff and drop_launched_classes()
    if seat and seat.member.role == Role.STUDENT:
        keeps_seat = launches.is_own_seat(db(), seat.member, launch)
    else:
        keeps_seat = is_same_staff
    if not keeps_seat and session.pop("resume", None):
        has_dropped = True
    if has_dropped:
        session.pop("_flashes", None)  # one may hold a resume code
        reload_open_pages()
    remember("person", launch.person)


def _enter(link: Link, launch: Launch, before: Participation | None) -> str:
    """Sign the browser in, and give the address of its first page."""
    if launch.is_staff:
        _enter_as_staff(link, launch)
        return url_for("teach.class.dashboard.show", class_id=link.class_id)
    if launch.role == CourseRole.TEST_STUDENT or launches.is_staff_only(db(), link, launch):
        launches.enter_preview(db(), link, code := new_code(RESUME_LENGTH))
        remember("resume", code)
        flash(
            "This is a preview for the course's staff. Nothing that you do here counts, and no "
            "score is sent. If you are a student of this course, tell your instructor."
        )
    else:
        _enter_as_student(link, launch, before)
    return url_for("work.home")


def _enter_as_staff(link: Link, launch: Launch) -> None:
    key = launches.class_key(db(), link)
    if launch.role == CourseRole.ASSISTANT:
        salt = secrets.token_hex(6)
        assistants.grant(db(), link.class_id, salt, derived_key(key, salt))
        key = derived_key(key, assistants.salt(db(), link.class_id))
    hold_launched_class(link.class_id, key)
    if student := launches.note_staff(db(), link, launch):
        flash(
            f"You are also student number {student.number} in this class, because you once opened "
            "its link as a student. If that was a trial, the instructor can remove that student."
        )


def _enter_as_student(link: Link, launch: Launch, before: Participation | None) -> None:
    held = session.get("resume", "")
    try:
        code = launches.enroll(db(), link, launch, held, new_code(RESUME_LENGTH))
    except Refused as cause:
        raise BadLaunch(str(cause), 409) from cause
    remember("resume", code)
    if code == held or not before or before.assignment.id != link.class_id:
        return
    if before.member.role == Role.STUDENT and not launches.came_by_launch(db(), before.member.id):
        flash(
            f"This browser had joined the class as “{before.member.name}”. That work is kept "
            "apart. If it is yours, ask your instructor to merge it with this work."
        )


def _connect(launch: Launch, form: NewClassForm, secret: str) -> Link | None:
    """None if the form is at fault."""
    if chosen := request.form.get("existing"):
        if chosen not in (each.id for each in own_classes()):
            form.start.errors = ["This browser is no longer the instructor of that class."]
            return None
        launches.connect(db(), launch, chosen, instructor_keys()[chosen])
    elif form.validate():
        key = derived_key(secret, "new class")  # the same for a double click
        points = form.policy.points or form.plan.suggested_points
        homework = replace(form.policy, is_on=True, points=points)
        # A student who joined by the code would be a second student, with no score sent.
        made = classes.create(db(), form.title.data or "", key, form.plan, homework, joining=False)
        launches.connect(db(), launch, made.id, key)
    else:
        return None
    return launches.link(db(), launch.link)


def _choice_page(launch: Launch, form: NewClassForm) -> ResponseReturnValue:
    page = render_template(
        "courses/lti/choose.html",
        launch=launch,
        form=form,
        ready_plans=READY_PLANS,
        own_classes=own_classes(),
    )
    return page, form.error_status if form.errors else 200

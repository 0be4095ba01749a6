"""Create a course, or open one with a staff member's link."""

from hmac import compare_digest
from math import ceil

from flask import Blueprint, current_app, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import PasswordField, StringField

from app.courses.codes import derived_key
from app.courses.course import StaffAccess, StaffRole
from app.courses.plans.ready import WHOLE_GUIDE
from app.courses.queries import assignments, revoked, staff
from app.courses.routes import guess_limits, staff_keys
from app.courses.routes.access import staff_home
from app.courses.routes.new_course import NewCourseForm
from app.courses.schedule import queries as schedule
from app.courses.schedule.new import NewCourse
from app.db.rate_limits import OverLimit, seconds_to_wait
from app.digests import digest
from app.engine.edit import Refused
from app.i18n import N_, _
from app.web.context import db, settings
from app.web.forms import PageForm, shows_refusal

blueprint = Blueprint("teach", __name__, url_prefix="/teach")


class StartForm(NewCourseForm):
    password = PasswordField(N_("This server's password"))

    @property
    def needs_password(self) -> bool:
        return bool(settings().password)

    @shows_refusal
    def validate_password(self, field: StringField) -> None:
        if not self.needs_password:
            return
        guess_limits.require_within(guess_limits.for_password())
        if not compare_digest(digest(field.data or ""), digest(settings().password)):
            guess_limits.count_wrong_guess(guess_limits.for_password())
            raise Refused(_("That is not this server's password."))


def access_by_link(link: str) -> StaffAccess:
    """Raises Refused."""
    if access := staff.with_key(db(), link.rpartition("#")[2].strip().strip("<>.")):
        return access
    raise Refused(
        _("That link opens no course. It may be cut short, or have been replaced or revoked.")
    )


class LinkForm(PageForm):
    key = PasswordField(N_("The whole link"))

    access: StaffAccess  # found by validation

    @shows_refusal
    def validate_key(self, field: StringField) -> None:
        self.access = access_by_link(field.data or "")
        if self.access.course.id not in staff_keys.held_keys():
            staff_keys.require_room_in_cookie()


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    held = staff_keys.held_access()
    form = StartForm(request.form, among=held, start=request.args.get("copy") or WHOLE_GUIDE)
    if request.method == "POST" and form.validate():
        try:
            return _create(form.course())
        except Refused as cause:
            form.title.errors = [str(cause)]
        except OverLimit:
            form.title.errors, form.error_status = [_too_many_courses()], 429
    key_id = staff_keys.offer_spare_key()
    page = render_template(
        "courses/start.html", key_id=key_id, form=form, held=staff_keys.held_access()
    )
    return page, form.error_status if form.errors else 200


def _is_made_from(course: StaffAccess, new: NewCourse) -> bool:
    made = [
        (it.plan, it.policy.opens, it.policy.due)
        for it in assignments.of_course(db(), course.course.id)
    ]
    wanted = [(it.plan, it.policy.opens, it.policy.due) for it in new.assignments]
    return (course.course.title, made) == (new.title, wanted)


def _create(new: NewCourse) -> ResponseReturnValue:
    staff_keys.require_room_in_cookie()
    key = staff_keys.posted_spare_key()
    if key and (made := staff.with_key(db(), key)) and not _is_made_from(made, new):
        # The form was filled in again. A double press of it must still give one key.
        key = derived_key(current_app.config["SECRET_KEY"], ascii((key, new)))
    if not key or revoked.find(db(), key):
        raise Refused(_("This page was out of date, so no course was created. Try again."))
    limit = None if settings().password else guess_limits.for_new_classes()
    course = schedule.create(db(), new, schedule.Owner(key), limit)
    flash(_("Save your own link, under Settings. It is your way back to this course."))
    return _enter(course.id, key)


def _too_many_courses() -> str:
    minutes = max(1, ceil(seconds_to_wait(db(), [guess_limits.for_new_classes()]) / 60))
    return _(
        "Very many courses have just been made from your network, so this one was not. "
        "Try again in %(minutes)s min. The server's operator can lift this limit with a password.",
        minutes=minutes,
    )


@blueprint.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """The link's key follows a #, so it is in no log and no referrer. The page posts it."""
    form = LinkForm(request.form)
    if request.method != "POST" or not form.validate():
        return render_template(
            "courses/open.html", form=form
        ), form.error_status if form.errors else 200
    course, member, key, _expires = form.access
    held = staff.with_key(db(), staff_keys.held_keys().get(course.id, ""))
    if held and held.member != member and held.member.role == StaffRole.OWNER:
        # The browser may hold the only copy of the owner's key, and no other link can replace that.
        flash(
            _(
                "That link is for %(name)s. This browser stays signed in as %(owner)s. "
                "To use the link here, sign out first.",
                name=member.name,
                owner=held.member.name,
            )
        )
        key = held.key
    return _enter(course.id, key)


def _enter(course_id: str, key: str) -> ResponseReturnValue:
    staff_keys.hold_course(course_id, key)
    return redirect(staff_home(course_id), 303)

"""Create a class, or open one with its instructor link."""

from hmac import compare_digest
from math import ceil

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import PasswordField, StringField

from app.courses.assignment import Assignment, read_title
from app.courses.codes import derived_key
from app.courses.grading.policy import DEFAULT_POLICY, GradingPolicy
from app.courses.plans.plan import Plan
from app.courses.plans.ready import READY_PLANS, WHOLE_GUIDE
from app.courses.queries import assistants, classes, revoked
from app.courses.routes import guess_limits, keys
from app.courses.routes.signed_in import instructor_keys
from app.courses.routes.staff_classes import (
    hold_class,
    opened_by,
    own_classes,
    require_room_in_cookie,
    starting_point,
)
from app.db.rate_limits import OverLimit, seconds_to_wait
from app.digests import digest
from app.engine.edit import Refused
from app.web.context import db, settings
from app.web.forms import PageForm, shows_refusal

blueprint = Blueprint("teach", __name__, url_prefix="/teach")


class NewClassForm(PageForm):
    password = PasswordField("This server's password")
    title = StringField("Name of the class")
    # A ready plan, or the id of a class to copy.
    start = StringField("Its plan", default=WHOLE_GUIDE)

    # What validation finds.
    plan: Plan
    policy = DEFAULT_POLICY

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
            raise Refused("That is not this server's password.")

    @shows_refusal
    def validate_title(self, field: StringField) -> None:
        if not self.password.errors:
            title = read_title(field.data or "")
            require_room_in_cookie()
            field.data = title

    @shows_refusal
    def validate_start(self, field: StringField) -> None:
        self.plan, self.policy = starting_point(field.data or WHOLE_GUIDE)


class InstructorLinkForm(PageForm):
    key = PasswordField("The whole link")

    assignment: Assignment  # found by validation

    @shows_refusal
    def validate_key(self, field: StringField) -> None:
        field.data = (field.data or "").rpartition("#")[2].strip().strip("<>.")
        if not (found := opened_by([field.data])):
            raise Refused(
                "That link opens no class. It may be cut short, or have been replaced or revoked."
            )
        self.assignment = found[0]
        if self.assignment.id not in instructor_keys():
            require_room_in_cookie()


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = NewClassForm(request.form, start=request.args.get("copy") or WHOLE_GUIDE)
    if request.method == "POST" and form.validate():
        try:
            return _create(form.title.data or "", form.plan, form.policy)
        except Refused as cause:
            form.title.errors = [str(cause)]
        except OverLimit:
            form.title.errors, form.error_status = [_too_many_classes()], 429
    page = render_template(
        "courses/start.html",
        key_id=keys.offer_spare_key(),
        form=form,
        ready_plans=READY_PLANS,
        own_classes=own_classes(),
        assisted_classes=assistants.with_keys(db(), instructor_keys().values()),
    )
    return page, form.error_status if form.errors else 200


def _create(title: str, plan: Plan, policy: GradingPolicy) -> ResponseReturnValue:
    key = keys.posted_spare_key()
    made = classes.with_key(db(), key) if key else None
    if key and made and (made.title, made.plan) != (title, plan):
        # The form was filled in again. A double press of it must still give one key.
        key = derived_key(current_app.config["SECRET_KEY"], ascii((key, title, plan)))
    if not key or revoked.reason_for(db(), key):
        raise Refused("This page was out of date, so no class was created. Try again.")
    limit = None if settings().password else guess_limits.for_new_classes()
    assignment = classes.create(db(), title, key, plan, policy, limit=limit)
    flash("Save the instructor link, under “Export and links”. It is your way back to this class.")
    return _open_dashboard(assignment, key)


def _too_many_classes() -> str:
    minutes = max(1, ceil(seconds_to_wait(db(), [guess_limits.for_new_classes()]) / 60))
    return (
        "Very many classes have just been made from your network, so this one was not. "
        f"Try again in {minutes} min. The server's operator can lift this limit with a password."
    )


@blueprint.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """The link's key follows a #, so it is in no log and no referrer. The page posts it."""
    form = InstructorLinkForm(request.form)
    if request.method == "POST" and form.validate():
        key, held = form.key.data or "", instructor_keys().get(form.assignment.id, "")
        if key != held and classes.with_key(db(), held):
            flash("That is the link for assistants. This browser stays the class's instructor.")
            key = held
        return _open_dashboard(form.assignment, key)
    return render_template(
        "courses/open.html", form=form
    ), form.error_status if form.errors else 200


def _open_dashboard(assignment: Assignment, key: str) -> ResponseReturnValue:
    hold_class(assignment.id, key)
    return redirect(url_for(".class.dashboard.show", class_id=assignment.id), 303)

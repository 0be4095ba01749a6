"""Sign a browser out of every class, once its person has been shown the way back."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import Role, instructor
from app.courses.lti.queries import launches
from app.courses.routes.handover import sign_out, watched_cookie
from app.courses.routes.signed_in import current_participation, instructor_keys
from app.courses.routes.staff_classes import (
    hold_used_spare_keys,
    launched_classes,
    opened_by,
    own_classes,
)
from app.courses.views.membership import Membership
from app.courses.views.sign_out import HeldClass, SignOutPage
from app.web.context import db
from app.web.forms import ConfirmationForm
from app.web.identity import owner_mark

blueprint = Blueprint("sign_out", __name__)
blueprint.add_app_template_global(watched_cookie)


@blueprint.route("/sign-out", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    hold_used_spare_keys()
    page, form = _page(), ConfirmationForm(request.form)
    is_outdated = False
    if request.method == "POST":
        is_outdated = request.form.get("form_id") != page.id
        if not page.needs_saving or (not is_outdated and form.validate()):
            sign_out()
            flash("You are signed out here. If you use a course site, sign out there too.")
            return redirect(url_for("join.show"), 303)
    html = render_template("courses/sign_out.html", page=page, form=form, is_outdated=is_outdated)
    return html, form.error_status if request.method == "POST" else 200


def _page() -> SignOutPage:
    keys, participation = instructor_keys(), current_participation()
    held, own = opened_by(keys.values()), {each.id for each in own_classes()}
    launched = launches.launchable(db(), *launched_classes())
    classes = [HeldClass(it, keys[it.id], it.id in own, it.id in launched) for it in held]
    owners, seat = [instructor(each, Role.DEMO).id for each in held], None
    if participation:
        assignment, member = participation
        owners += [member.id, *member.merged_ids]
        if member.role == Role.STUDENT:
            is_linked = bool(launches.launchable(db(), assignment.id))
            by_launch = is_linked and launches.came_by_launch(db(), member.id)
            seat = Membership(participation, session["resume"], came_by_launch=by_launch)
    return SignOutPage(seat, classes, list(map(owner_mark, owners)))

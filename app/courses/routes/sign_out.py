"""Sign a browser out of every course, once its person has been shown the way back."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import learner_ids
from app.courses.course import Role, staff_enrollment
from app.courses.lti.queries import launches
from app.courses.queries import assignments
from app.courses.routes.handover import sign_out, watched_cookie
from app.courses.routes.signed_in import open_seats
from app.courses.routes.staff_keys import held_access, hold_used_spare_keys
from app.courses.views.sign_out import SignOutPage
from app.i18n import _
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
            flash(_("You are signed out here. If you use Canvas or Moodle, sign out there too."))
            return redirect(
                url_for("teach.show" if page.staff and not page.seats else "join.show"), 303
            )
    html = render_template("courses/sign_out.html", page=page, form=form, is_outdated=is_outdated)
    return html, form.error_status if request.method == "POST" else 200


def _page() -> SignOutPage:
    seats, held, owners = open_seats(), held_access(), list[str]()
    holders = [(it.course, it.enrollment) for it in seats]
    holders += [(it.course, staff_enrollment(it.course.id, Role.DEMO)) for it in held]
    for course, enrollment in holders:
        for assignment in assignments.of_course(db(), course.id):
            owners += map(owner_mark, learner_ids(enrollment, assignment.id))
    students = [each for each in seats if not each.is_preview]
    return SignOutPage(
        students, held, launches.launchable(db(), [it.id for it, _ in holders]), owners
    )

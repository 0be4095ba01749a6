"""An assignment's title, dates, points and rules, and whether students can see it."""

import time

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Kind, State
from app.courses.grading.queries import policies
from app.courses.grading.settings import (
    LATE_RULES,
    OPTIONS,
    assignment_entries,
    changed_assignment,
    with_local_points,
    with_plain_points,
    with_stored_title,
    without_offered_zone,
)
from app.courses.grading.views.assignment import SettingsView
from app.courses.live.routes.dashboard import apply_control
from app.courses.routes.access import (
    all_assignments,
    course_url,
    current_assignment,
    for_assistants_too,
    teach_url,
)
from app.courses.routes.manage import tell_of_new_zone
from app.engine.entries import Invalid
from app.i18n import _
from app.web.context import db
from app.web.entries import FormEntries
from app.web.forms import submission

blueprint = Blueprint("settings", __name__)


@blueprint.route("/homework", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    assignment = current_assignment()
    if assignment.kind == Kind.PRACTICE:
        return redirect(teach_url("dashboard.show"), 303)
    stored = assignment_entries(assignment)
    if request.method != "POST":
        return _page(FormEntries.opening(stored))
    sent = with_stored_title(with_plain_points(submission()), assignment.title)
    sent = without_offered_zone(sent, assignment.course.zone)
    others = [each for each in all_assignments() if each.id != assignment.id]
    try:
        saved = policies.change(db(), assignment.id, lambda it: changed_assignment(sent, it))
    except Invalid as fault:
        return _page(FormEntries.refused(sent, stored, fault)), 400
    tell_of_new_zone(others)
    if "give" in request.form and saved.kind != Kind.LECTURE:
        if apply_control(f"state={State.OPEN}").is_hidden(time.time()):
            news = _(
                "“%(title)s” is saved. Students get it at its opening time.", title=saved.title
            )
        else:
            news = _("“%(title)s” is saved, and students have it now.", title=saved.title)
        flash(news, "done")
        return redirect(course_url("schedule.show"), 303)
    flash(_("Your changes are saved."), "done")
    return redirect(teach_url("settings.show"), 303)


def _page(form: FormEntries) -> str:
    view = SettingsView(current_assignment(), time.time())
    return render_template(
        "courses/grading/settings.html",
        view=view,
        form=form._replace(texts=with_local_points(form.texts)),
        late_rules=LATE_RULES,
        options=OPTIONS,
    )


@blueprint.post("/state")
@for_assistants_too
def set_state() -> ResponseReturnValue:
    """It is the dashboard's control, for the schedule's buttons."""
    state, now = request.form.get("state", ""), current_assignment().state
    if now not in (state, request.form.get("was", now)):
        flash(
            _("Nothing was changed, because that page was out of date. This is the schedule now.")
        )
        return redirect(course_url("schedule.show"), 303)
    after = apply_control(f"state={state}")
    return redirect(
        teach_url("dashboard.show") if after.is_live else course_url("schedule.show"), 303
    )

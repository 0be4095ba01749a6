"""Merge two students who are one person, once the instructor has seen what that gives."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.course import Enrollment, NotEnrolled
from app.courses.roster.queries import enrollments, merging
from app.courses.roster.views.merging import MergeView
from app.courses.routes.access import NUMBER, course_url, current_course, current_staff
from app.engine.edit import Refused
from app.i18n import N_, _, sentences
from app.web.context import db

blueprint = Blueprint("merging", __name__)
_GONE = N_("One of those two is no longer a separate student. They have been merged or removed.")
_CHANGED = N_("Nothing has been merged yet, because the result has changed. Check it again.")


@blueprint.route(f"/students/{NUMBER}/merge", methods=["GET", "POST"])
def merge(number: int) -> ResponseReturnValue:
    course_id = current_course().id
    students = {str(each.number): each for each in enrollments.students(db(), course_id)}
    kept, chosen = students.get(str(number)), request.values.get("duplicate", "")
    if not chosen or chosen == str(number):
        return _leave(kept, _("Choose the other student first."))
    if not kept or not (duplicate := students.get(chosen)):
        return _leave(kept, _GONE)
    replies, stamp = request.values.to_dict(), request.form.get("confirmed", "")
    try:
        outcome = merging.merge(
            db(), course_id, (number, duplicate.number), current_staff(), replies, stamp
        )
    except merging.Unconfirmed as preview:
        return _show(MergeView(preview.outcome), was_confirmed=bool(stamp))
    except NotEnrolled:
        return _leave(enrollments.student(db(), course_id, number), _GONE)
    except Refused as cause:
        return _leave(kept, sentences(_("Nothing has been merged."), cause))
    return _leave(kept, MergeView(outcome).report)


def _show(view: MergeView, was_confirmed: bool) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("courses/roster/merge.html", view=view)
    if was_confirmed:
        flash(str(_CHANGED))
    both = {"number": view.kept.number, "duplicate": view.duplicate.number}
    return redirect(course_url("merging.merge", **both, **view.replies), 303)


def _leave(kept: Enrollment | None, message: str) -> ResponseReturnValue:
    flash(str(message))
    if not kept:
        return redirect(course_url("students.show"), 303)
    return redirect(course_url("students.manage", number=kept.number), 303)

"""The learning report, one student's evidence, and the button that suggests practice."""

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.learning import queries as learning
from app.courses.learning.report import Report
from app.courses.learning.views import LearningView, StudentMistakes
from app.courses.roster.queries import enrollments
from app.courses.routes.access import (
    NUMBER,
    all_assignments,
    course_url,
    current_course,
    download_of,
    numbered_student,
)
from app.display.spreadsheet import to_csv
from app.engine.idea import Idea
from app.i18n import _, ngettext
from app.web.context import db

blueprint = Blueprint("learning", __name__)


def _load() -> Report:
    return learning.report(db(), all_assignments(), enrollments.students(db(), current_course().id))


@blueprint.get("/learning")
def show() -> ResponseReturnValue:
    view = LearningView(_load(), current_course().zone, "all" in request.args)
    return render_template("courses/learning/report.html", view=view)


@blueprint.get("/learning.csv")
def download() -> ResponseReturnValue:
    return download_of(to_csv(_load().rows()), "learning.csv")


@blueprint.get(f"/learning/{NUMBER}")
def student(number: int) -> ResponseReturnValue:
    student, assignments = numbered_student(number), all_assignments()
    answers = learning.answers_of(db(), student, assignments)
    view = StudentMistakes(
        student, assignments, answers, learning.first_tries(db(), assignments, [student])
    )
    return render_template("courses/learning/student.html", view=view)


@blueprint.post("/learning/suggest")
def suggest() -> ResponseReturnValue:
    if request.form.get("idea") not in list(Idea):
        abort(400, _("That is not one of the ideas."))
    course, idea = current_course(), Idea(request.form["idea"])
    needs = learning.first_tries(
        db(), all_assignments(), enrollments.students(db(), course.id)
    ).who_needs(idea)
    if needs and (added := learning.suggest(db(), course.id, idea, needs)):
        message = ngettext(
            "%(num)s more student now has three problems on “%(idea)s” on their course page.",
            "%(num)s more students now have three problems on “%(idea)s” on their course page.",
            added,
            idea=idea.label,
        )
        flash(message, "done")
    else:
        flash(_("Everyone who needs practice on that idea has it on their course page."))
    return redirect(course_url("learning.show"), 303)

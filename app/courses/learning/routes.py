"""The learning report, one student's evidence, and the button that suggests practice."""

import time

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.learning.queries import answers, practice
from app.courses.learning.report import Report
from app.courses.learning.views import IdeaView, LearningView, StudentMistakes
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


def load_report() -> Report:
    assignments = all_assignments()
    return Report(
        assignments,
        enrollments.students(db(), current_course().id),
        {each.id: answers.of_assignment(db(), each) for each in assignments},
        practice.suggestions(db(), assignments),
        time.time(),
    )


@blueprint.get("/learning")
def show() -> ResponseReturnValue:
    view = LearningView(load_report(), current_course().zone, "all" in request.args)
    return render_template("courses/learning/report.html", view=view)


@blueprint.get("/learning.csv")
def download() -> ResponseReturnValue:
    return download_of(to_csv(load_report().rows()), "learning.csv")


@blueprint.get(f"/learning/{NUMBER}")
def student(number: int) -> ResponseReturnValue:
    student = numbered_student(number)
    theirs = {each.id: answers.of_student(db(), student, each) for each in all_assignments()}
    view = StudentMistakes(load_report(), student, theirs)
    return render_template("courses/learning/student.html", view=view)


@blueprint.get(f"/learning/<any({', '.join(repr(it.value) for it in Idea)}):idea>")
def idea(idea: str) -> ResponseReturnValue:
    return render_template("courses/learning/idea.html", view=IdeaView(load_report(), Idea(idea)))


@blueprint.post("/learning/suggest")
def suggest() -> ResponseReturnValue:
    if request.form.get("idea") not in list(Idea):
        abort(400, _("That is not one of the ideas."))
    course, idea = current_course(), Idea(request.form["idea"])
    report = load_report()
    if report.open_checks:
        flash(_("No practice was suggested, because a check has not closed for everyone yet."))
    elif (needs := report.to_suggest(idea)) and (
        added := practice.suggest(db(), course.id, idea, needs)
    ):
        message = ngettext(
            "%(num)s student has been given three problems on “%(idea)s”, on their course page.",
            "%(num)s students have been given three problems on “%(idea)s”, on their course page.",
            added,
            idea=idea.label,
        )
        flash(message, "done")
    else:
        flash(_("Everyone who needs practice on that idea has it on their course page."))
    return redirect(course_url("learning.show"), 303)

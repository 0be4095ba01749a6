"""The schedule: add, reorder, copy and delete assignments, and course files."""

import time

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Kind
from app.courses.course import MAX_ASSIGNMENTS, read_title
from app.courses.grading.gradebook import graded
from app.courses.grading.routes.grades import load_summaries
from app.courses.learning.routes import load_report
from app.courses.lti.queries import score_queue
from app.courses.plans.ready import READY_PLANS
from app.courses.roster.queries import class_lists, requests
from app.courses.routes.access import (
    all_assignments,
    course_url,
    current_course,
    download_of,
    for_assistants_too,
    is_instructor,
    posted_form_id,
    report,
    scheduled,
    teach_url,
)
from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.courses.schedule.file import MAX_BYTES, read_course, write_course
from app.courses.schedule.views.schedule import ScheduleView
from app.courses.stored_words import NTH_HOMEWORK, NTH_LECTURE
from app.engine.edit import Refused
from app.engine.entries import Reader
from app.i18n import N_, _, ngettext
from app.learn.ideas.pages import AFTER, BEFORE, CHECK_TITLES
from app.web.context import db
from app.web.entries import FormEntries

blueprint = Blueprint("schedule", __name__)

_BYTES_FOR_A_SCORE = 300  # a file of this size takes as long to read as a score to work out


@blueprint.get("/schedule")
@for_assistants_too
def show() -> ResponseReturnValue:
    return _page()


def _page(error: str = "") -> str:
    course, assignments = current_course(), scheduled()
    roster = class_lists.roster(db(), course.id)
    summaries = load_summaries(graded(assignments), roster.students)
    return render_template(
        "courses/schedule/schedule.html",
        view=ScheduleView(
            assignments,
            roster,
            schedule.took_part(db(), course.id),
            summaries,
            time.time(),
            is_instructor(),
        ),
        asking=len(requests.of_course(db(), course.id)),
        unconfirmed=len(requests.unconfirmed(db(), course.id)),
        repeating=load_report().needing_help if is_instructor() else 0,
        refused=score_queue.refused_in(db(), [each.id for each in assignments]),
        error=error,
    )


@blueprint.errorhandler(Refused)
def _show_refusal(refusal: Refused) -> ResponseReturnValue:
    return _page(str(refusal)), 400


def _back(focus: str = "") -> ResponseReturnValue:
    return redirect(course_url("schedule.show", focus=focus or None), 303)


@blueprint.route("/schedule/<any(lecture, homework, check):kind>", methods=["GET", "POST"])
def add(kind: str) -> ResponseReturnValue:
    starts = list(CHECK_TITLES) if kind == Kind.CHECK else list(READY_PLANS)
    reader = Reader(request.form)
    if request.method == "POST":
        start = reader.option("start", starts)
        title = reader.value("title", read_title, optional=kind == Kind.CHECK)
        if not reader.errors:
            made = _made(kind, _as_stored(kind, title or ""), start)
            [id] = schedule.add(db(), current_course().id, [made], posted_form_id())
            return redirect(
                teach_url("prepare.show" if kind == Kind.LECTURE else "settings.show", id), 303
            )
    form = FormEntries(request.form or _suggested(kind), reader.errors)
    page = render_template(
        "courses/schedule/add.html",
        kind=kind,
        form=form,
        ready_plans=READY_PLANS,
        checks=CHECK_TITLES,
    )
    return page, 400 if reader.errors else 200


def _suggested(kind: str) -> dict[str, str]:
    number = 1 + sum(each.kind == kind for each in scheduled())
    if kind == Kind.CHECK:
        return {"start": BEFORE if number == 1 else AFTER}
    if kind == Kind.LECTURE:
        return {"title": N_(NTH_LECTURE, number=number), "start": "50"}
    return {"title": N_(NTH_HOMEWORK, number=number), "start": "homework"}


def _as_stored(kind: str, title: str) -> str:
    """A suggested title stays ours, and so each reader gets it in their own language."""
    ours = NTH_LECTURE if kind == Kind.LECTURE else NTH_HOMEWORK
    suggested = (N_(ours, number=number) for number in range(1, MAX_ASSIGNMENTS + 1))
    return next((each for each in suggested if str(each) == title), title)


def _made(kind: str, title: str, start: str) -> new.NewAssignment:
    if kind == Kind.CHECK:
        return new.check(start)
    return (new.lecture if kind == Kind.LECTURE else new.homework)(
        title, READY_PLANS[start].outline
    )


def _posted_assignment() -> Assignment | None:
    return next((it for it in all_assignments() if it.id == request.form.get("assignment")), None)


@blueprint.post("/schedule/move")
def move() -> ResponseReturnValue:
    """An arrow posts `<id> <place> <up or down>`."""
    id, place, way = [*request.form.get("move", "").split(" "), "", ""][:3]
    if place not in map(str, range(MAX_ASSIGNMENTS)):
        raise Refused(_("The schedule has changed since that page was shown. Try again here."))
    schedule.move(db(), current_course().id, id, int(place))
    return _back(f"{way}-{id}")


@blueprint.post("/schedule/copy")
def copy() -> ResponseReturnValue:
    if not (original := _posted_assignment()) or original.kind == Kind.PRACTICE:
        raise Refused(_("The course does not have that assignment now."))
    [id] = schedule.add(
        db(), original.course.id, [new.copy_of(original)], posted_form_id(), original.id
    )
    flash(_("This is the copy. It has no dates, and students cannot see it yet."))
    return redirect(teach_url("settings.show", id), 303)


@blueprint.post("/schedule/delete")
def delete() -> ResponseReturnValue:
    if assignment := _posted_assignment():
        schedule.delete(db(), assignment.id)
    flash(_("That assignment is no longer in the course."))
    return _back()


@blueprint.get("/course.json")
def save_file() -> ResponseReturnValue:
    if not scheduled():
        raise Refused(_("The course has no assignments to save."))
    return download_of(write_course(scheduled()), "course.json", "application/json")


@blueprint.post("/schedule/upload")
def load_file() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise Refused(_("Choose a course file or a plan file first."))
    data = file.read(MAX_BYTES + 1)
    try:
        found = report(len(data) // _BYTES_FOR_A_SCORE, read_course, data)
        schedule.add(db(), current_course().id, found, posted_form_id())
    except Refused as cause:
        raise Refused(_("Nothing was added. %(cause)s", cause=cause)) from cause
    flash(
        ngettext(
            "%(num)s assignment was added. It has no dates, and students cannot see it yet.",
            "%(num)s assignments were added. They have no dates, and students cannot see them yet.",
            len(found),
        )
    )
    return _back()

"""What the dashboard and the projector share: the pacing controls, and the class's overview."""

import time

from flask import abort, redirect, request

from app.classes.classroom import Classroom
from app.classes.overview import Overview
from app.engine.errors import Refused
from app.store import controls, members, results
from app.views.http.context import db, is_htmx
from app.views.teach.access import current_class


def apply_posted_control() -> Classroom:
    """Apply the control that was pressed, if any, and give the class as it then is.

    A control posts `set=<name>=<value>`. Without scripts, the reply is a redirect to the page.
    """
    if request.method != "POST":
        return current_class()
    try:
        changed = controls.apply(db(), current_class().id, request.form.get("set", ""))
    except Refused as refusal:
        abort(400, str(refusal))
    if not is_htmx():
        abort(redirect(request.url, 303))
    return changed


def load_overview(classroom: Classroom, only_page: str = "") -> Overview:
    students = members.students(db(), classroom.id)
    return Overview(classroom, students, results.work(db(), classroom, only_page), time.time())


def students_not_judged(classroom: Classroom) -> int:
    """How many have work that is waiting for its page to open, and so is in no score or export."""
    work = (each for each in results.work(db(), classroom) if each.activity in classroom.pages)
    return len({each.learner for each in work if each.awaits_judging})

"""What the dashboard and the projector share: the pacing controls, and the class's overview."""

import time
from collections.abc import Callable

from flask import abort, redirect, request

from app.classes.classroom import Classroom
from app.classes.overview import Overview
from app.engine.errors import Refused
from app.store import classes, members, results, workspaces
from app.views.http.context import db, is_htmx
from app.views.teach.access import current_class


def change_class(change: Callable[[Classroom], Classroom]) -> Classroom:
    """A change may open a page, and then the work that was waiting for that is recorded."""
    changed = classes.update(db(), current_class().id, change)
    workspaces.record_deferred(db(), changed)
    return changed


def apply_posted_control() -> Classroom:
    """Apply the control that was pressed, if any, and give the class as it then is.

    A control posts `set=<name>=<value>`. Without scripts, the reply is a redirect to the page.
    """
    if request.method != "POST":
        return current_class()
    name, _, value = request.form.get("set", "").partition("=")
    try:
        changed = change_class(lambda stored: stored.with_control(name, value, time.time()))
    except Refused as refusal:
        abort(400, str(refusal))
    if not is_htmx():
        abort(redirect(request.url, 303))
    return changed


def load_overview(classroom: Classroom, only_page: str = "") -> Overview:
    students = members.students(db(), classroom.id)
    return Overview(classroom, students, results.work(db(), classroom, only_page), time.time())

"""What the dashboard and the projector share: the pacing controls, and the class's overview."""

import time

from flask import abort, redirect, request

from app.classes.classroom import Classroom
from app.classes.overview import Overview
from app.engine.errors import Refused
from app.store import controls
from app.store.live import LiveClass
from app.views.http.context import db, is_htmx, live_classes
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


def load_overview(classroom: Classroom) -> tuple[Overview, LiveClass]:
    """The second gives the answers of the same students."""
    now = time.time()
    live = live_classes().of(classroom.id, now)
    return live.overview(classroom, now), live

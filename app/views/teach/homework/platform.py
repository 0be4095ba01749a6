"""The links in Canvas or Moodle that open a class, and what has become of its scores there."""

from flask import Blueprint, flash, redirect, request
from flask.typing import ResponseReturnValue

from app.classes.homework.rules import counted
from app.classes.platforms import Delivery
from app.parsing.characters import printable
from app.store import launches, members, platforms, score_queue
from app.views.http import polling
from app.views.http.context import db, score_sender
from app.views.render.teach.platform import PlatformView
from app.views.teach.access import current_class, teach_url

blueprint = Blueprint("platform", __name__, url_prefix="/platform")


@blueprint.get("")
def show() -> ResponseReturnValue:
    classroom = current_class()
    view = PlatformView(
        classroom.assignment,
        bool(platforms.registered(db())),
        launches.links_of(db(), classroom.id),
        {each.id: each for each in members.students(db(), classroom.id)},
        score_queue.of_class(db(), classroom.id),
        launches.staff(db(), classroom.id),
    )
    return polling.serve("teach/homework/platform.html", view, lambda: view)


@blueprint.post("/resend")
def resend() -> ResponseReturnValue:
    is_all = "all" in request.form
    statuses = [Delivery.REFUSED, Delivery.WAITING, *([Delivery.SENT] if is_all else [])]
    links = {link.id: link for link in launches.links_of(db(), current_class().id)}
    link = links.get(request.form.get("link", ""))
    if link and (number := score_queue.send_again(db(), link, statuses)):
        score_sender().start()
        flash(f"The server will try to send {counted(number, 'score')} again now.")
    else:
        flash("There was no score to send again.")
    return redirect(teach_url("homework.platform.show"), 303)


@blueprint.post("/forget")
def forget_staff() -> ResponseReturnValue:
    launches.forget_staff(db(), current_class().id, request.form.get("account", ""))
    flash("If that person now opens the link with a student's role, they join as a student.")
    return redirect(teach_url("homework.platform.show"), 303)


@blueprint.post("/disconnect")
def disconnect() -> ResponseReturnValue:
    launches.disconnect(db(), current_class().id, printable(request.form.get("link", "")))
    flash(
        "That link no longer opens this class. Open it as an instructor to choose its class. "
        "First save this class's instructor link, under “Export and links”: it is your way back."
    )
    return redirect(teach_url("homework.platform.show"), 303)

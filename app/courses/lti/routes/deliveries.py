"""The links in Canvas or Moodle that open an assignment, and what has become of its scores."""

from flask import Blueprint, flash, redirect, request
from flask.typing import ResponseReturnValue

from app.courses.lti.platforms import Delivery
from app.courses.lti.queries import launches, platforms, score_queue
from app.courses.lti.routes.handshake import score_sender
from app.courses.lti.views import PlatformView
from app.courses.queries import members
from app.courses.routes.access import current_assignment, teach_url
from app.i18n import _, ngettext
from app.parsing.characters import printable
from app.web import polling
from app.web.context import db

blueprint = Blueprint("platform", __name__, url_prefix="/platform")


@blueprint.get("")
def show() -> ResponseReturnValue:
    assignment = current_assignment()
    view = PlatformView(
        assignment.policy,
        bool(platforms.registered(db())),
        launches.links_of(db(), assignment.id),
        {each.id: each for each in members.students(db(), assignment.id)},
        score_queue.of_assignment(db(), assignment.id),
    )
    return polling.serve("courses/lti/platform.html", view, lambda: view)


@blueprint.post("/resend")
def resend() -> ResponseReturnValue:
    is_all = "all" in request.form
    statuses = [Delivery.REFUSED, Delivery.WAITING, *([Delivery.SENT] if is_all else [])]
    links = {link.id: link for link in launches.links_of(db(), current_assignment().id)}
    link = links.get(request.form.get("link", ""))
    if link and (number := score_queue.send_again(db(), link, statuses)):
        score_sender().start()
        flash(
            ngettext(
                "The server will try to send %(num)s score again now.",
                "The server will try to send %(num)s scores again now.",
                number,
            )
        )
    else:
        flash(_("There was no score to send again."))
    return redirect(teach_url("platform.show"), 303)


@blueprint.post("/disconnect")
def disconnect() -> ResponseReturnValue:
    launches.disconnect(db(), current_assignment().id, printable(request.form.get("link", "")))
    flash(
        _(
            "That link no longer opens this assignment. Open it as an instructor to choose "
            "another. If it was the course's last link, you can then choose another course too."
        )
    )
    return redirect(teach_url("platform.show"), 303)

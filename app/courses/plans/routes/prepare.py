"""Before the class: its plan, plan files, and the worksheet and its key."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.plans import queries as plans
from app.courses.plans.file import MAX_BYTES, read_plan, write_plan
from app.courses.plans.plan import Outline, Plan
from app.courses.plans.ready import READY_PLANS
from app.courses.plans.views.prepare import PaperView, PrepareView
from app.courses.routes.access import (
    current_assignment,
    download_of,
    for_assistants_too,
    speak_to_the_room,
    teach_url,
)
from app.engine.edit import Refused
from app.i18n import _, sentences
from app.web.context import db

blueprint = Blueprint("prepare", __name__)


@blueprint.get("/prepare")
@for_assistants_too
def show() -> ResponseReturnValue:
    return _page()


def _page(refusal: Refused | None = None) -> str:
    view = PrepareView(current_assignment().plan, str(refusal or ""), request.args.get("focus", ""))
    return render_template("courses/plans/prepare.html", view=view)


def change_plan(change: Callable[[Plan], Plan]) -> Plan:
    return plans.change(db(), current_assignment().id, change).plan


@blueprint.errorhandler(Refused)
def _show_refusal(refusal: Refused) -> ResponseReturnValue:
    return _page(refusal), 400


def _back_to_plan(focus: str = "") -> ResponseReturnValue:
    return redirect(teach_url("prepare.show", focus=focus or None), 303)


@blueprint.post("/plan")
def change() -> ResponseReturnValue:
    """The button that was pressed names the change, and its value names the page."""
    changes: dict[str, Callable[[Plan, str], Plan]] = {
        "add": Plan.with_page,
        "drop": Plan.dropping,
        "delete": Plan.deleting,
        "move": _moving,
    }
    if not (name := next((name for name in changes if name in request.form), "")):
        raise Refused(_("Choose a page first."))
    id, _space, rest = request.form[name].partition(" ")
    change_plan(lambda plan: changes[name](plan, request.form[name]))
    way = rest.partition(" ")[2]
    return _back_to_plan(f"{way or 'row'}-{id}")


def _moving(plan: Plan, value: str) -> Plan:
    """An arrow posts `<page> <place> <up or down>`. The form for longer moves posts a `place`."""
    id, _space, rest = value.partition(" ")
    place = rest.partition(" ")[0] or request.form.get("place", "")
    if place not in map(str, range(len(plan.pages))):
        raise Refused(_("The plan has changed since that page was shown. Try again here."))
    return plan.moving(id, int(place))


def _follow(outline: Outline, news: str) -> ResponseReturnValue:
    change_plan(lambda plan: plan.following(outline))
    flash(sentences(news, _("Any other pages were dropped, and their work is kept.")))
    return _back_to_plan()


@blueprint.post("/plan/ready")
def use_ready_plan() -> ResponseReturnValue:
    if not (ready := READY_PLANS.get(request.form.get("ready", ""))):
        raise Refused(_("Choose one of the ready plans."))
    outline = ready.outline_for(current_assignment().plan)
    return _follow(outline, _("The plan is now “%(name)s”.", name=ready.name))


@blueprint.post("/plan/file")
def load_file() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise Refused(_("Choose a plan file first."))
    try:
        outline = read_plan(file.read(MAX_BYTES + 1))
    except Refused as cause:
        raise Refused(sentences(_("The plan was not changed."), cause)) from cause
    return _follow(outline, _("The plan is now the one in the file."))


@blueprint.get("/plan.json")
def save_file() -> ResponseReturnValue:
    return download_of(
        write_plan(current_assignment().plan.outline), "plan.json", "application/json"
    )


@blueprint.get("/notes")
@for_assistants_too
def notes() -> ResponseReturnValue:
    return render_template("courses/plans/notes.html")


@blueprint.get("/<any(worksheet, key):paper>")
@for_assistants_too
def printable(paper: str) -> ResponseReturnValue:
    speak_to_the_room()
    view = PaperView(current_assignment().plan, is_key=paper == "key")
    return render_template("courses/plans/paper.html", paper=view)

"""The labs."""

from flask import Blueprint, abort, current_app, render_template
from flask.typing import ResponseReturnValue

from app.labs import LABS
from app.server.jobs import Fit, Fitter, Job
from app.store import workspaces
from app.views.activity_view import Desk
from app.views.http.identity import db, visitor
from app.views.pages.classroom import to_class_copy

blueprint = Blueprint("labs", __name__)


def fitter() -> Fitter:
    running: Fitter = current_app.extensions["fitter"]
    return running


@blueprint.app_template_global()
def fitted(job: Job) -> Fit:
    return fitter().fit(tuple(job))


@blueprint.get("/labs")
def index() -> ResponseReturnValue:
    return render_template("labs/index.html", credited=workspaces.credited(db(), visitor()))


@blueprint.route("/labs/<name>", methods=["GET", "POST"])
def show(name: str) -> ResponseReturnValue:
    lab = LABS.get(f"labs/{name}") or abort(404)
    return to_class_copy(lab) or Desk(visitor(), lab).serve()

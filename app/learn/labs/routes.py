"""The labs."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app.learn.labs import LABS
from app.learn.labs.common.lab import Lab
from app.learn.labs.views.index import lab_path
from app.learn.labs.views.sheet import LabSheet
from app.web.activity import queries as workspaces
from app.web.activity.routes import ActivityView
from app.web.activity.sheet import make_sheet
from app.web.context import db, jobs
from app.web.identity import visitor

blueprint = Blueprint("labs", __name__)


@blueprint.get("/labs")
def index() -> ResponseReturnValue:
    stages = lab_path(workspaces.credited(db(), visitor()), jobs())
    return render_template("learn/labs/index.html", stages=stages)


@blueprint.route("/labs/<name>", methods=["GET", "POST"])
def show(name: str) -> ResponseReturnValue:
    lab = LABS.get(f"labs/{name}") or abort(404)
    return ActivityView(visitor(), lab).serve()


make_sheet.register(Lab, lambda _, context: LabSheet(context, jobs()))

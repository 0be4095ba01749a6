"""The labs."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app.labs import LABS
from app.store import workspaces
from app.views.activity_view import ActivityView
from app.views.http.context import db
from app.views.http.identity import visitor
from app.views.pages.classroom import serve_own_copy
from app.views.render.lab_index import lab_path

blueprint = Blueprint("labs", __name__)


@blueprint.get("/labs")
def index() -> ResponseReturnValue:
    return render_template("labs/index.html", stages=lab_path(workspaces.credited(db(), visitor())))


@blueprint.route("/labs/<name>", methods=["GET", "POST"])
def show(name: str) -> ResponseReturnValue:
    lab = LABS.get(f"labs/{name}") or abort(404)
    return serve_own_copy(ActivityView(visitor(), lab))

"""The path."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from app.learn.path.views import Path
from app.learn.practice import queries as practice
from app.web.activity import queries as workspaces
from app.web.context import db
from app.web.identity import visitor

blueprint = Blueprint("path", __name__)


@blueprint.get("/learn")
def show() -> ResponseReturnValue:
    learner = visitor()
    path = Path(workspaces.worked_on(db(), learner), practice.history(db(), learner.id))
    return render_template("learn/path/path.html", path=path)

"""The free board."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.views.activity_view import ActivityView
from app.views.http.identity import visitor
from app.workshop.board import FREE_BOARD

blueprint = Blueprint("board", __name__)


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return ActivityView(visitor(), FREE_BOARD).serve()

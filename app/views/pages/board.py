"""The free board."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.views.activity_view import Desk
from app.views.http.identity import visitor
from app.workshop.board import BoardActivity

blueprint = Blueprint("board", __name__)
FREE_BOARD = BoardActivity()


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return Desk(visitor(), FREE_BOARD).serve()

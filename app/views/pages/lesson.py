"""The lesson."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.views.activity_view import Desk
from app.views.http.identity import visitor
from app.workshop.lesson import Lesson

blueprint = Blueprint("lesson", __name__)
LESSON = Lesson()


@blueprint.route("/lesson", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return Desk(visitor(), LESSON).serve()

"""The lesson."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.views.activity_view import ActivityView
from app.views.http.identity import visitor
from app.workshop.lesson import LESSON

blueprint = Blueprint("lesson", __name__)


@blueprint.route("/lesson", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return ActivityView(visitor(), LESSON).serve()

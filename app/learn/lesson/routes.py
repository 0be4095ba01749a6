"""The two lessons."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.learn.lesson.rules import LESSON
from app.learn.lesson.shift import SHIFT_LESSON
from app.learn.lesson.views import first, shift  # noqa: F401 (they register their sheets)
from app.web.activity.routes import ActivityView
from app.web.identity import visitor

blueprint = Blueprint("lesson", __name__)


@blueprint.route("/lesson", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return ActivityView(visitor(), LESSON).serve()


@blueprint.route("/lesson/shift", methods=["GET", "POST"], endpoint="shift")
def show_shift() -> ResponseReturnValue:
    return ActivityView(visitor(), SHIFT_LESSON).serve()

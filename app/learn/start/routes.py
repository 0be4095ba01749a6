"""The story."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.learn.start.story import START, OpeningStory
from app.learn.start.views import StorySheet
from app.web.activity.routes import ActivityView
from app.web.activity.sheet import make_sheet
from app.web.context import jobs
from app.web.identity import visitor

blueprint = Blueprint("start", __name__)


@blueprint.route("/start", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return ActivityView(visitor(), START).serve()


make_sheet.register(OpeningStory, lambda _, context: StorySheet(context, jobs()))

"""The two lessons."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from app.learn.labs.views import GLOSSARY
from app.learn.lesson.rules import LESSON
from app.learn.lesson.views import shift_lesson
from app.web.activity.routes import ActivityView
from app.web.identity import visitor

blueprint = Blueprint("lesson", __name__)


@blueprint.route("/lesson", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return ActivityView(visitor(), LESSON).serve()


@blueprint.get("/lesson/shift")
def shift() -> ResponseReturnValue:
    return render_template("learn/lesson/shift.html", lesson=shift_lesson(), glossary=GLOSSARY)

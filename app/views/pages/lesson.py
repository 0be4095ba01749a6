"""The two lessons."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from app.views.activity_view import ActivityView
from app.views.http.identity import visitor
from app.views.render.shift_lesson import shift_lesson
from app.views.render.terms import LABS
from app.workshop.lesson import LESSON

blueprint = Blueprint("lesson", __name__)


@blueprint.route("/lesson", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return ActivityView(visitor(), LESSON).serve()


@blueprint.get("/lesson/shift")
def shift() -> ResponseReturnValue:
    return render_template("lesson/shift.html", lesson=shift_lesson(), glossary=LABS)

"""Practice: a problem for every seed, and the way to the next one."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from app.classes.plans.pages import PRACTICE
from app.views import practice_problems
from app.views.activity_view import ActivityView
from app.views.http.identity import current_enrollment, visitor
from app.workshop.generator import ALL_SEEDS
from app.workshop.practice import practice_problem

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def resume() -> ResponseReturnValue:
    """A member goes to the class's own practice, because only that counts for the class."""
    if (enrollment := current_enrollment()) and PRACTICE in enrollment.classroom.pages:
        return redirect(url_for("classroom.show", id=PRACTICE))
    return redirect(url_for(".show", seed=practice_problems.unfinished_or_next(visitor()).seed))


@blueprint.get("/practice/next")
def next_problem() -> ResponseReturnValue:
    return redirect(url_for(".show", seed=practice_problems.next_problem(visitor()).seed))


@blueprint.route(f"/practice/<int(max={ALL_SEEDS - 1}):seed>", methods=["GET", "POST"])
def show(seed: int) -> ResponseReturnValue:
    return ActivityView(visitor(), practice_problem(seed)).serve()

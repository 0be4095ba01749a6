"""Practice: a problem for every seed, and the way to the next one."""

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from app.views import practice_problems
from app.views.activity_view import ActivityView
from app.views.http.identity import visitor
from app.workshop.generator import ALL_SEEDS
from app.workshop.practice import PracticeProblem

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def resume() -> ResponseReturnValue:
    return redirect(url_for(".show", seed=practice_problems.unfinished_or_next(visitor()).seed))


@blueprint.get("/practice/next")
def next_problem() -> ResponseReturnValue:
    return redirect(url_for(".show", seed=practice_problems.next_problem(visitor()).seed))


@blueprint.route(f"/practice/<int(max={ALL_SEEDS - 1}):seed>", methods=["GET", "POST"])
def show(seed: int) -> ResponseReturnValue:
    return ActivityView(visitor(), PracticeProblem(seed)).serve()

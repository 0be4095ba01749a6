"""Practice: a problem for every seed, and the way to the next one."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.engine.workspace import Workspace
from app.store import practice
from app.views.activity_view import Context, Desk
from app.views.http.identity import db, visitor
from app.workshop.generator import SEEDS
from app.workshop.practice import STREAK, mastery, next_seed, practice_problem

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice")
def resume() -> ResponseReturnValue:
    seed = practice.unfinished(db(), visitor())
    return onward() if seed is None else redirect(url_for(".show", seed=seed))


@blueprint.get("/practice/next")
def onward() -> ResponseReturnValue:
    history = practice.history(db(), visitor())
    salt = f"{visitor().id} {len(history)} {request.args.get('after', '')}"
    return redirect(url_for(".show", seed=next_seed(mastery(history), salt)))


@blueprint.route(f"/practice/<int(max={SEEDS - 1}):seed>", methods=["GET", "POST"])
def show(seed: int) -> ResponseReturnValue:
    def context(_workspace: Workspace) -> Context:
        standing = mastery(practice.history(db(), visitor()))
        return {
            "seed": seed,
            "standing": standing,
            "streak": STREAK,
            "share_link": request.base_url,
        }

    return Desk(visitor(), practice_problem(seed), sheet_context=context).serve()

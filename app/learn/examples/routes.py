"""The examples with real-life numbers."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.learn.examples import views  # noqa: F401 (it registers the sheet)
from app.learn.examples.rules import EXAMPLES, PREFIX
from app.web.activity.routes import ActivityView
from app.web.activity.sequence import PageSequence
from app.web.identity import visitor

blueprint = Blueprint("examples", __name__)

_NAMES = {id: example.title for id, example in EXAMPLES.items()}


@blueprint.get("/examples")
def first() -> ResponseReturnValue:
    return redirect(url_for(".show", name=next(iter(EXAMPLES)).removeprefix(PREFIX)))


@blueprint.route("/examples/<name>", methods=["GET", "POST"])
def show(name: str) -> ResponseReturnValue:
    example = EXAMPLES.get(f"{PREFIX}{name}") or abort(404)
    sequence = PageSequence(visitor(), _NAMES, EXAMPLES.__getitem__, request.script_root)
    return ActivityView(sequence.learner, example, sequence).serve()

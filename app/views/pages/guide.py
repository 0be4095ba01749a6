"""The guided exercise."""

from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from app.views.activity_view import ActivityView
from app.views.http.identity import visitor
from app.views.page_sequence import PageSequence
from app.views.pages.classroom import serve_own_copy
from app.workshop.guide import PAGES, guide_page

blueprint = Blueprint("guide", __name__)


@blueprint.route("/guide", methods=["GET", "POST"])
@blueprint.route("/guide/<page>", methods=["GET", "POST"])
def show(page: str = "") -> ResponseReturnValue:
    id = f"guide/{page}".rstrip("/")
    if id not in PAGES:
        abort(404)
    learner = visitor()
    activities = partial(guide_page, learner=learner.id)
    sequence = PageSequence(learner, PAGES, activities, request.script_root)
    return serve_own_copy(ActivityView(learner, sequence.activity(id), sequence))

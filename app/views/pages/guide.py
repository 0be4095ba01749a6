"""The guided exercise."""

from functools import partial

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from app.views.http.identity import visitor
from app.views.page_sequence import Trail
from app.views.pages.classroom import to_class_copy
from app.workshop.guide import PAGES, guide_page

blueprint = Blueprint("guide", __name__)


@blueprint.route("/guide", methods=["GET", "POST"])
@blueprint.route("/guide/<page>", methods=["GET", "POST"])
def show(page: str = "") -> ResponseReturnValue:
    id = f"guide/{page}".rstrip("/")
    if id not in PAGES:
        abort(404)
    learner = visitor()
    trail = Trail(learner, PAGES, request.script_root, partial(guide_page, learner=learner.id))
    desk = trail.desk(id)
    return to_class_copy(desk.activity) or desk.serve()

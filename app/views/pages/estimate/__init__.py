"""The estimate from one's own data. It stores nothing: a result's address holds its counts."""

from flask import Blueprint, request

from app.views.http.background import Queue, move_to_background
from app.views.pages.estimate import api, classifier, survey

blueprint = Blueprint("estimate", __name__)
for part in (survey, classifier, api):
    blueprint.register_blueprint(part.blueprint)


@blueprint.before_request
def _make_way_for_a_class() -> None:
    """Files are counted by a process of their own, and an empty form is quick."""
    has_data = request.args or request.method == "POST"
    if has_data and request.endpoint != "estimate.classifier.files":
        move_to_background(Queue.ESTIMATES)

"""The estimate's routes. They store nothing: a result's address holds its counts."""

from flask import Blueprint, Flask

from app.estimate.routes import api, classifier, survey
from app.estimate.views.result import estimate_links

_blueprint = Blueprint("estimate", __name__)
for _routes in (survey, classifier, api):
    _blueprint.register_blueprint(_routes.blueprint)


def install(app: Flask) -> None:
    app.register_blueprint(_blueprint)
    app.jinja_env.globals.update(estimate_links=estimate_links)

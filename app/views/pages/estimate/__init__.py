"""The estimate from one's own data. It stores nothing: a result's address holds its counts."""

from flask import Blueprint

from app.views.pages.estimate import api, classifier, survey

blueprint = Blueprint("estimate", __name__)
for part in (survey, classifier, api):
    blueprint.register_blueprint(part.blueprint)

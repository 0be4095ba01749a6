"""The routes under a class's Homework tab."""

from flask import Blueprint

from app.views.teach.homework import class_list, platform, scores, settings

blueprint = Blueprint("homework", __name__)
for page in (class_list, platform, scores, settings):
    blueprint.register_blueprint(page.blueprint)

"""The instructor's routes. All but those of `start` are behind the check in `access`."""

from app.views.teach import access, dashboard, manage, prepare, projector, start, students

for page in (dashboard, manage, prepare, projector, students):
    access.blueprint.register_blueprint(page.blueprint)
start.blueprint.register_blueprint(access.blueprint)
blueprint = start.blueprint

"""The instructor's routes. All but those of `start` are behind the check in `access`."""

from app.views.teach import (
    access,
    dashboard,
    editors,
    homework,
    manage,
    prepare,
    projector,
    start,
    students,
    writing,
)

for page in (dashboard, editors, homework, manage, prepare, projector, students, writing):
    access.blueprint.register_blueprint(page.blueprint)
start.blueprint.register_blueprint(access.blueprint)
blueprint = start.blueprint

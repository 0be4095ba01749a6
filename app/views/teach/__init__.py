"""The instructor's routes. All but those of `start` are behind the check in `access`."""

from app.views.teach import (
    access,
    dashboard,
    editors,
    homework,
    manage,
    merging,
    prepare,
    projector,
    start,
    students,
    writing,
)

_PAGES = (dashboard, editors, homework, manage, merging, prepare, projector, students, writing)
for page in _PAGES:
    access.blueprint.register_blueprint(page.blueprint)
start.blueprint.register_blueprint(access.blueprint)
blueprint = start.blueprint

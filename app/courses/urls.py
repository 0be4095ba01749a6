"""The routes of a class, and what their templates may use."""

from flask import Blueprint, Flask

from app.courses.assignment import NotEnrolled
from app.courses.codes import grouped
from app.courses.grading.routes import own_score, scores, settings, writing
from app.courses.live.routes import dashboard, projector, voting, work
from app.courses.lti.routes import arrival, deliveries, handshake
from app.courses.plans.routes import editors, prepare
from app.courses.reports import routes as reports
from app.courses.roster.routes import class_list, join, merging, students
from app.courses.routes import access, manage, sign_out, start
from app.courses.routes.signed_in import explain_not_enrolled
from app.courses.views.navigation import class_links, homework_links, staff_links

# Everything under `access` is behind its check.
_homework = Blueprint("homework", __name__)
for _routes in (class_list, deliveries, scores, settings):
    _homework.register_blueprint(_routes.blueprint)
for _routes in (
    dashboard,
    editors,
    manage,
    merging,
    prepare,
    projector,
    reports,
    students,
    writing,
):
    access.blueprint.register_blueprint(_routes.blueprint)
access.blueprint.register_blueprint(_homework)
start.blueprint.register_blueprint(access.blueprint)
handshake.blueprint.register_blueprint(arrival.blueprint)


def install(app: Flask) -> None:
    for routes in (join, work, own_score, voting, handshake, sign_out, start):
        app.register_blueprint(routes.blueprint)
    app.register_error_handler(NotEnrolled, explain_not_enrolled)
    app.jinja_env.filters.update(grouped=grouped)
    app.jinja_env.globals.update(
        class_links=class_links, homework_links=homework_links, staff_links=staff_links
    )

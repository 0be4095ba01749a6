"""The routes of a course, and what their templates may use."""

from flask import Flask
from werkzeug.routing import BaseConverter

from app.courses.codes import grouped
from app.courses.course import NotEnrolled
from app.courses.grading.routes import grades, own_score, scores, settings, writing
from app.courses.learning import routes as learning
from app.courses.live.routes import dashboard, projector, voting, watch, work
from app.courses.lti.routes import arrival, deliveries, handshake, picking
from app.courses.plans.routes import editors, prepare
from app.courses.reports import routes as reports
from app.courses.roster.routes import asking, class_list, join, merging, seat, students
from app.courses.routes import access, manage, sign_out, signed_in, start
from app.courses.schedule.routes import home, schedule
from app.courses.views.navigation import assignment_links, class_links, course_links
from app.learn.ideas import views as short_questions

# Importing these adds their routes to `signed_in.blueprint`, or registers their sheets.
__all__ = ["install", "own_score", "seat", "short_questions", "voting", "work"]

# Everything under `access` is behind its check.
for _routes in (class_list, grades, learning, manage, merging, schedule, students):
    access.for_course.register_blueprint(_routes.blueprint)
for _routes in (
    *(dashboard, deliveries, editors, prepare, projector),
    *(reports, scores, settings, watch, writing),
):
    access.for_assignment.register_blueprint(_routes.blueprint)
start.blueprint.register_blueprint(access.for_course)
start.blueprint.register_blueprint(access.for_assignment)
for _routes in (arrival, picking):
    handshake.blueprint.register_blueprint(_routes.blueprint)


class IdConverter(BaseConverter):
    """The id of a course, or of an assignment."""

    regex = "[0-9a-f]{12}(?:[0-9a-f]{8})?"


def install(app: Flask) -> None:
    app.url_map.converters["id"] = IdConverter
    for routes in (join, asking, signed_in, home, handshake, sign_out, start):
        app.register_blueprint(routes.blueprint)
    app.register_error_handler(NotEnrolled, signed_in.explain_not_enrolled)
    app.jinja_env.filters.update(grouped=grouped)
    app.jinja_env.globals.update(
        class_links=class_links, course_links=course_links, assignment_links=assignment_links
    )

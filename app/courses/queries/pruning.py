"""Delete the courses that were made and never used."""

import time
from functools import partial

from sqlalchemy import Connection, exists, func, select

from app.courses.course import Course, Role
from app.courses.grading.policy import DEFAULT_POLICY
from app.courses.plans.plan import Plan
from app.courses.plans.ready import READY_PLANS
from app.courses.queries import assignments, deletion, staff
from app.courses.queries.courses import lock
from app.courses.stored_words import OWNER
from app.db import schema
from app.db.database import Database
from app.db.maintenance import DAY, with_pauses
from app.db.schema import courses, enrollments


def prune_courses(db: Database, days: int) -> int:
    """Delete each course that is still as it was made, and that nobody has opened for so long."""
    before = time.time() - days * DAY
    with db.read() as connection:
        ids = connection.scalars(select(courses.c.id).where(courses.c.opened_at < before)).all()
    return sum(
        deletion.delete_course(db, id, partial(_is_unused, before=before, id=id))
        for id in with_pauses(ids)
    )


def _is_unused(connection: Connection, before: float, id: str) -> bool:
    """Whatever an instructor has put into a course keeps it, because it may be for a later term."""
    of_course = (schema.class_lists, schema.uploads, schema.lti_contexts)
    of_assignment = (schema.workspaces, schema.ballots, schema.votes, schema.surveys)
    query = select(courses.c.id).where(
        courses.c.id == id,
        courses.c.opened_at < before,
        select(func.count()).where(schema.staff.c.course_id == id).scalar_subquery() == 1,
        ~exists().where(enrollments.c.course_id == id, enrollments.c.role == Role.STUDENT),
        *(~exists().where(it.c.course_id == id) for it in of_course),
        *(~exists().where(it.c.assignment_id == id) for it in (*of_assignment, schema.lti_links)),
    )
    ready = [
        Plan().following(it) for each in READY_PLANS.values() for it in each.in_each_language()
    ]
    if not connection.scalar(query):
        return False
    course, [owner] = lock(connection, id), staff.read_all(connection, id)
    as_made = Course(id, course.title, course.code, live_lecture=course.live_lecture)
    return (course, owner.name) == (as_made, OWNER) and all(
        (it.id, it.title, it.policy) == (id, course.title, DEFAULT_POLICY)
        and it.plan in ready
        and it.solutions
        for it in assignments.read_all(connection, id)
    )

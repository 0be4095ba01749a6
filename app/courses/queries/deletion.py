"""Delete a course. Its work goes in short transactions, so that no other course has to wait."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread

from sqlalchemy import ColumnElement, Connection, Table, func, select, union

from app.courses.course import Revocation
from app.courses.queries import courses, revoked
from app.db import schema
from app.db.database import Database, Unavailable
from app.db.maintenance import with_pauses
from app.db.schema import assignments, enrollments, members, resume_codes, staff, staff_keys

BATCH = 5  # members, with all their work
MOST_WHILE_WAITING = 1100  # members. A larger course is deleted after the reply.
RETRY_SECONDS = 10


def delete_course(
    db: Database, id: str, only_if: Callable[[Connection], bool] = lambda _: True
) -> bool:
    """After the first transaction nobody can reach the course, and the rest will be done in time.

    False if it is kept because of `only_if`, which is asked under the course's lock.
    """
    secret_hashes = union(
        select(staff.c.id, staff_keys.c.hash).join(staff_keys).where(staff.c.course_id == id),
        select(enrollments.c.id, resume_codes.c.hash)
        .join(resume_codes)
        .where(enrollments.c.course_id == id),
    )
    its_students = select(enrollments.c.id).filter_by(course_id=id)
    its_assignments = select(assignments.c.id).filter_by(course_id=id)
    with db.write() as connection:
        courses.take_lock(connection, id, shared=False)
        if not only_if(connection):
            return False
        hashes = connection.execute(secret_hashes).all()
        revoked.add(connection, id, hashes, Revocation.COURSE_DELETED)
        connection.execute(schema.courses.update().filter_by(id=id).values(is_deleted=True))
        connection.execute(
            resume_codes.delete().where(resume_codes.c.enrollment_id.in_(its_students))
        )
        for table in (staff, schema.lti_contexts, schema.resume_requests):
            connection.execute(table.delete().filter_by(course_id=id))
        for table in (schema.lti_links, schema.lti_students):
            connection.execute(table.delete().where(table.c.assignment_id.in_(its_assignments)))
    try:
        if not finish_if_small(db, id):
            resume(db)
    except Unavailable:
        resume(db)
        raise
    return True


def _is_in(course_id: str) -> ColumnElement[bool]:
    return members.c.assignment_id.in_(select(assignments.c.id).filter_by(course_id=course_id))


def finish_if_small(db: Database, id: str) -> bool:
    """Whether nothing is left of a course whose deletion has begun."""
    with db.read() as connection:
        size = connection.execute(select(func.count()).where(_is_in(id))).scalar_one()
    if size <= MOST_WHILE_WAITING:
        finish(db, id)
    return id not in unfinished(db)


def finish(db: Database, id: str) -> None:
    """Delete what is left of the course, if its deletion has begun."""
    if id not in unfinished(db):
        return
    for table, ids in with_pauses(_batches(db, id)):
        with db.write() as connection:
            connection.execute(table.delete().where(table.c.id.in_(ids)))
    db.truncate_log()


def _batches(db: Database, id: str) -> Iterator[tuple[Table, list[str]]]:
    """The foreign keys delete all that belongs to each row."""
    with db.read() as connection:
        ids = list(connection.scalars(select(members.c.id).where(_is_in(id))))
    for start in range(0, len(ids), BATCH):
        yield members, ids[start : start + BATCH]
    yield schema.courses, [id]


def resume(db: Database) -> None:
    """Finish, on a thread, any deletion that a fault or a stop has cut short."""
    with suppress(Unavailable):
        if not unfinished(db):
            return
    Thread(target=_finish_all, args=(db,), daemon=True).start()


def _finish_all(db: Database) -> None:
    while True:
        try:
            for id in unfinished(db):
                finish(db, id)
            return
        except Unavailable:
            time.sleep(RETRY_SECONDS)


def unfinished(db: Database) -> list[str]:
    with db.read() as connection:
        return list(connection.scalars(select(schema.courses.c.id).filter_by(is_deleted=True)))

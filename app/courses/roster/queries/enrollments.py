"""Enroll students in a course, and find them again."""

import secrets
from typing import Any

from sqlalchemy import Connection, func, select

from app.courses.assignment import Kind
from app.courses.course import Course, Enrollment, Revocation, Role
from app.courses.queries import courses, members
from app.courses.roster.queries import entries, resume_codes
from app.db import schema
from app.db.database import Database
from app.db.schema import assignments, enrollments

SELECT = select(*(enrollments.c[name] for name in Enrollment._fields))


def enroll(db: Database, course_id: str, name: str, resume_code: str, claim: str = "") -> None:
    """Add a student with this resume code, unless that has already been done.

    `claim` is the key of their place on the list. If that is refused, nobody is added.
    """

    def write(connection: Connection) -> None:
        course = courses.lock(connection, course_id)
        if resume_codes.read_seat(connection, resume_code):
            return
        course.require_can_join(count(connection, course_id))
        student = add_student(connection, course, name)
        resume_codes.add(connection, student.id, resume_code)
        if claim:
            entries.claim(connection, course_id, student, claim)

    db.transact(write)


def count(connection: Connection, course_id: str) -> int:
    query = select(func.count()).where(enrollments.c.course_id == course_id, members.IS_STUDENT)
    return connection.execute(query).scalar_one()


def add_student(connection: Connection, course: Course, name: str) -> Enrollment:
    """The caller must hold the course's lock."""
    this_course = schema.courses.c.id == course.id
    number = connection.execute(select(schema.courses.c.joined).where(this_course)).scalar_one() + 1
    connection.execute(schema.courses.update().where(this_course).values(joined=number))
    student = Enrollment(secrets.token_hex(12), number, name or f"Student {number}")
    insert(connection, course.id, student)
    return student


def insert(connection: Connection, course_id: str, enrollment: Enrollment) -> None:
    connection.execute(enrollments.insert(), enrollment._asdict() | {"course_id": course_id})
    for_all = select(assignments.c.id).where(assignments.c.kind != Kind.PRACTICE)
    ids = connection.scalars(for_all.filter_by(course_id=course_id)).all()
    members.insert(connection, ((enrollment.id, id) for id in ids))


def students(db: Database, course_id: str, **having: Any) -> list[Enrollment]:
    with db.read() as connection:
        return read_students(connection, course_id, **having)


def read_students(connection: Connection, course_id: str, **having: Any) -> list[Enrollment]:
    """In the order of joining."""
    query = SELECT.filter_by(course_id=course_id, role=Role.STUDENT, **having)
    return list(
        map(Enrollment._make, connection.execute(query.order_by(enrollments.c.number)).all())
    )


def student(db: Database, course_id: str, number: int) -> Enrollment | None:
    return next(iter(students(db, course_id, number=number)), None)


def rename(db: Database, course_id: str, id: str, name: str) -> None:
    with db.write() as connection:
        courses.lock(connection, course_id)
        connection.execute(enrollments.update().filter_by(id=id).values(name=name))
        members.note_change_in_course(connection, id)


def remove(db: Database, course_id: str, id: str) -> None:
    """The foreign keys delete their work, and free their place on the list."""
    with db.write() as connection:
        courses.lock(connection, course_id)
        resume_codes.revoke_all(connection, course_id, id, Revocation.REMOVED)
        connection.execute(enrollments.delete().filter_by(id=id))
    db.truncate_log()

"""Add to the record of who changed a grade, and read it. Nothing changes what it holds."""

import time
from collections.abc import Iterable

from sqlalchemy import Connection, select

from app.courses.assignment import Participation
from app.courses.course import StaffMember
from app.courses.grading.history import Change, RecordedChange
from app.courses.stored_words import staff_name
from app.db.database import Database
from app.db.schema import enrollments, grade_changes, members


def add(
    connection: Connection, to: Participation, by: StaffMember, changes: Iterable[Change]
) -> None:
    common = {"assignment_id": to.assignment.id, "learner": to.member.id}
    common_to_all = {**common, "staff_name": by.name, "at": time.time()}
    if rows := [change._asdict() | common_to_all for change in changes]:
        connection.execute(grade_changes.insert(), rows)


def of_course(db: Database, course_id: str, enrollment_id: str = "") -> list[RecordedChange]:
    """Oldest first."""
    rows = grade_changes.c
    query = (
        select(
            rows.assignment_id, enrollments.c.number, enrollments.c.name, rows.staff_name, rows.at
        )
        .add_columns(*(rows[name] for name in Change._fields))
        .join_from(grade_changes, members)
        .join(enrollments)
        .where(enrollments.c.course_id == course_id)
    )
    if enrollment_id:
        query = query.where(enrollments.c.id == enrollment_id)
    with db.read() as connection:
        found = connection.execute(query.order_by(rows.id)).all()
    return [
        RecordedChange._make((*row[:3], staff_name(row[3]), row[4], Change._make(row[5:])))
        for row in found
    ]

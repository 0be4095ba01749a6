"""The members of an assignment: each is one enrollment there."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, select

from app.courses.assignment import Member, Participation, course_of, ending_of, member_id
from app.courses.course import NotEnrolled, ResumeCode, Role
from app.courses.lti.queries import score_queue
from app.courses.queries import assignments, courses
from app.db import schema
from app.db.database import Database
from app.db.schema import enrollments, members, resume_codes, roster_entries
from app.digests import digest

_HAS_PLACE = exists().where(roster_entries.c.holder == enrollments.c.id)
_SOURCES = {
    **enrollments.c,
    **members.c,
    "has_worked": members.c.worked_at.is_not(None),
    "is_identified": enrollments.c.person.is_not(None) | _HAS_PLACE,
}
COLUMNS = [_SOURCES[name] for name in Member._fields]
IS_STUDENT = enrollments.c.role == Role.STUDENT
STUDENTS = (
    select(*COLUMNS)
    .join_from(members, enrollments)
    .where(members.c.assignment_id == bindparam("assignment_id"), IS_STUDENT)
    .order_by(enrollments.c.number)
)
_PARTICIPATIONS = (
    assignments.SELECT.add_columns(*COLUMNS)
    .join(members, members.c.assignment_id == schema.assignments.c.id)
    .join(enrollments, enrollments.c.id == members.c.enrollment_id)
)
_BY_ID = _PARTICIPATIONS.where(members.c.id == bindparam("member_id"))
_BY_CODE = (
    _PARTICIPATIONS.add_columns(
        resume_codes.c.expires, resume_codes.c.let_in_by, members.c.launched_at
    )
    .join(resume_codes, resume_codes.c.enrollment_id == enrollments.c.id)
    .where(resume_codes.c.hash == bindparam("hash"))
    .where(members.c.id == enrollments.c.id + bindparam("ending"))
)
_NEW_REVISION = members.update().values(revision=members.c.revision + 1)
_NEW_VERSIONS = _NEW_REVISION.values(score_version=members.c.score_version + 1)
_NOTE_CHANGE = _NEW_REVISION.where(members.c.id == bindparam("member_id"))
_NOTE_WORK = _NOTE_CHANGE.values(worked_at=bindparam("now"))


def _participation_from(row: Sequence[Any]) -> Participation:
    start = len(assignments.COLUMNS)
    return Participation(
        assignments.assignment_from(row), Member._make(row[start : start + len(COLUMNS)])
    )


class Opened(NamedTuple):
    """What a resume code opens in one assignment, and all that decides whether it still does."""

    participation: Participation
    code: ResumeCode
    launched_at: float | None


def with_code(db: Database, code: str, assignment_id: str) -> Opened | None:
    """With no id, it is the assignment that was made together with the code's course."""
    key = {"hash": digest(code), "ending": ending_of(assignment_id)}
    with db.read() as connection:
        row = connection.execute(_BY_CODE, key).first()
    found = _participation_from(row) if row else None
    if not row or not found or assignment_id not in ("", found.assignment.id):
        return None
    *_, expires, let_in_by, launched_at = row
    return Opened(found, ResumeCode(code, expires, let_in_by), launched_at)


def with_id(db: Database, id: str) -> Participation | None:
    with db.read() as connection:
        row = connection.execute(_BY_ID, {"member_id": id}).first()
    return _participation_from(row) if row else None


def of_enrollment(db: Database, enrollment_id: str) -> list[Participation]:
    with db.read() as connection:
        return read_of_enrollment(connection, enrollment_id)


def read_of_enrollment(connection: Connection, enrollment_id: str) -> list[Participation]:
    """In the order of the schedule."""
    query = _PARTICIPATIONS.where(enrollments.c.id == enrollment_id)
    rows = connection.execute(query.order_by(schema.assignments.c.position))
    return list(map(_participation_from, rows))


def lock_participation(connection: Connection, assignment_id: str, id: str) -> Participation:
    """As it is now. Pacing and removal wait until the transaction ends."""
    courses.take_lock(connection, course_of(assignment_id), shared=True)
    if row := connection.execute(_BY_ID, {"member_id": id}).first():
        return _participation_from(row)
    raise NotEnrolled


def students(db: Database, assignment_id: str) -> list[Member]:
    with db.read() as connection:
        rows = connection.execute(STUDENTS, {"assignment_id": assignment_id}).all()
    return list(map(Member._make, rows))


def student(db: Database, assignment_id: str, number: int) -> Member | None:
    query = STUDENTS.where(enrollments.c.number == number)
    with db.read() as connection:
        row = connection.execute(query, {"assignment_id": assignment_id}).first()
    return Member._make(row) if row else None


def insert(connection: Connection, pairs: Iterable[tuple[str, str]]) -> None:
    """Each pair has the ids of an enrollment and of an assignment."""
    rows = [
        {"id": member_id(*pair), "enrollment_id": pair[0], "assignment_id": pair[1]}
        for pair in pairs
    ]
    if rows:
        connection.execute(members.insert(), rows)


def note_change(connection: Connection, id: str, *, in_score: bool, is_work: bool = False) -> None:
    """End each transaction that changes a student with this. It tells every page that shows them.

    If the change may be `in_score`, it also queues that for any platform.
    """
    if is_work:
        connection.execute(_NOTE_WORK, {"member_id": id, "now": time.time()})
    else:
        connection.execute(_NOTE_CHANGE, {"member_id": id})
    if in_score:
        score_queue.student_changed(connection, id)


def note_change_to_all(connection: Connection, assignment_id: str, *, in_score: bool) -> None:
    """The caller must hold the course's lock."""
    newer = _NEW_VERSIONS if in_score else _NEW_REVISION
    connection.execute(newer.filter_by(assignment_id=assignment_id))
    if in_score:
        score_queue.assignment_changed(connection, assignment_id)


def note_change_in_course(connection: Connection, enrollment_id: str) -> None:
    """For a change of name, which every assignment shows."""
    connection.execute(_NEW_REVISION.filter_by(enrollment_id=enrollment_id))


def last_worked(db: Database, course_id: str) -> dict[str, float]:
    """By enrollment, for those who have done any work."""
    query = (
        select(enrollments.c.id, func.max(members.c.worked_at))
        .join(members)
        .where(enrollments.c.course_id == course_id, members.c.worked_at.is_not(None))
    )
    with db.read() as connection:
        return dict(connection.execute(query.group_by(enrollments.c.id)).all())

"""Find the student or the staff member that a launch is for, and add them if they are new."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.courses.assignment import course_of, member_id
from app.courses.course import (
    SIGN_IN_SECONDS,
    Enrollment,
    NotEnrolled,
    Role,
    Seat,
    StaffMember,
    StaffRole,
    require_room,
)
from app.courses.lti.platforms import CourseRole, Delivery, Launch, Link
from app.courses.lti.queries import launches, score_queue
from app.courses.queries import assignments, courses, members, staff
from app.courses.roster.queries import enrollments, entries, resume_codes
from app.courses.stored_words import STAFF_MEMBER
from app.db import schema
from app.db.database import Database
from app.db.schema import lti_students
from app.digests import digest
from app.i18n import N_
from app.parsing.words import folded


def enroll(db: Database, link: Link, launch: Launch, held: Seat | None, code: str) -> None:
    """The code then opens the student's work, for as long as a launch signs a browser in.

    `held` is the seat that their browser has in this course. Raises Refused.
    """

    def write(connection: Connection) -> None:
        course, now = assignments.lock(connection, link.assignment_id).course, time.time()
        if known := enrollments.read_students(connection, course.id, person=launch.person):
            [student] = known
        elif held and _is_same_person(connection, held.enrollment, launch):
            student = held.enrollment
        else:
            require_room(enrollments.count(connection, course.id))
            student = enrollments.add_student(connection, course, launch.name)
        account = {"person": launch.person, "signed_keys": " ".join(launch.list_keys)}
        connection.execute(schema.enrollments.update().filter_by(id=student.id).values(account))
        entries.claim_signed(connection, course.id, student, launch.list_keys)
        resume_codes.let_expire(connection, student.id)
        resume_codes.add_hash(connection, student.id, digest(code), now + SIGN_IN_SECONDS)
        learner = member_id(student.id, link.assignment_id)
        connection.execute(schema.members.update().filter_by(id=learner).values(launched_at=now))
        _queue_score(connection, link, launch, learner)

    db.transact(write)


def _queue_score(connection: Connection, link: Link, launch: Launch, learner: str) -> None:
    key = {"assignment_id": link.assignment_id, "user_id": launch.user_id, "link": link.id}
    if connection.scalar(select(lti_students.c.learner).filter_by(**key)):
        # The platform may have lost the score, as Moodle does when a course is reset.
        score_queue.queue_again(connection, link, list(Delivery), learner)
        return
    unsent = dict.fromkeys(("version", "leased_until", "tried_at", "tries"), 0)
    row = {"learner": learner, "status": Delivery.NOTHING, "sent": "", "problem": ""}
    connection.execute(lti_students.insert(), {**key, **row, **unsent})
    members.note_change(connection, learner, in_score=True)  # they may have work already


def is_own_seat(db: Database, seat: Seat, launch: Launch) -> bool:
    """Whether this student, of any course, is the person of the launch."""
    with db.read() as connection:
        return seat.enrollment.person == launch.person or _is_same_person(
            connection, seat.enrollment, launch
        )


def _is_same_person(connection: Connection, student: Enrollment, launch: Launch) -> bool:
    """A browser may be shared, so its student must also have the signed id or the signed name."""
    is_free = select(schema.enrollments.c.id).filter_by(
        id=student.id, person=None, role=Role.STUDENT
    )
    if not connection.scalar(is_free):
        return False
    entry = entries.held_by(connection, student.id)
    own, signed = entry.keys if entry else set(), set(launch.list_keys)
    if own & signed:
        return True
    addresses_differ = all(any("@" in key for key in keys) for keys in (own, signed))
    return not addresses_differ and folded(student.name) == folded(launch.name)


class Admitted(NamedTuple):
    member: StaffMember
    is_new: bool  # or has a new role


def admit_staff(
    db: Database, course_id: str, launch: Launch, key: str = "", held: StaffMember | None = None
) -> Admitted:
    """A newcomer is an assistant, because Moodle calls its non-editing teachers instructors too.

    Any key then lets them in, for as long as a launch signs a browser in. `held` is the member
    whose link their browser holds. Raises Refused.
    """
    with db.write() as connection:
        courses.lock(connection, course_id)
        present = staff.read_all(connection, course_id)
        before = next((each for each in present if each.person == launch.person), None)
        name = launch.name or N_(STAFF_MEMBER, number=len(present) + 1)
        member = before or staff.insert(
            connection, course_id, name, StaffRole.ASSISTANT, launch.person
        )
        if launch.role == CourseRole.INSTRUCTOR and _is_old_owners_link(present, held):
            staff.save(connection, member := member._replace(role=StaffRole.OWNER))
        if key:
            staff.add_key(connection, member.id, key, time.time() + SIGN_IN_SECONDS)
    return Admitted(member, member != before)


def _is_old_owners_link(present: list[StaffMember], held: StaffMember | None) -> bool:
    """A class of release 1.1.0 gave every instructor one link, and did not note who made it."""
    return bool(held and held in present and held.role == StaffRole.OWNER and held.person == "")


def has_no_known_owner(db: Database, course_id: str) -> bool:
    return all(
        it.person == "" for it in staff.of_course(db, course_id) if it.role == StaffRole.OWNER
    )


def connect_course(db: Database, launch: Launch, course_id: str, owner: StaffMember) -> None:
    """The launch's person is then an owner too."""

    def write(connection: Connection) -> None:
        courses.lock(connection, course_id)
        present = staff.read_all(connection, course_id)
        if owner not in present:
            raise NotEnrolled
        name = launch.name or owner.name
        if own := next((each for each in present if each.person == launch.person), None):
            staff.save(connection, own._replace(role=StaffRole.OWNER))
        elif owner.person is None:
            staff.save(connection, owner._replace(person=launch.person, name=name))
        else:
            staff.insert(connection, course_id, name, StaffRole.OWNER, launch.person)
        launches.connect_course(connection, launch, course_id)

    db.transact(write)


def student_number(db: Database, course_id: str, launch: Launch) -> int | None:
    return next(
        (it.number for it in enrollments.students(db, course_id, person=launch.person)), None
    )


def is_staff_only(db: Database, link: Link, launch: Launch) -> bool:
    """Whether this person is among the course's staff, and is not also a student in it.

    Moodle's “Switch role to Student” sends the role Learner, and no other sign.
    """
    course_id = course_of(link.assignment_id)
    is_staff = any(each.course.id == course_id for each in staff.with_person(db, launch.person))
    return is_staff and not student_number(db, course_id, launch)

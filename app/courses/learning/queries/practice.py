"""Suggest practice on an idea, and see who has it."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from app.courses.assignment import Assignment, Kind
from app.courses.learning.report import Suggestion
from app.courses.queries import assignments, courses, members
from app.courses.roster.queries import enrollments
from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.db import schema
from app.db.database import Database
from app.db.schema import workspaces
from app.engine.idea import Idea
from app.learn.ideas.pages import practice_page


def suggestions(db: Database, among: Sequence[Assignment]) -> dict[str, Suggestion]:
    return {idea: _suggestion(db, it) for idea in Idea if (it := _practice_on(idea, among))}


def _practice_on(idea: Idea, among: Sequence[Assignment]) -> Assignment | None:
    found = (it for it in among if (it.kind, it.origin) == (Kind.PRACTICE, practice_page(idea)))
    return next(found, None)


def _suggestion(db: Database, practice: Assignment) -> Suggestion:
    students = members.students(db, practice.id)
    credited = select(workspaces.c.learner).filter_by(assignment_id=practice.id, credited=True)
    with db.read() as connection:
        finished = set(connection.scalars(credited)) & {each.id for each in students}
    return Suggestion(
        practice.id, frozenset(each.enrollment_id for each in students), len(finished)
    )


def suggest(db: Database, course_id: str, idea: Idea, student_ids: Collection[str]) -> int:
    """Gives how many of these students did not have the practice already."""
    with db.write() as connection:
        course = courses.lock(connection, course_id)
        if practice := _practice_on(idea, assignments.read_all(connection, course_id)):
            id = practice.id
        else:
            [id] = schedule.new_ids(course_id, practice_page(idea), 1)
            schedule.append(connection, course, [(id, new.practice(idea))])
        present = set(
            connection.scalars(select(schema.members.c.enrollment_id).filter_by(assignment_id=id))
        )
        students = (each.id for each in enrollments.read_students(connection, course_id))
        added = [each for each in students if each in student_ids and each not in present]
        members.insert(connection, ((each, id) for each in added))
    return len(added)

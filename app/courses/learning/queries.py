"""Read what the learning report needs of the record, and suggest practice."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Executable, bindparam, func, select, text

from app.courses.assignment import Assignment, Kind, ending_of, member_id
from app.courses.course import Enrollment
from app.courses.learning.checks import Answer, Results, checks_of, results_of
from app.courses.learning.mistakes import FirstTries, repeated_mistakes
from app.courses.learning.report import Report, Suggestion
from app.courses.queries import assignments, courses, members
from app.courses.roster.queries import enrollments
from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.db import schema
from app.db.database import Database
from app.db.schema import HAS_MISTAKES, IS_FIRST_TRY, events, workspaces
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.engine.record import Entry
from app.learn.ideas.pages import practice_page

_HERE = events.c.assignment_id == bindparam("assignment_id")
_MADE = (
    select(events.c.learner, events.c.mistakes, events.c.idea, func.max(events.c.at))
    .where(_HERE, text(HAS_MISTAKES))
    .group_by(events.c.learner, events.c.mistakes, events.c.idea)
)
_RIGHT = func.count().filter(events.c.verdict == Verdict.CORRECT)
_TRIED = (
    select(events.c.learner, events.c.idea, func.count(), _RIGHT, func.max(events.c.at))
    .where(_HERE, text(IS_FIRST_TRY))
    .group_by(events.c.idea, events.c.learner)
)
_ANSWERS = (
    select(events.c.learner, *(events.c[name] for name in Answer._fields[1:]))
    .where(_HERE, events.c.idea != "")
    .order_by(events.c.at)
)
_WORKERS = select(schema.members.c.id, schema.members.c.worked_at).where(
    schema.members.c.assignment_id == bindparam("assignment_id"),
    schema.members.c.worked_at.is_not(None),
)


def _rows(
    db: Database,
    query: Executable,
    assignments: Sequence[Assignment],
    students: Sequence[Enrollment],
) -> dict[str, list[Any]]:
    """By assignment. Each row begins with a student's id, and the staff's own rows are left out."""
    found = {}
    for assignment in assignments:
        ending = ending_of(assignment.id)
        ids = {each.id + ending: each.id for each in students}
        with db.read() as connection:
            rows = connection.execute(query, {"assignment_id": assignment.id}).all()
        found[assignment.id] = [(ids[row[0]], *row[1:]) for row in rows if row[0] in ids]
    return found


def count_repeating(
    db: Database, assignments: Sequence[Assignment], students: Sequence[Enrollment]
) -> int:
    return len(repeated_mistakes(_rows(db, _MADE, assignments, students)))


def first_tries(
    db: Database, assignments: Sequence[Assignment], students: Sequence[Enrollment]
) -> FirstTries:
    return FirstTries(_rows(db, _TRIED, assignments, students))


def report(
    db: Database, assignments: Sequence[Assignment], students: Sequence[Enrollment]
) -> Report:
    workers = {id: dict(rows) for id, rows in _rows(db, _WORKERS, assignments, students).items()}
    ids = {each.id for each in students}

    def results(check: Assignment | None) -> Results:
        rows = _rows(db, _ANSWERS, [check], students)[check.id] if check else ()
        return results_of(map(Answer._make, rows), ids)

    before, after = map(results, checks_of(assignments, [id for id in workers if workers[id]]))
    return Report(
        assignments,
        students,
        before,
        after,
        first_tries(db, assignments, students),
        repeated_mistakes(_rows(db, _MADE, assignments, students)),
        workers,
        {idea: _suggestion(db, it) for idea in Idea if (it := _practice_on(idea, assignments))},
    )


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


def answers_of(
    db: Database, student: Enrollment, assignments: Sequence[Assignment]
) -> dict[str, list[Entry]]:
    """By assignment, those that have a mistake, and the first tries at an idea."""
    query = select(*(events.c[name] for name in Entry._fields)).where(
        events.c.learner == bindparam("learner"), text(f"(({HAS_MISTAKES}) OR ({IS_FIRST_TRY}))")
    )
    with db.read() as connection:
        return {
            it.id: list(
                map(
                    Entry._make,
                    connection.execute(
                        query.order_by(events.c.at), {"learner": member_id(student.id, it.id)}
                    ),
                )
            )
            for it in assignments
        }

"""The marks and comments that staff give to students' writing."""

from collections.abc import Callable, Collection

from sqlalchemy import Connection, select

from app.courses.course import StaffMember
from app.courses.grading.history import Change, What
from app.courses.grading.queries import history
from app.courses.grading.rubric import Rubric
from app.courses.grading.writing import NO_MARK, Mark
from app.courses.queries import members
from app.db.database import Database
from app.db.schema import marks, overrides

MARK_COLUMNS = ("mark", "text_id", "written_at", "comment")  # in the order of a Mark's fields
_SELECT = select(marks.c.learner, marks.c.page, *(marks.c[name] for name in MARK_COLUMNS))


def change(
    db: Database,
    assignment_id: str,
    page: str,
    learner: str,
    by: StaffMember,
    change: Callable[[Rubric, Mark], Mark],
) -> Mark:
    key = {"assignment_id": assignment_id, "page": page, "learner": learner}

    def write(connection: Connection) -> Mark:
        student = members.lock_participation(connection, assignment_id, learner)
        row = connection.execute(_SELECT.filter_by(**key).with_for_update()).first()
        policy, before = student.assignment.policy, Mark(*row[2:]) if row else NO_MARK
        mark = change(policy.rubric(page), before)
        save(connection, key, mark)
        if (mark.value, mark.value and mark.text_id) != (
            before.value,
            before.value and before.text_id,
        ):
            levels = (policy.level(page, it.value) for it in (before, mark))
            was, now = (level.name if level else "" for level in levels)
            history.add(connection, student, by, [Change(What.MARK, page, was, now)])
        members.note_change(connection, learner, in_score=True)
        return mark

    return db.transact(write)


def save(connection: Connection, key: dict[str, str], mark: Mark) -> None:
    connection.execute(marks.delete().filter_by(**key))
    if mark.value or mark.comment:
        connection.execute(marks.insert(), key | dict(zip(MARK_COLUMNS, mark, strict=True)))


def of_assignment(db: Database, assignment_id: str) -> dict[tuple[str, str], Mark]:
    """By learner and page."""
    with db.read() as connection:
        rows = connection.execute(_SELECT.filter_by(assignment_id=assignment_id))
        return {(learner, page): Mark(*mark) for learner, page, *mark in rows}


def of_student(db: Database, assignment_id: str, page: str, learner: str) -> Mark:
    query = _SELECT.filter_by(assignment_id=assignment_id, page=page, learner=learner)
    with db.read() as connection:
        row = connection.execute(query).first()
    return Mark(*row[2:]) if row else NO_MARK


def with_feedback(db: Database, learners: Collection[str]) -> set[str]:
    """Those of these members who have a mark, a comment or a note to read."""
    marked = select(marks.c.learner).where(marks.c.learner.in_(learners))
    with_note = select(overrides.c.learner).where(
        overrides.c.learner.in_(learners), overrides.c.note != ""
    )
    with db.read() as connection:
        return set(connection.scalars(marked.union(with_note)))

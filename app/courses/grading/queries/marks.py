"""The marks and comments that staff give to students' writing."""

from collections.abc import Callable

from sqlalchemy import Connection, select

from app.courses.grading.rubric import Rubric
from app.courses.grading.writing import NO_MARK, Mark
from app.courses.roster.queries import members
from app.db.database import Database
from app.db.schema import marks

MARK_COLUMNS = ("mark", "text_id", "written_at", "comment")  # in the order of a Mark's fields
_SELECT = select(marks.c.learner, marks.c.page, *(marks.c[name] for name in MARK_COLUMNS))


def change(
    db: Database, class_id: str, page: str, learner: str, change: Callable[[Rubric, Mark], Mark]
) -> Mark:
    key = {"class_id": class_id, "page": page, "learner": learner}

    def write(connection: Connection) -> Mark:
        assignment, _ = members.lock_participation(connection, class_id, learner)
        row = connection.execute(_SELECT.filter_by(**key).with_for_update()).first()
        mark = change(assignment.policy.rubric(page), Mark(*row[2:]) if row else NO_MARK)
        save(connection, key, mark)
        members.note_change(connection, learner, in_score=True)
        return mark

    return db.transact(write)


def save(connection: Connection, key: dict[str, str], mark: Mark) -> None:
    connection.execute(marks.delete().filter_by(**key))
    if mark.value or mark.comment:
        connection.execute(marks.insert(), key | dict(zip(MARK_COLUMNS, mark, strict=True)))


def of_class(db: Database, class_id: str) -> dict[tuple[str, str], Mark]:
    """By learner and page."""
    with db.read() as connection:
        rows = connection.execute(_SELECT.filter_by(class_id=class_id))
        return {(learner, page): Mark(*mark) for learner, page, *mark in rows}


def of_student(db: Database, class_id: str, page: str, learner: str) -> Mark:
    query = _SELECT.filter_by(class_id=class_id, page=page, learner=learner)
    with db.read() as connection:
        row = connection.execute(query).first()
    return Mark(*row[2:]) if row else NO_MARK

"""Change a class's homework, or what holds for one of its students."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, select

from app.classes.homework.assignment import Assignment
from app.classes.homework.scoring import Override
from app.engine.errors import Refused
from app.store import classes, score_queue
from app.store.database import Database
from app.store.members import lock_enrollment, note_change
from app.store.schema import marks, members, overrides


def change(db: Database, class_id: str, change: Callable[[Assignment], Assignment]) -> None:
    with db.write() as connection:
        classroom = classes.lock(connection, class_id)
        before, after = classroom.assignment, change(classroom.assignment)
        given = select(marks.c.page, marks.c.mark).filter_by(class_id=class_id).distinct()
        for page, id in connection.execute(given).all():
            if (level := before.level(page, id)) and not after.level(page, id):
                raise Refused(
                    f"Some answers are marked “{level.name}”, so that level must stay. "
                    "To rename it, leave its line and its percent as they are."
                )
        classes.save(connection, replace(classroom, assignment=after))
        score_queue.class_changed(connection, class_id)


def extend(db: Database, class_id: str, learner: str, due: float | None) -> None:
    with db.write() as connection:
        lock_enrollment(connection, class_id, learner)
        connection.execute(members.update().filter_by(id=learner).values(extension=due))
        note_change(connection, learner)
        score_queue.student_changed(connection, learner)


def override(db: Database, class_id: str, learner: str, override: Override) -> None:
    key = {"class_id": class_id, "learner": learner}
    points = {page: str(each) for page, each in override.points.items()}

    def write(connection: Connection) -> None:
        lock_enrollment(connection, class_id, learner)
        connection.execute(overrides.delete().filter_by(**key))
        if points or override.note:
            connection.execute(overrides.insert(), key | {"points": points, "note": override.note})
        score_queue.student_changed(connection, learner)

    db.transact(write)

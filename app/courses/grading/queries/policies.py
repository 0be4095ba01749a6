"""Change a class's homework, or what holds for one of its students."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, select

from app.courses.assignment import Participation
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.queries import scores
from app.courses.grading.scoring import StudentRecord
from app.courses.grading.settings import Adjustments
from app.courses.lti.queries import score_queue
from app.courses.queries import classes
from app.courses.roster.queries.members import lock_participation, note_change
from app.db.database import Database
from app.db.schema import marks, members, overrides
from app.engine.edit import Refused


def change(
    db: Database, class_id: str, change: Callable[[GradingPolicy], GradingPolicy]
) -> GradingPolicy:
    with db.write() as connection:
        assignment = classes.lock(connection, class_id)
        before, after = assignment.policy, change(assignment.policy)
        given = select(marks.c.page, marks.c.mark).filter_by(class_id=class_id).distinct()
        for page, id in connection.execute(given).all():
            if (level := before.level(page, id)) and not after.level(page, id):
                raise Refused(
                    f"Some answers are marked “{level.name}”, so that level must stay. "
                    "To rename it, leave its line and its percent as they are."
                )
        classes.save(connection, replace(assignment, policy=after))
        score_queue.class_changed(connection, class_id)
    return after


def adjust(
    db: Database,
    class_id: str,
    learner: str,
    change: Callable[[Participation, StudentRecord], Adjustments],
) -> None:
    """Change a student's override and extension together, starting from what is stored now."""
    with db.write() as connection:
        classes.lock(connection, class_id)
        participation = lock_participation(connection, class_id, learner)
        record = scores.read_records(connection, participation.assignment, [participation.member])[
            learner
        ]
        save_adjustments(connection, class_id, learner, change(participation, record))


def save_adjustments(
    connection: Connection, class_id: str, learner: str, adjustments: Adjustments
) -> None:
    key, ((points, note), extension) = {"class_id": class_id, "learner": learner}, adjustments
    connection.execute(overrides.delete().filter_by(**key))
    if points or note:
        stored = {page: str(each) for page, each in points.items()}
        connection.execute(overrides.insert(), key | {"points": stored, "note": note})
    connection.execute(members.update().filter_by(id=learner).values(extension=extension))
    note_change(connection, learner, in_score=True)

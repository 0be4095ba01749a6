"""Change an assignment's settings, or what holds for one of its students."""

import time
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection, select

from app.courses.assignment import Assignment, Participation, State
from app.courses.course import StaffMember
from app.courses.grading.history import changes_between
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.queries import history, scores
from app.courses.grading.scoring import StudentRecord
from app.courses.grading.settings import Adjustments
from app.courses.lti.queries import score_queue
from app.courses.queries import assignments
from app.courses.queries.members import lock_participation, note_change
from app.db.database import Database
from app.db.schema import marks, members, overrides
from app.engine.edit import Refused
from app.engine.entries import Invalid
from app.i18n import _
from app.parsing.words import folded


def change(
    db: Database, assignment_id: str, change: Callable[[Assignment], Assignment]
) -> Assignment:
    """Of its title, its kind or its policy. A new zone there becomes the whole course's."""
    with db.write() as connection:
        before = assignments.lock(connection, assignment_id)
        after = change(before)
        others = [
            it for it in assignments.read_all(connection, before.course.id) if it.id != before.id
        ]
        if folded(after.title) in (folded(each.title) for each in others):
            raise Invalid({"title": _("Another assignment has this title.")})
        if after.is_live and not before.is_live:  # only Start may take students there
            shown = State.ENDED if others else State.OPEN
            after = replace(after, state=State.DRAFT if before.is_hidden(time.time()) else shown)
        _require_levels_in_use(connection, before, after.policy)
        assignments.set_zone(connection, before.course, after.policy.zone)
        assignments.save(connection, after)
        score_queue.assignment_changed(connection, assignment_id)
    return after


def _require_levels_in_use(
    connection: Connection, before: Assignment, policy: GradingPolicy
) -> None:
    given = select(marks.c.page, marks.c.mark).filter_by(assignment_id=before.id).distinct()
    for page, id in connection.execute(given).all():
        if (level := before.policy.level(page, id)) and not policy.level(page, id):
            raise Refused(
                _(
                    "Some answers are marked “%(level)s”, so that level must stay. To rename it, "
                    "leave its line and its percent as they are.",
                    level=level.label,
                )
            )


def adjust(
    db: Database,
    assignment_id: str,
    learner: str,
    by: StaffMember,
    change: Callable[[Participation, StudentRecord], Adjustments],
) -> None:
    """Change a student's override and extension together, starting from what is stored now."""
    with db.write() as connection:
        assignments.lock(connection, assignment_id)
        participation = lock_participation(connection, assignment_id, learner)
        record = scores.read_records(connection, participation.assignment, [participation.member])[
            learner
        ]
        before, after = (
            Adjustments(record.override, participation.member.extension),
            change(participation, record),
        )
        save_adjustments(connection, assignment_id, learner, after)
        zone = participation.assignment.course.zone
        history.add(connection, participation, by, changes_between(before, after, zone))


def save_adjustments(
    connection: Connection, assignment_id: str, learner: str, adjustments: Adjustments
) -> None:
    key, ((points, note), extension) = (
        {"assignment_id": assignment_id, "learner": learner},
        adjustments,
    )
    connection.execute(overrides.delete().filter_by(**key))
    if points or note:
        stored = {page: str(each) for page, each in points.items()}
        connection.execute(overrides.insert(), key | {"points": stored, "note": note})
    connection.execute(members.update().filter_by(id=learner).values(extension=extension))
    note_change(connection, learner, in_score=True)

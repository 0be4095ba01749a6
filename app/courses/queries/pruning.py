"""Delete the classes that were made and never used."""

import time
from functools import partial

from sqlalchemy import Connection, exists, select

from app.courses.assignment import Role
from app.courses.grading.policy import DEFAULT_POLICY
from app.courses.plans.ready import READY_PLANS
from app.courses.queries import deletion
from app.courses.queries.classes import CLASS_COLUMNS, assignment_from
from app.db import schema
from app.db.database import Database
from app.db.maintenance import DAY, with_pauses
from app.db.schema import classes, members


def prune_classes(db: Database, days: int) -> int:
    """Delete each class that is still as it was made, and that nobody has opened for so long."""
    before = time.time() - days * DAY
    with db.read() as connection:
        ids = _unused_classes(connection, before)
    return sum(
        deletion.delete_class(db, id, partial(_is_unused, before=before, id=id))
        for id in with_pauses(ids)
    )


def _is_unused(connection: Connection, before: float, id: str) -> bool:
    return bool(_unused_classes(connection, before, id))


def _unused_classes(connection: Connection, before: float, id: str = "") -> list[str]:
    """Whatever an instructor has put into a class keeps it, because it may be for a later term."""
    tables = {*schema.OF_A_CLASS, *schema.OF_A_LEARNER} - {members}
    query = select(*CLASS_COLUMNS).where(
        classes.c.opened_at < before,
        classes.c.assistant_hash.is_(None),
        ~exists().where(members.c.class_id == classes.c.id, members.c.role == Role.STUDENT),
        *(~exists().where(it.c.class_id == classes.c.id) for it in tables),
    )
    rows = connection.execute(query.where(classes.c.id == id) if id else query)
    ready = [each.plan for each in READY_PLANS.values()]
    found = map(assignment_from, rows)
    return [it.id for it in found if it.plan in ready and it.policy == DEFAULT_POLICY]

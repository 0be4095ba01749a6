"""Prune and back up a database, while a server is using it or not."""

import errno
import os
import time
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, exists, func, select

from app.classes.classroom import Role
from app.classes.homework.assignment import NO_ASSIGNMENT
from app.classes.plans.ready import READY_PLANS
from app.store import deletion, schema
from app.store.classes import CLASS_COLUMNS, classroom_from
from app.store.database import Database, Unavailable
from app.store.pauses import with_pauses
from app.store.schema import classes, events, lti_launches, members, revoked, uploads, workspaces

DAY = 24 * 3600
REVOKED_DAYS = 400  # no cookie lasts longer
BATCH = 20  # learners to a transaction, so that students' edits never wait long


def prune(db: Database, days: int) -> int:
    """Delete all the work of each learner, outside any class, who has been away so long."""
    away = (
        select(workspaces.c.learner)
        .where(workspaces.c.class_id.is_(None))
        .group_by(workspaces.c.learner)
        .having(func.max(workspaces.c.updated) < time.time() - days * DAY)
    )
    with db.read() as connection:
        learners = connection.scalars(away).all()
    pruned = 0
    for start in with_pauses(range(0, len(learners), BATCH)):
        batch = learners[start : start + BATCH]
        with db.write() as connection:
            still_away = connection.scalars(away.where(workspaces.c.learner.in_(batch))).all()
            for table in (workspaces, events):
                connection.execute(table.delete().where(table.c.learner.in_(still_away)))
        pruned += len(still_away)
    with db.write() as connection:
        connection.execute(revoked.delete().where(revoked.c.at < time.time() - REVOKED_DAYS * DAY))
        for table in (uploads, lti_launches):  # both hold names, and are of no use after a day
            connection.execute(table.delete().where(table.c.at < time.time() - DAY))
    db.truncate_log()
    return pruned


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
    found = map(classroom_from, rows)
    return [it.id for it in found if it.plan in ready and it.assignment == NO_ASSIGNMENT]


def back_up(db: Database, target: Path) -> None:
    """Write one consistent copy of a SQLite database to a file that does not exist yet."""
    target.touch(mode=0o600, exist_ok=False)  # it holds the secret key
    try:
        with db.read() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(target),))
    except BaseException as error:
        target.unlink()
        # Only the copy is written, so it is the copy's disk that SQLite means.
        if isinstance(error, Unavailable) and "disk is full" in str(error):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise

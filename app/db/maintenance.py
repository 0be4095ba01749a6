"""Prune and back up a database, while a server is using it or not."""

import errno
import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from sqlalchemy import func, select

from app.db.database import Database, Unavailable
from app.db.schema import events, lti_launches, resume_requests, revoked, workspaces

DAY = 24 * 3600
REVOKED_DAYS = 400  # no cookie lasts longer
BATCH = 20  # learners to a transaction, so that students' edits never wait long


def prune(db: Database, days: int) -> int:
    """Delete all the work of each learner, outside any class, who has been away so long."""
    away = (
        select(workspaces.c.learner)
        .where(workspaces.c.assignment_id.is_(None))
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
        connection.execute(lti_launches.delete().where(lti_launches.c.at < time.time() - DAY))
        connection.execute(
            resume_requests.delete().where(resume_requests.c.at < time.time() - 7 * DAY)
        )
    db.truncate_log()
    return pruned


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


PAUSE = 3  # times as long as the work before it

Item = TypeVar("Item")


def with_pauses(items: Iterable[Item]) -> Iterator[Item]:
    """The caller runs a transaction for each item."""
    worked = 0.0
    for item in items:
        time.sleep(PAUSE * worked)
        started = time.thread_time()  # a wait for the lock is not work
        yield item
        worked = time.thread_time() - started

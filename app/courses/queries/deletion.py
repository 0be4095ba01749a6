"""Delete a class. Its work goes in short transactions, so that no other class has to wait."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread

from sqlalchemy import ColumnElement, Connection, Table, and_, bindparam, select, union

from app.courses.assignment import Revocation
from app.courses.queries import classes, revoked
from app.db.database import Database, Unavailable
from app.db.maintenance import with_pauses
from app.db.schema import (
    OF_A_CLASS,
    OF_A_LEARNER,
    deleted_classes,
    extra_codes,
    lti_students,
    members,
)
from app.db.schema import classes as class_rows

BATCH = 100  # rows
RETRY_SECONDS = 10


def delete_class(
    db: Database, id: str, only_if: Callable[[Connection], bool] = lambda _: True
) -> bool:
    """After the first transaction nobody can reach the class, and the rest will be done in time.

    False if it is kept because of `only_if`, which is asked under the class's lock.
    """
    secret_hashes = union(
        select(class_rows.c.id, class_rows.c.key_hash).where(class_rows.c.id == id),
        select(members.c.id, members.c.resume_hash).where(members.c.class_id == id),
        select(extra_codes.c.learner, extra_codes.c.hash).where(extra_codes.c.class_id == id),
    )
    with db.write() as connection:
        classes.take_lock(connection, id, shared=False)
        if not only_if(connection):
            return False
        hashes = [(row.id, row.key_hash) for row in connection.execute(secret_hashes)]
        revoked.add(connection, hashes, Revocation.CLASS_DELETED)
        classes.revoke_assistant_key(connection, id, Revocation.CLASS_DELETED)
        if connection.execute(class_rows.delete().filter_by(id=id)).rowcount:
            connection.execute(deleted_classes.insert().values(id=id))
        for table in (*OF_A_CLASS, lti_students):
            connection.execute(table.delete().filter_by(class_id=id))
    try:
        finish(db, id)
    except Unavailable:
        resume(db)
        raise
    return True


def finish(db: Database, id: str) -> None:
    """Delete what is left of the class, if its deletion has begun."""
    if id not in unfinished(db):
        return
    for table, keys in with_pauses(_batches(db, id)):
        with db.write() as connection:
            # Another request may have deleted these rows, and SQLite gives a row's id out again.
            connection.execute(table.delete().where(_has_key(table), table.c.class_id == id), keys)
    with db.write() as connection:
        connection.execute(deleted_classes.delete().filter_by(id=id))
    db.truncate_log()


def _has_key(table: Table) -> ColumnElement[bool]:
    return and_(*(column == bindparam(f"key_{column.name}") for column in table.primary_key))


def _batches(db: Database, id: str) -> Iterator[tuple[Table, list[dict[str, object]]]]:
    for table in OF_A_LEARNER:
        while True:
            with db.read() as connection:
                columns = (each.label(f"key_{each.name}") for each in table.primary_key)
                query = select(*columns).where(table.c.class_id == id).limit(BATCH)
                keys = [row._asdict() for row in connection.execute(query)]
            if not keys:
                break
            yield table, keys


def resume(db: Database) -> None:
    """Finish, on a thread, any deletion that a fault or a stop has cut short."""
    with suppress(Unavailable):
        if not unfinished(db):
            return
    Thread(target=_finish_all, args=(db,), daemon=True).start()


def _finish_all(db: Database) -> None:
    while True:
        try:
            for id in unfinished(db):
                finish(db, id)
            return
        except Unavailable:
            time.sleep(RETRY_SECONDS)


def unfinished(db: Database) -> list[str]:
    with db.read() as connection:
        return list(connection.scalars(select(deleted_classes.c.id)))

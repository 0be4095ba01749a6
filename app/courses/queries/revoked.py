"""Remember why a resume code or an instructor key has stopped working."""

import time
from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, select

from app.courses.assignment import Revocation
from app.db.database import Database
from app.db.schema import revoked
from app.digests import digest


def add(
    connection: Connection, hashes: Iterable[tuple[str, str | None]], reason: Revocation
) -> None:
    """Each hash follows the id of the member or the class whose secret it was."""
    common = {"reason": reason, "at": time.time()}
    if rows := [{"hash": each, "holder": id, **common} for id, each in hashes if each]:
        # A join that is sent again after its student was removed brings the same code back.
        connection.execute(revoked.delete().where(revoked.c.hash == bindparam("hash")), rows)
        connection.execute(revoked.insert(), rows)


def reason_for(db: Database, secret: str) -> Revocation | None:
    with db.read() as connection:
        reason = connection.scalar(select(revoked.c.reason).where(revoked.c.hash == digest(secret)))
    return Revocation(reason) if reason else None


def holder_of(db: Database, secret: str) -> str:
    with db.read() as connection:
        query = select(revoked.c.holder).where(revoked.c.hash == digest(secret))
        return str(connection.scalar(query) or "")

"""Remember why a resume code or a staff key has stopped working."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.courses.course import Revocation
from app.db.database import Database
from app.db.schema import revoked
from app.digests import digest


class Revoked(NamedTuple):
    reason: Revocation
    holder: str  # the id of the enrollment or the staff member
    course_id: str


def add(
    connection: Connection, course_id: str, hashes: Iterable[Sequence[str]], reason: Revocation
) -> None:
    """Each hash follows the id of its holder."""
    common = {"reason": reason, "course_id": course_id, "at": time.time()}
    if rows := [{"hash": each, "holder": id, **common} for id, each in hashes]:
        # A join that is sent again after its student was removed brings the same code back.
        connection.execute(revoked.delete().where(revoked.c.hash == bindparam("hash")), rows)
        connection.execute(revoked.insert(), rows)


def find(db: Database, secret: str) -> Revoked | None:
    query = select(*(revoked.c[name] for name in Revoked._fields)).filter_by(hash=digest(secret))
    with db.read() as connection:
        row = connection.execute(query).first()
    return Revoked(Revocation(row.reason), row.holder, row.course_id) if row else None


def has(connection: Connection, secret: str) -> bool:
    return bool(connection.scalar(select(revoked.c.hash).filter_by(hash=digest(secret))))

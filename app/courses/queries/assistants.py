"""The link that lets teaching assistants into a class."""

from collections.abc import Iterable

from sqlalchemy import select

from app.courses.assignment import Assignment
from app.courses.queries.classes import CLASS_COLUMNS, assignment_from, lock, revoke_assistant_key
from app.db.database import Database
from app.db.schema import classes, revoked
from app.digests import digest


def with_keys(db: Database, keys: Iterable[str]) -> list[Assignment]:
    """The classes that these keys open for an assistant."""
    query = select(*CLASS_COLUMNS).where(classes.c.assistant_hash.in_(list(map(digest, keys))))
    with db.read() as connection:
        return [assignment_from(row) for row in connection.execute(query.order_by(classes.c.title))]


def salt(db: Database, class_id: str) -> str:
    """Empty while the class has no such link."""
    with db.read() as connection:
        query = select(classes.c.assistant_salt).where(classes.c.id == class_id)
        return str(connection.scalar(query) or "")


def grant(db: Database, class_id: str, salt: str, key: str) -> None:
    """Nothing changes if the class has a link already, or if this one has been revoked."""
    has_none = (classes.c.id == class_id) & classes.c.assistant_hash.is_(None)
    with db.write() as connection:
        lock(connection, class_id)
        if not connection.scalar(select(revoked.c.hash).where(revoked.c.hash == digest(key))):
            link = {"assistant_salt": salt, "assistant_hash": digest(key)}
            connection.execute(classes.update().where(has_none).values(link))


def revoke(db: Database, class_id: str) -> None:
    with db.write() as connection:
        lock(connection, class_id)
        revoke_assistant_key(connection, class_id)

"""Create, find, change and delete classes."""

import secrets
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from sqlalchemy import BigInteger, Connection, Executable, bindparam, func, literal, select

from app.courses.assignment import Assignment, NotEnrolled, Revocation, Role, instructor
from app.courses.codes import JOIN_LENGTH, new_code
from app.courses.grading.policy import DEFAULT_POLICY, GradingPolicy, policy_from
from app.courses.plans.plan import Plan, plan_from
from app.courses.queries import revoked
from app.db import rate_limits
from app.db.database import Database, Unavailable
from app.db.rate_limits import RateLimit
from app.db.schema import classes, extra_codes, lti_links, members
from app.digests import digest

OPENED_WITHIN = 3600  # seconds, to which `opened_at` is exact

_NAMES = [field.name for field in fields(Assignment)]
CLASS_COLUMNS = [classes.c[name] for name in _NAMES]
_BY_KEY = select(*CLASS_COLUMNS).where(classes.c.key_hash == bindparam("hash"))


def assignment_from(row: Sequence[Any]) -> Assignment:
    """From a row that starts with CLASS_COLUMNS."""
    values = dict(zip(_NAMES, row, strict=False))
    values["plan"] = plan_from(values["plan"])
    values["policy"] = policy_from(values["policy"])
    return Assignment(**values)


def _row_from(assignment: Assignment) -> dict[str, object]:
    return vars(assignment) | {
        "plan": assignment.plan.stored,
        "policy": assignment.policy.stored,
    }


def create(
    db: Database,
    title: str,
    key: str,
    plan: Plan,
    policy: GradingPolicy = DEFAULT_POLICY,
    *,
    joining: bool = True,
    limit: RateLimit | None = None,
) -> Assignment:
    """The class that this instructor key opens, which is made unless it exists already.

    Only a class that is made counts against the limit. Raises OverLimit.
    """

    def insert(connection: Connection) -> Assignment:
        if made := connection.execute(_with_keys([key])).first():
            return assignment_from(made)
        if limit and not rate_limits.count(connection, limit):
            raise rate_limits.OverLimit
        id, code = secrets.token_hex(6), new_code(JOIN_LENGTH)
        assignment = Assignment(
            id, title, code, plan, plan.pages[0].id, joining=joining, policy=policy
        )
        row = _row_from(assignment) | {"key_hash": digest(key), "joined": 0, "assistant_salt": ""}
        connection.execute(classes.insert(), row | {"opened_at": time.time()})
        for role in (Role.PREVIEW, Role.DEMO):
            row = instructor(assignment, role)._asdict() | {"class_id": assignment.id}
            connection.execute(members.insert(), row)
        return assignment

    return db.transact(insert)


def _with_keys(keys: Iterable[str]) -> Executable:
    hashes = [digest(key) for key in keys]
    return select(*CLASS_COLUMNS).where(classes.c.key_hash.in_(hashes)).order_by(classes.c.title)


def with_keys(db: Database, keys: Iterable[str]) -> list[Assignment]:
    """The classes that these instructor keys open."""
    with db.read() as connection:
        return [assignment_from(row) for row in connection.execute(_with_keys(keys))]


def with_key(db: Database, key: str) -> Assignment | None:
    with db.read() as connection:
        row = connection.execute(_BY_KEY, {"hash": digest(key)}).first()
    return assignment_from(row) if row else None


def with_code(db: Database, code: str) -> Assignment | None:
    with db.read() as connection:
        row = connection.execute(select(*CLASS_COLUMNS).where(classes.c.code == code)).first()
    return assignment_from(row) if row else None


def note_opened(db: Database, id: str) -> None:
    """Pruning goes by this. A page must still open while nothing can be written."""
    with db.read() as connection:
        opened_at = connection.scalar(select(classes.c.opened_at).filter_by(id=id))
    if time.time() - (opened_at or 0) > OPENED_WITHIN:
        with suppress(Unavailable), db.write() as connection:
            connection.execute(classes.update().filter_by(id=id).values(opened_at=time.time()))


def take_lock(connection: Connection, id: str, *, shared: bool) -> None:
    """Hold the class's lock until the transaction ends. SQLite has only one writer anyway.

    PostgreSQL grants advisory locks in turn. A row lock would let a stream of edits, which share
    it, keep Pause waiting for ever.
    """
    if connection.dialect.name == "postgresql":
        take = func.pg_advisory_xact_lock_shared if shared else func.pg_advisory_xact_lock
        connection.execute(select(take(literal(int(id, 16), BigInteger))))


def lock(connection: Connection, id: str) -> Assignment:
    """The class as it is now. Nobody else can change it or its work until the transaction ends."""
    take_lock(connection, id, shared=False)
    query = select(*CLASS_COLUMNS).where(classes.c.id == id)
    if row := connection.execute(query).first():
        return assignment_from(row)
    raise NotEnrolled


def save(connection: Connection, assignment: Assignment) -> None:
    """The caller must hold the class's lock."""
    this_class = classes.c.id == assignment.id
    connection.execute(classes.update().where(this_class).values(_row_from(assignment)))


def replace_key(db: Database, id: str, old: str, new: str) -> bool:
    """Whether the class now has the new key. Only the old key is replaced, and no later one."""
    with db.write() as connection:
        lock(connection, id)
        if holder := connection.execute(_with_keys([new])).first():
            return bool(holder.id == id)
        has_old_key = (classes.c.id == id) & (classes.c.key_hash == digest(old))
        replace = classes.update().where(has_old_key).values(key_hash=digest(new))
        if not connection.execute(replace).rowcount:
            return False
        revoked.add(connection, [(id, digest(old))], Revocation.REPLACED)
        connection.execute(lti_links.update().filter_by(class_id=id).values(class_key=new))
        revoke_assistant_key(connection, id)  # whoever had the old link could have copied this one
        return True


def revoke_assistant_key(
    connection: Connection, id: str, reason: Revocation = Revocation.WITHDRAWN
) -> None:
    this_class = classes.c.id == id
    key_hash = connection.scalar(select(classes.c.assistant_hash).where(this_class))
    revoked.add(connection, [(id, key_hash)], reason)
    # A launch may have given an assistant the preview.
    previewer = select(members.c.id).filter_by(class_id=id, role=Role.PREVIEW)
    connection.execute(extra_codes.delete().where(extra_codes.c.learner.in_(previewer)))
    connection.execute(
        classes.update().where(this_class).values(assistant_hash=None, assistant_salt="")
    )

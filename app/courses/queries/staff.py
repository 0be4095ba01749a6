"""A course's staff, and the keys that let them in."""

import secrets
import time
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from sqlalchemy import Connection, bindparam, select

from app.courses.course import (
    MAX_STAFF,
    Revocation,
    Role,
    StaffAccess,
    StaffMember,
    StaffRole,
    staff_enrollment,
)
from app.courses.queries import courses, revoked
from app.courses.stored_words import STAFF_MEMBER, staff_name
from app.db import schema
from app.db.database import Database
from app.db.schema import resume_codes, staff, staff_keys
from app.digests import digest
from app.engine.edit import Refused
from app.i18n import N_, _
from app.parsing.words import folded

_COLUMNS = [staff.c[name] for name in StaffMember._fields]
_ACCESS = select(*courses.COLUMNS, *_COLUMNS).join_from(schema.courses, staff)
_BY_KEY = (
    _ACCESS.add_columns(staff_keys.c.expires)
    .join(staff_keys)
    .where(staff_keys.c.hash == bindparam("hash"))
)
_IS_LINK = staff_keys.c.expires.is_(None)


def _member(row: Sequence[Any]) -> StaffMember:
    id, name, *rest = row
    return StaffMember(id, staff_name(name), *rest)


def read_access(connection: Connection, key: str) -> StaffAccess | None:
    """It may have expired."""
    row: Sequence[Any] | None = connection.execute(_BY_KEY, {"hash": digest(key)}).first()
    if not row:
        return None
    course, (*member, expires) = courses.split(row)
    return StaffAccess(course, _member(member), key, expires)


def with_keys(
    db: Database, keys: Iterable[str], *, even_expired: bool = False
) -> list[StaffAccess]:
    with db.read() as connection:
        found = [access for key in keys if (access := read_access(connection, key))]
    return [it for it in found if even_expired or it.expires is None or time.time() < it.expires]


def with_key(db: Database, key: str) -> StaffAccess | None:
    return next(iter(with_keys(db, [key])), None)


def with_person(db: Database, person: str) -> list[StaffAccess]:
    """Each course in which this account of a platform is among the staff. They have no keys."""
    with db.read() as connection:
        rows = map(courses.split, connection.execute(_ACCESS.where(staff.c.person == person)))
        return [StaffAccess(course, _member(rest), "", None) for course, rest in rows]


def of_course(db: Database, course_id: str) -> dict[StaffMember, bool]:
    """Each with whether they have a link."""
    has_link = select(staff_keys.c.staff_id).join(staff).filter_by(course_id=course_id)
    with db.read() as connection:
        with_link = set(connection.scalars(has_link.where(_IS_LINK)))
        return {it: it.id in with_link for it in read_all(connection, course_id)}


def read_all(connection: Connection, course_id: str) -> list[StaffMember]:
    query = select(*_COLUMNS).filter_by(course_id=course_id).order_by(staff.c.added_at)
    return list(map(_member, connection.execute(query)))


def insert(
    connection: Connection, course_id: str, name: str, role: str, person: str | None = None
) -> StaffMember:
    """The caller must hold the course's lock."""
    if len(read_all(connection, course_id)) >= MAX_STAFF:
        raise Refused(_("A course can have %(limit)s staff members.", limit=MAX_STAFF))
    member = StaffMember(secrets.token_hex(8), name, role, person)
    row = member._asdict() | {"course_id": course_id, "added_at": time.time()}
    connection.execute(staff.insert(), row)
    return member


def add_key(connection: Connection, id: str, key: str, expires: float | None = None) -> None:
    expired = staff_keys.delete().filter_by(staff_id=id).where(staff_keys.c.expires < time.time())
    connection.execute(expired)
    connection.execute(
        staff_keys.insert(), {"hash": digest(key), "staff_id": id, "expires": expires}
    )


def save(connection: Connection, member: StaffMember) -> None:
    connection.execute(staff.update().filter_by(id=member.id).values(member._asdict()))


def invite(db: Database, course_id: str, name: str, role: str, key: str) -> None:
    """Nothing changes if this key has been given out before. Raises Refused."""
    with db.write() as connection:
        courses.lock(connection, course_id)
        if not read_access(connection, key) and not revoked.has(connection, key):
            _require_own_name(read_all(connection, course_id), name)
            add_key(connection, insert(connection, course_id, name, role).id, key)


def add_owner(db: Database, course_id: str, key: str) -> StaffMember:
    """For an owner who has lost their way in. Raises Refused."""
    with db.write() as connection:
        courses.lock(connection, course_id)
        taken = [each.name for each in read_all(connection, course_id)]
        names = (N_(STAFF_MEMBER, number=number) for number in count(len(taken) + 1))
        name = next(each for each in names if each not in taken)
        member = insert(connection, course_id, name, StaffRole.OWNER)
        add_key(connection, member.id, key)
    return member


def _require_own_name(others: Iterable[StaffMember], name: str) -> None:
    """The record of who changed a grade has only the name."""
    if folded(name) in (folded(each.name) for each in others):
        raise Refused(_("Another staff member has this name. Add something that tells them apart."))


def _lock(connection: Connection, course_id: str, id: str) -> tuple[StaffMember, list[StaffMember]]:
    """The staff member, and the others."""
    courses.lock(connection, course_id)
    others = {each.id: each for each in read_all(connection, course_id)}
    if id not in others:
        raise Refused(_("That person is no longer among the staff."))
    return others.pop(id), list(others.values())


def _require_owner(among: Iterable[StaffMember]) -> None:
    if all(each.role != StaffRole.OWNER for each in among):
        raise Refused(_("A course needs an owner. Make someone else an owner first."))


def change(db: Database, course_id: str, id: str, **changes: str) -> None:
    """Of the name, the role or both. Raises Refused."""
    with db.write() as connection:
        member, others = _lock(connection, course_id, id)
        if "name" in changes:
            _require_own_name(others, changes["name"])
        member = member._replace(**changes)
        _require_owner([member, *others])
        save(connection, member)
        if member.role == StaffRole.ASSISTANT and "role" in changes:
            _end_previews(connection, course_id)


def replace_link(db: Database, course_id: str, id: str, key: str, old: str = "") -> bool:
    """Whether the member now has this key. With `old`, only that key is replaced."""
    with db.write() as connection:
        _lock(connection, course_id, id)
        if holder := read_access(connection, key):
            return holder.member.id == id
        if revoked.has(connection, key) or (old and not read_access(connection, old)):
            return False
        _revoke_keys(connection, course_id, id, Revocation.REPLACED)
        add_key(connection, id, key)
        return True


def remove(db: Database, course_id: str, id: str) -> StaffMember:
    """Raises Refused."""
    with db.write() as connection:
        member, others = _lock(connection, course_id, id)
        _require_owner(others)
        _revoke_keys(connection, course_id, id, Revocation.WITHDRAWN)
        connection.execute(staff.delete().filter_by(id=id))
    return member


def _revoke_keys(connection: Connection, course_id: str, id: str, reason: Revocation) -> None:
    keys = select(staff_keys.c.staff_id, staff_keys.c.hash).filter_by(staff_id=id)
    revoked.add(connection, course_id, connection.execute(keys).all(), reason)
    connection.execute(staff_keys.delete().filter_by(staff_id=id))
    _end_previews(connection, course_id)


def _end_previews(connection: Connection, course_id: str) -> None:
    """The staff share one preview, and its codes do not say who holds them."""
    previewer = staff_enrollment(course_id, Role.PREVIEW)
    connection.execute(resume_codes.delete().filter_by(enrollment_id=previewer.id))

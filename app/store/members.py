"""Seat students in a class, and find them again."""

import secrets
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from app.classes.classroom import MAX_STUDENTS, Classroom, Member, Role, Seat, Unseated
from app.classes.codes import RESUME_LENGTH, digest, new_code
from app.engine.activity import Refused
from app.store.classes import ROOM_COLUMNS, classroom, locked
from app.store.database import Database
from app.store.schema import classes, events, members, workspaces

_MEMBER = [members.c[name] for name in Member._fields]
_SEATS = select(*ROOM_COLUMNS, *_MEMBER).join_from(
    classes, members, members.c.class_id == classes.c.id
)
_BY_RESUME = _SEATS.where(members.c.resume_hash == bindparam("hash"))
_BY_ID = _SEATS.where(members.c.id == bindparam("who")).with_for_update(read=True)


def _seat(row: Row[Any]) -> Seat:
    return Seat(classroom(row), Member(*row[len(ROOM_COLUMNS) :]))


def resume(db: Database, code: str) -> Seat | None:
    with db.read() as connection:
        row = connection.execute(_BY_RESUME, {"hash": digest(code)}).first()
    return _seat(row) if row else None


def held_seat(connection: Connection, member: str) -> Seat:
    """The seat as it stands. Pacing and removal wait until the transaction ends."""
    if row := connection.execute(_BY_ID, {"who": member}).first():
        return _seat(row)
    raise Unseated


def join(db: Database, room: Classroom, name: str, code: str) -> None:
    """Seat a new student with this resume code, unless that has just been done."""

    def insert(connection: Connection) -> None:
        joining = locked(connection, room.id).joining
        if connection.execute(_BY_RESUME, {"hash": digest(code)}).first():
            return
        if not joining:
            raise Refused("Joining is closed. Ask your instructor, or use your resume code.")
        present = select(func.count()).where(*_students_of(room))
        if connection.execute(present).scalar_one() >= MAX_STUDENTS:
            raise Refused(f"This class is full. The limit is {MAX_STUDENTS:,} students.")
        count = classes.update().where(classes.c.id == room.id).values(joined=classes.c.joined + 1)
        number = connection.execute(count.returning(classes.c.joined)).scalar_one()
        member = Member(secrets.token_hex(12), number, name, Role.STUDENT)
        row = member._asdict() | {"class_id": room.id, "resume_hash": digest(code)}
        connection.execute(members.insert(), row)

    db.transact(insert)


def _students_of(room: Classroom) -> tuple[Any, ...]:
    return members.c.class_id == room.id, members.c.role == Role.STUDENT


def students(db: Database, room: Classroom) -> list[Member]:
    query = select(*_MEMBER).where(*_students_of(room)).order_by(members.c.number)
    with db.read() as connection:
        return [Member(*row) for row in connection.execute(query)]


def student(db: Database, room: Classroom, number: int) -> Member | None:
    query = select(*_MEMBER).where(*_students_of(room), members.c.number == number)
    with db.read() as connection:
        row = connection.execute(query).first()
    return Member(*row) if row else None


def rename(db: Database, member: str, name: str) -> None:
    with db.write() as connection:
        connection.execute(members.update().where(members.c.id == member).values(name=name))


def reissue(db: Database, member: str) -> str:
    """A new resume code. Every device that held the old one is signed out."""
    code = new_code(RESUME_LENGTH)
    with db.write() as connection:
        it = members.c.id == member
        connection.execute(members.update().where(it).values(resume_hash=digest(code)))
    return code


def remove(db: Database, member: str) -> None:
    with db.write() as connection:
        connection.execute(members.delete().where(members.c.id == member))
        for table in (workspaces, events):
            connection.execute(table.delete().where(table.c.learner == member))
    db.scrub()

"""Keep an uploaded table until it is confirmed, and then the class's list that it gave."""

import time
from dataclasses import replace

from sqlalchemy import Connection, select

from app.classes.classroom import ListRule
from app.classes.codes import fingerprint
from app.classes.lists.places import Layout, Place, keeping_claims, with_signed_claims
from app.classes.lists.reading import ClassList
from app.parsing.spreadsheets import Rows
from app.store import classes, launches
from app.store.database import Database
from app.store.places import read_all
from app.store.schema import class_lists, place_keys, places, uploads


def hold_upload(db: Database, class_id: str, rows: Rows) -> str:
    """It replaces the class's earlier upload, and is named by the id that this gives."""
    row = {"class_id": class_id, "id": fingerprint(repr(rows)), "cells": rows, "at": time.time()}
    with db.write() as connection:
        classes.lock(connection, class_id)
        connection.execute(uploads.delete().filter_by(class_id=class_id))
        connection.execute(uploads.insert(), row)
    return str(row["id"])


def upload(db: Database, class_id: str, id: str) -> Rows | None:
    with db.read() as connection:
        rows: Rows | None = connection.scalar(
            select(uploads.c.cells).filter_by(class_id=class_id, id=id)
        )
    return rows


def upload_id(db: Database, class_id: str) -> str:
    with db.read() as connection:
        return str(connection.scalar(select(uploads.c.id).filter_by(class_id=class_id)) or "")


def discard_upload(db: Database, class_id: str) -> None:
    with db.write() as connection:
        connection.execute(uploads.delete().filter_by(class_id=class_id))
    db.truncate_log()


def layout(db: Database, class_id: str) -> Layout | None:
    with db.read() as connection:
        stored = connection.scalar(select(class_lists.c.layout).filter_by(class_id=class_id))
    return Layout(**stored) if stored else None


def save(db: Database, class_id: str, new: ClassList, rule: ListRule) -> None:
    """The upload is deleted, because it may hold other grades."""
    of_class = {"class_id": class_id}
    with db.write() as connection:
        listed = keeping_claims(new.places, _clear(connection, class_id, rule))
        listed = with_signed_claims(listed, launches.read_list_keys(connection, class_id))
        connection.execute(class_lists.insert(), of_class | {"layout": new.layout._asdict()})
        connection.execute(places.insert(), [of_class | each._asdict() for each in listed])
        if keys := [of_class | {"key": key, "place": it.id} for it in listed for key in it.keys]:
            connection.execute(place_keys.insert(), keys)
    db.truncate_log()


def remove(db: Database, class_id: str) -> None:
    with db.write() as connection:
        _clear(connection, class_id, "")
    db.truncate_log()


def _clear(connection: Connection, class_id: str, rule: str) -> list[Place]:
    """Gives the places that the class had."""
    classes.save(connection, replace(classes.lock(connection, class_id), list_rule=rule))
    earlier = read_all(connection, class_id)
    for table in (class_lists, uploads, places, place_keys):
        connection.execute(table.delete().filter_by(class_id=class_id))
    return earlier

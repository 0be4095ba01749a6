"""Bring a database up to the current schema, with Alembic."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command, op
from alembic.config import Config

BATCH = 1000


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, revision)


def convert_rows(
    table: sa.TableClause, key: tuple[str, ...], convert: Callable[[sa.Row[Any]], dict[str, object]]
) -> None:
    """Update every row, a batch at a time, so that a large database need not fit in memory."""
    connection, columns = op.get_bind(), [table.c[name] for name in key]
    update = table.update().where(*(each == sa.bindparam(f"key_{each.name}") for each in columns))
    query = first = sa.select(table).order_by(*columns).limit(BATCH)
    while rows := connection.execute(query).all():
        keys = [{f"key_{name}": getattr(row, name) for name in key} for row in rows]
        connection.execute(update, [convert(row) | at for row, at in zip(rows, keys, strict=True)])
        query = first.where(sa.tuple_(*columns) > sa.tuple_(*keys[-1].values()))

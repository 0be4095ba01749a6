"""Statements that every edit or poll runs.

SQLAlchemy takes several times as long over such a statement as SQLite does. So it compiles each
one once, and the driver runs it. On PostgreSQL the network costs more, and nothing is changed.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, Insert, Select, Update
from sqlalchemy.dialects import sqlite

from app.store.sqlite import driver_of

_DIALECT = sqlite.dialect(
    paramstyle="named",
    json_serializer=lambda value: orjson.dumps(value, default=list).decode(),
    json_deserializer=orjson.loads,
)


class _Compiled:
    def __init__(
        self, statement: Select[*tuple[Any, ...]] | Insert | Update, names: Sequence[str]
    ) -> None:
        compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
        self.sql = str(compiled)
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self.constants = {name: bind.value for name, bind in binds.items() if not bind.required}
        encoders = {
            name: bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT)
            for name, bind in binds.items()
        }
        self.encoders = [(name, encode) for name, encode in encoders.items() if encode]

    def run(self, connection: Connection, values: Mapping[str, Any]) -> Any:
        values = {**self.constants, **values}
        for name, encode in self.encoders:
            values[name] = encode(values[name])
        return driver_of(connection).execute(self.sql, values)


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


class Query:
    """A SELECT, whose rows are plain sequences."""

    def __init__(self, statement: Select[*tuple[Any, ...]]) -> None:
        self._statement, self._compiled = statement, _Compiled(statement, ())
        types = (column.type.dialect_impl(_DIALECT) for column in statement.selected_columns)
        decoders = enumerate(each.result_processor(_DIALECT, None) for each in types)
        self._decoders = [(index, decode) for index, decode in decoders if decode]

    def rows(self, connection: Connection, **values: object) -> Sequence[Sequence[Any]]:
        if not _is_sqlite(connection):
            return connection.execute(self._statement, values).all()
        rows: list[Any] = self._compiled.run(connection, values).fetchall()
        if self._decoders:
            rows = [list(row) for row in rows]
            for index, decode in self._decoders:
                for row in rows:
                    row[index] = decode(row[index])
        return rows

    def first(self, connection: Connection, **values: object) -> Sequence[Any] | None:
        return next(iter(self.rows(connection, **values)), None)

    def column(self, connection: Connection, **values: object) -> list[Any]:
        return [row[0] for row in self.rows(connection, **values)]


class Change:
    """An INSERT or an UPDATE. It sets the columns that are named in its values."""

    def __init__(self, statement: Insert | Update) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, connection: Connection, values: Mapping[str, object]) -> int:
        """Returns how many rows it changed."""
        if not _is_sqlite(connection):
            return connection.execute(self._statement, values).rowcount
        if (names := tuple(values)) not in self._compiled:
            self._compiled[names] = _Compiled(self._statement, names)
        return int(self._compiled[names].run(connection, values).rowcount)

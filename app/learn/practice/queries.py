"""Read a learner's past practice."""

from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, func, select

from app.db.database import Database
from app.db.schema import events, workspaces
from app.engine.record import DONE_EVENT, Entry
from app.learn.practice.rules import ALSO_PRACTICE, PREFIX, History

# The first entry for each question of each problem.
IS_PRACTICE_RESULT = and_(
    events.c.activity.startswith(PREFIX) | events.c.activity.in_(ALSO_PRACTICE),
    events.c.first,
    events.c.verdict != DONE_EVENT,
)
_OWN = events.c.learner == bindparam("learner")
_TOTALS = (func.count(), func.coalesce(func.sum(events.c.id), 0))
_CHECKSUM = select(*_TOTALS).where(_OWN, events.c.id <= bindparam("last"))
_COLUMNS = (events.c.id, IS_PRACTICE_RESULT, *(events.c[name] for name in Entry._fields))
_LATER = select(*_COLUMNS).where(_OWN, events.c.id > bindparam("last")).order_by(events.c.id)
_SOLVED = select(func.count()).where(
    workspaces.c.learner == bindparam("learner"),
    workspaces.c.credited,
    workspaces.c.activity.startswith(PREFIX),
)


class _Reading(NamedTuple):
    """A history, and which of the learner's events it has taken in."""

    history: History
    last_id: int = 0
    last_at: float = 0
    checksum: tuple[int, int] = (0, 0)  # their number, and the sum of their ids


@lru_cache(maxsize=512)
def _kept_reading(db: Database, learner: str) -> list[_Reading]:
    return [_Reading(History(learner))]


def history(db: Database, learner: str) -> History:
    """It goes on from the last reading, unless a merge or a deletion has changed the past."""
    kept = _kept_reading(db, learner)
    with db.read() as connection:
        reading = _continued(connection, kept[0]) or _continued(
            connection, _Reading(History(learner))
        )
    assert reading
    kept[0] = reading
    return reading.history


def _continued(connection: Connection, before: _Reading) -> _Reading | None:
    key = {"learner": before.history.learner, "last": before.last_id}
    rows = connection.execute(_LATER, key).all()
    is_in_order = all(row.at >= before.last_at for row in rows)
    if not is_in_order or tuple(connection.execute(_CHECKSUM, key).one()) != before.checksum:
        return None
    if not rows:
        return before
    results = [Entry(*entry) for _, is_result, *entry in rows if is_result]
    count, total = before.checksum
    return _Reading(
        before.history.followed_by(results),
        rows[-1].id,
        max(row.at for row in rows),
        (count + len(rows), total + sum(row.id for row in rows)),
    )


def problems_solved(db: Database, learner: str) -> int:
    with db.read() as connection:
        return int(connection.scalars(_SOLVED, {"learner": learner}).one())


def latest(db: Database, learner: str) -> str:
    """The id of the practice problem that the learner worked on last, or an empty string."""
    query = select(workspaces.c.activity).where(
        workspaces.c.learner == learner, workspaces.c.activity.startswith(PREFIX)
    )
    with db.read() as connection:
        return str(connection.scalar(query.order_by(workspaces.c.updated.desc()).limit(1)) or "")

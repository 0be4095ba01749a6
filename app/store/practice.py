"""Read a learner's past practice."""

from sqlalchemy import select

from app.engine.record import Entry
from app.store.database import Database
from app.store.schema import events, workspaces
from app.store.workspaces import Learner
from app.workshop.practice import ALSO_PRACTICE, PREFIX


def first_entries(db: Database, learner: Learner) -> list[Entry]:
    """The first entry for each question of each problem, oldest first."""
    query = select(*(events.c[name] for name in Entry._fields)).where(
        events.c.learner == learner.id,
        events.c.activity.startswith(PREFIX) | events.c.activity.in_(ALSO_PRACTICE),
        events.c.first,
    )
    with db.read() as connection:
        return list(map(Entry._make, connection.execute(query.order_by(events.c.id)).all()))


def latest(db: Database, learner: Learner) -> str:
    """The id of the practice problem that the learner worked on last, or an empty string."""
    query = select(workspaces.c.activity).where(
        workspaces.c.learner == learner.id, workspaces.c.activity.startswith(PREFIX)
    )
    with db.read() as connection:
        return str(connection.scalar(query.order_by(workspaces.c.updated.desc()).limit(1)) or "")

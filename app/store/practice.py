"""Read a learner's past practice."""

from sqlalchemy import and_, select

from app.engine.record import DONE_EVENT
from app.store.database import Database
from app.store.schema import events, workspaces
from app.store.workspaces import Learner, entries
from app.workshop.practice import ALSO_PRACTICE, PREFIX, History

# The first entry for each question of each problem.
IS_PRACTICE_RESULT = and_(
    events.c.activity.startswith(PREFIX) | events.c.activity.in_(ALSO_PRACTICE),
    events.c.first,
    events.c.verdict != DONE_EVENT,
)


def history(db: Database, learner: Learner) -> History:
    return History(learner.id, entries(db, learner, IS_PRACTICE_RESULT))


def latest(db: Database, learner: Learner) -> str:
    """The id of the practice problem that the learner worked on last, or an empty string."""
    query = select(workspaces.c.activity).where(
        workspaces.c.learner == learner.id, workspaces.c.activity.startswith(PREFIX)
    )
    with db.read() as connection:
        return str(connection.scalar(query.order_by(workspaces.c.updated.desc()).limit(1)) or "")

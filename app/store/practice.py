"""A learner's history of first attempts, from which mastery is worked out."""

from sqlalchemy import select

from app.engine.grading import Verdict
from app.engine.workspace import REVEAL
from app.store.database import Database
from app.store.schema import events, workspaces
from app.store.workspaces import Learner
from app.workshop.guide import UNSEEN, unseen_seed
from app.workshop.practice import PREFIX, Tried


def history(db: Database, learner: Learner) -> list[Tried]:
    """Oldest first. The guide's unseen problem counts as practice."""
    query = select(events.c.activity, events.c.question, events.c.verdict).where(
        events.c.learner == learner.id,
        events.c.activity.startswith(PREFIX) | (events.c.activity == UNSEEN),
        events.c.first,
        ~events.c.after_reveal,
    )
    verdicts: dict[str, dict[str, bool]] = {}
    with db.read() as connection:
        for activity, question, verdict in connection.execute(query.order_by(events.c.id)):
            verdicts.setdefault(activity, {})[question] = verdict == Verdict.CORRECT
    return [
        Tried(unseen_seed(learner.id) if id == UNSEEN else _seed(id), firsts, REVEAL in firsts)
        for id, firsts in verdicts.items()
    ]


def unfinished(db: Database, learner: Learner) -> int | None:
    """The seed of the problem worked on last, unless it is over."""
    query = select(workspaces.c.activity, workspaces.c.credited | workspaces.c.revealed).where(
        workspaces.c.learner == learner.id, workspaces.c.activity.startswith(PREFIX)
    )
    with db.read() as connection:
        last = connection.execute(query.order_by(workspaces.c.updated.desc()).limit(1)).first()
    return _seed(last[0]) if last and not last[1] else None


def _seed(activity: str) -> int:
    return int(activity.removeprefix(PREFIX))

"""Load workspaces, and the one path by which they are written."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Row, bindparam, select

from app.classes.classroom import Enrollment
from app.engine.activity import AnyActivity
from app.engine.edit import Edit, Refusal
from app.engine.record import NewEvent, Record
from app.engine.state import State
from app.engine.workspace import Applied, Workspace
from app.store import members
from app.store.database import Database, WriteConflict
from app.store.schema import events, workspaces

# An edit runs these, so they are built once.
_OF_LEARNER = workspaces.c.learner == bindparam("learner_id")
_THIS_WORKSPACE = _OF_LEARNER & (workspaces.c.activity == bindparam("activity_id"))
_SELECT = select(workspaces).where(_THIS_WORKSPACE)
_SELECT_FOR_UPDATE = _SELECT.with_for_update()
_UPDATE = workspaces.update().where(_THIS_WORKSPACE, workspaces.c.revision == bindparam("expected"))
_INSERT = workspaces.insert()
_CREDITED = select(workspaces.c.activity).where(_OF_LEARNER, workspaces.c.credited)
_INSERT_EVENT = events.insert()
_EARLIER_ANSWERS = select(events.c.answer).where(
    *(events.c[name] == bindparam(name) for name in ("learner", "activity", "problem", "question"))
)


class Learner(NamedTuple):
    """The owner of workspaces: a visitor's browser, or a member of a class."""

    id: str
    class_id: str | None = None


class Outcome(NamedTuple):
    workspace: Workspace
    refusals: Sequence[Refusal] = ()


def load(db: Database, learner: Learner, activity: AnyActivity) -> Workspace:
    with db.read() as connection:
        return _load(connection, _SELECT, learner, activity)


def credited(db: Database, learner: Learner) -> set[str]:
    """The activities that the learner has completed at some time."""
    with db.read() as connection:
        return set(connection.scalars(_CREDITED, {"learner_id": learner.id}))


def latest(db: Database, learner: Learner) -> str:
    """The activity that the learner worked on last, or an empty string."""
    query = select(workspaces.c.activity).where(workspaces.c.learner == learner.id)
    with db.read() as connection:
        return str(connection.scalar(query.order_by(workspaces.c.updated.desc()).limit(1)) or "")


class _Pending(NamedTuple):
    """Edits that have been applied in memory, and what they assumed."""

    workspace: Workspace
    applied: Applied
    enrollment: Enrollment | None
    revision: int


def submit(
    db: Database,
    learner: Learner,
    activity: AnyActivity,
    edits: Sequence[Edit],
    enrollment: Enrollment | None = None,
) -> Outcome:
    """Apply the edits, record their events and advance the revision, in one transaction.

    The edits are applied before the lock is taken, so that a slow one holds nobody else up.
    If the enrollment or the revision has changed by then, they are applied again under the lock.
    """
    first_try = [_apply(load(db, learner, activity), edits, enrollment)]

    def write(connection: Connection) -> Outcome:
        current = members.lock_enrollment(connection, learner.id) if learner.class_id else None
        pending = first_try.pop() if first_try else None
        if pending is None or pending.enrollment != current:
            locked = _load(connection, _SELECT_FOR_UPDATE, learner, activity)
            pending = _apply(locked, edits, current)
        if pending.workspace.revision != pending.revision:
            for event in pending.applied.events:
                _add_event(connection, learner, pending.workspace, event)
            _save(connection, learner, pending.workspace, pending.revision)
        return Outcome(pending.workspace, pending.applied.refusals)

    return db.transact(write)


def _apply(workspace: Workspace, edits: Sequence[Edit], enrollment: Enrollment | None) -> _Pending:
    revision = workspace.revision
    applied = workspace.apply(edits, enrollment.permit if enrollment else None)
    return _Pending(workspace, applied, enrollment, revision)


def _load(
    connection: Connection, query: Executable, learner: Learner, activity: AnyActivity
) -> Workspace:
    row = connection.execute(query, {"learner_id": learner.id, "activity_id": activity.id}).first()
    return _workspace_from(row, activity) if row else Workspace(activity.snapshot())


def _workspace_from(row: Row[Any], activity: AnyActivity) -> Workspace:
    # A field that was declared after the row was written gets its opening text.
    state = activity.opening.updated(State(row.state, row.last_valid))
    tasks_done = frozenset(row.tasks_done.split())
    return Workspace(
        activity.snapshot(state),
        row.revision,
        Record(row.credited, row.revealed, row.hints, row.attempts, row.wrong, tasks_done),
        history=[State(**part) for part in row.journal["history"]],
        tabs=row.journal["tabs"],
        writers=row.journal["writers"],
        on_screen=row.journal["on_screen"],
    )


def _row_from(workspace: Workspace) -> dict[str, object]:
    return vars(workspace.record) | {
        "tasks_done": " ".join(sorted(workspace.record.tasks_done)),
        "revision": workspace.revision,
        "version": workspace.activity.version,
        "updated": time.time(),
        "state": workspace.snapshot.state.text,
        "last_valid": workspace.snapshot.state.last_valid,
        "journal": {
            "history": [vars(part) for part in workspace.history],
            "tabs": workspace.tabs,
            "writers": workspace.writers,
            "on_screen": workspace.on_screen,
        },
    }


def _save(connection: Connection, learner: Learner, workspace: Workspace, expected: int) -> None:
    """Raises WriteConflict, or IntegrityError, unless the stored revision is the expected one."""
    row, activity_id = _row_from(workspace), workspace.activity.id
    if expected:
        row |= {"learner_id": learner.id, "activity_id": activity_id, "expected": expected}
        if not connection.execute(_UPDATE, row).rowcount:
            raise WriteConflict
    else:
        row |= {"learner": learner.id, "activity": activity_id, "class_id": learner.class_id}
        connection.execute(_INSERT, row)


def _add_event(
    connection: Connection, learner: Learner, workspace: Workspace, new: NewEvent
) -> None:
    event = new.event
    key = {
        "learner": learner.id,
        "activity": workspace.activity.id,
        "problem": event.problem_id,
        "question": event.question,
    }
    earlier_answers = connection.scalars(_EARLIER_ANSWERS, key).all()
    if placement := workspace.record.add_event(new, earlier_answers):
        row = {
            "class_id": learner.class_id,
            "answer": event.answer,
            "verdict": event.verdict,
            "typed": event.typed,
            "mistakes": " ".join(event.mistake_ids),
            "other_problem": event.other_problem,
            "at": time.time(),
        }
        connection.execute(_INSERT_EVENT, key | row | placement._asdict())

"""Load workspaces, and the one path by which they are written."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, select

from app.classes.classroom import Classroom, Enrollment, NotEnrolled
from app.classes.plans.pages import page_of
from app.engine.activity import AnyActivity
from app.engine.edit import Edit, Refusal
from app.engine.pacing import SELF_PACED, Pacing
from app.engine.record import DONE_EVENT, Entry, NewEvent
from app.engine.workspace import Applied, Workspace
from app.store import members, score_queue, writings
from app.store.database import Database, WriteConflict
from app.store.schema import events, workspaces
from app.store.workspace_rows import row_from, workspace_from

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


def entries(db: Database, learner: Learner, *conditions: ColumnElement[bool]) -> list[Entry]:
    """The learner's attempts, votes, hints and reveals, oldest first."""
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(events.c.learner == learner.id, events.c.verdict != DONE_EVENT, *conditions)
    query = query.order_by(events.c.id)
    with db.read() as connection:
        return list(map(Entry._make, connection.execute(query).all()))


def latest(db: Database, learner: Learner) -> str:
    """The activity that the learner worked on last, or an empty string."""
    query = select(workspaces.c.activity).where(workspaces.c.learner == learner.id)
    with db.read() as connection:
        return str(connection.scalar(query.order_by(workspaces.c.updated.desc()).limit(1)) or "")


class _Pending(NamedTuple):
    """Edits that have been applied in memory, and what they assumed."""

    workspace: Workspace
    applied: Applied
    pacing: Pacing
    revision: int

    @property
    def has_changes(self) -> bool:
        return self.workspace.revision != self.revision

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.workspace, self.applied.refusals)


def submit(
    db: Database,
    learner: Learner,
    activity: AnyActivity,
    edits: Sequence[Edit],
    pacing: Pacing = SELF_PACED,
) -> Outcome:
    """Apply the edits, record their events and advance the revision, in one transaction.

    The edits are applied before the lock is taken, so that a slow one holds nobody else up.
    If the pacing or the revision has changed by then, they are applied again under the lock.
    """
    first_try = [_apply(load(db, learner, activity), edits, pacing)]
    if not first_try[0].has_changes:
        return first_try[0].outcome

    def write(connection: Connection) -> Outcome:
        current, enrollment = pacing, None
        if learner.class_id:
            enrollment = members.lock_enrollment(connection, learner.class_id, learner.id)
            current = enrollment.pacing(activity.id)
        pending = first_try.pop() if first_try else None
        if pending is None or pending.pacing != current:
            locked = _load(connection, _SELECT_FOR_UPDATE, learner, activity)
            pending = _apply(locked, edits, current)
        if pending.has_changes:
            _write(connection, learner, pending, enrollment, by_learner=bool(edits))
        return pending.outcome

    return db.transact(write)


def _write(
    connection: Connection,
    learner: Learner,
    pending: _Pending,
    enrollment: Enrollment | None,
    by_learner: bool,
) -> None:
    homework = enrollment if enrollment and enrollment.classroom.assignment.is_on else None
    for event in pending.applied.events:
        _add_event(connection, learner, pending.workspace, event)
    if homework and pending.workspace.has_new_answer_since(pending.revision):
        writings.keep_draft(connection, homework, pending.workspace.activity)
    _save(connection, learner, pending, by_learner)
    # The member's row is locked after the workspace's, or else two tabs could deadlock.
    if homework and pending.applied.events:
        score_queue.student_changed(connection, learner.id)


def record_deferred(db: Database, classroom: Classroom) -> None:
    """Record the work that was waiting for one of the class's pages to open."""
    query = select(workspaces.c.learner, workspaces.c.activity).where(
        workspaces.c.class_id == classroom.id,
        workspaces.c.deferred.is_not(None),
    )
    with db.read() as connection:
        waiting = connection.execute(query).all()
    for learner_id, id in waiting:
        if classroom.why_closed(page_of(id)):
            continue
        with suppress(NotEnrolled):  # the student has just been removed
            submit(db, Learner(learner_id, classroom.id), classroom.activity(id, learner_id), [])


def _apply(workspace: Workspace, edits: Sequence[Edit], pacing: Pacing) -> _Pending:
    revision = workspace.revision
    return _Pending(workspace, workspace.apply(edits, pacing), pacing, revision)


def _load(
    connection: Connection, query: Executable, learner: Learner, activity: AnyActivity
) -> Workspace:
    row = connection.execute(query, {"learner_id": learner.id, "activity_id": activity.id}).first()
    return workspace_from(row, activity) if row else Workspace(activity.snapshot())


def _save(connection: Connection, learner: Learner, pending: _Pending, by_learner: bool) -> None:
    """Raises WriteConflict, or IntegrityError, unless the stored revision is the expected one."""
    row, activity_id = row_from(pending.workspace), pending.workspace.activity.id
    if by_learner:
        row["updated"] = time.time()
        if pending.workspace.has_new_answer_since(pending.revision):
            row["answered"] = row["updated"]
    if expected := pending.revision:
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
    if event.verdict == DONE_EVENT and not learner.class_id:  # only a score needs its time
        return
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
            "at": event.at or time.time(),
        }
        connection.execute(_INSERT_EVENT, key | row | placement._asdict())

"""Load workspaces, and the one path by which they are written."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, select

from app.db.database import Database, WriteConflict
from app.db.schema import events, workspaces
from app.engine.activity import AnyActivity
from app.engine.edit import Edit, Refusal
from app.engine.pacing import SELF_PACED, Pacing
from app.engine.record import DONE_EVENT, HINT_EVENT, REVEAL_EVENT, Entry, NewEvent
from app.engine.workspace import Applied, Workspace
from app.web.activity.rows import StoredWorkspace, row_from, workspace_from

_OF_LEARNER = workspaces.c.learner == bindparam("learner_id")
_THIS_WORKSPACE = _OF_LEARNER & (workspaces.c.activity == bindparam("activity_id"))
_SELECT = select(*(workspaces.c[name] for name in StoredWorkspace._fields)).where(_THIS_WORKSPACE)
_SELECT_FOR_UPDATE = _SELECT.with_for_update()
_IS_UNCHANGED = workspaces.c.revision == bindparam("expected")
_UPDATE = workspaces.update().where(_THIS_WORKSPACE, _IS_UNCHANGED)
_INSERT, _INSERT_EVENT = workspaces.insert(), events.insert()
_CREDITED = select(workspaces.c.activity).where(_OF_LEARNER, workspaces.c.credited)
_SAME_QUESTION = (
    events.c[name] == bindparam(name) for name in ("learner", "activity", "problem", "question")
)
_EARLIER_ANSWERS = select(events.c.answer).where(*_SAME_QUESTION)


@dataclass(frozen=True)
class Learner:
    """The owner of workspaces: a visitor's browser, or a member of an assignment."""

    id: str
    assignment_id: str | None = None
    merged_ids: tuple[str, ...] = ()  # under which their open pages may still send edits

    def is_private(self, pending: "Pending") -> bool:
        """Whether one update of the workspace's row is all that must be saved."""
        return pending.revision > 0 and not pending.applied.events

    def saving(self, connection: Connection, first_try: "Pending") -> "Saving":
        return Saving(connection, self, first_try.pacing)


class Outcome(NamedTuple):
    workspace: Workspace
    refusals: Sequence[Refusal] = ()


def load(db: Database, learner: Learner, activity: AnyActivity) -> Workspace:
    with db.read() as connection:
        return _load(connection, _SELECT, learner, activity)


def credited(db: Database, learner: Learner) -> set[str]:
    """The activities that the learner has completed at some time."""
    with db.read() as connection:
        return {id for (id,) in connection.execute(_CREDITED, {"learner_id": learner.id}).all()}


def worked_on(db: Database, learner: Learner) -> dict[str, bool]:
    """Whether each of the learner's activities was ever completed. The latest is last."""
    query = select(workspaces.c.activity, workspaces.c.credited).where(_OF_LEARNER)
    with db.read() as connection:
        rows = connection.execute(query.order_by(workspaces.c.updated), {"learner_id": learner.id})
        return {row.activity: row.credited for row in rows.all()}


def entries(db: Database, learner: Learner) -> list[Entry]:
    """The learner's attempts, votes, hints and reveals, oldest first."""
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(events.c.learner == learner.id, events.c.verdict != DONE_EVENT)
    query = query.order_by(events.c.id)
    with db.read() as connection:
        return list(map(Entry._make, connection.execute(query).all()))


def help_taken(db: Database, learner: Learner, activity_id: str) -> set[tuple[str, str, str]]:
    """The kind, the problem and the number of each hint and solution on the record."""
    query = select(events.c.verdict, events.c.problem, events.c.answer).where(
        events.c.learner == learner.id,
        events.c.activity == activity_id,
        events.c.verdict.in_((HINT_EVENT, REVEAL_EVENT)),
    )
    with db.read() as connection:
        return {
            (kind, problem, number) for kind, problem, number in connection.execute(query).all()
        }


def latest(db: Database, learner: Learner) -> str:
    """The activity that the learner worked on last, or an empty string."""
    query = select(workspaces.c.activity).where(workspaces.c.learner == learner.id)
    with db.read() as connection:
        return str(connection.scalar(query.order_by(workspaces.c.updated.desc()).limit(1)) or "")


class Pending(NamedTuple):
    """Edits that have been applied in memory, and what they assumed."""

    workspace: Workspace
    applied: Applied
    pacing: Pacing
    revision: int
    standing: object

    @property
    def has_changes(self) -> bool:
        return self.workspace.revision != self.revision

    @property
    def has_new_answer(self) -> bool:
        return self.workspace.has_new_answer_since(self.revision)

    @property
    def changes_the_record(self) -> bool:
        return bool(self.applied.events) or self.standing != _standing(self.workspace)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.workspace, self.applied.refusals)


@dataclass
class Saving:
    """One transaction's saving of a learner's work. A course adds to it."""

    connection: Connection
    learner: Learner
    pacing: Pacing  # as it is now

    def time_of_answer(self, activity: AnyActivity) -> float:
        return time.time()

    def after_commit(self, db: Database) -> None:
        """What need not hold the lock."""

    def write(self, pending: Pending) -> None:
        """Raises WriteConflict, or IntegrityError, unless the revision is the expected one."""
        connection, learner, activity = self.connection, self.learner, pending.workspace.activity
        for event in pending.applied.events:
            _add_event(connection, learner, pending.workspace, event)
        row = row_from(pending.workspace) | {"updated": time.time()}
        if pending.has_new_answer:
            row["answered"] = self.time_of_answer(activity)
        if expected := pending.revision:
            row |= {"learner_id": learner.id, "activity_id": activity.id, "expected": expected}
            if not connection.execute(_UPDATE, row).rowcount:
                raise WriteConflict
        else:
            row |= {
                "learner": learner.id,
                "activity": activity.id,
                "assignment_id": learner.assignment_id,
            }
            connection.execute(_INSERT, row)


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
    first_try = _apply(load(db, learner, activity), edits, pacing)
    if not first_try.has_changes:
        return first_try.outcome
    tries = count()
    if learner.is_private(first_try):
        next(tries)  # if this try loses a race, the transaction below must load the work again
        with suppress(WriteConflict), db.write(is_one_statement=True) as connection:
            Saving(connection, learner, pacing).write(first_try)
            return first_try.outcome

    def write(connection: Connection) -> tuple[Saving, Outcome]:
        is_retry = next(tries) > 0
        saving, pending = learner.saving(connection, first_try), first_try
        if is_retry or saving.pacing != pacing:
            locked = _load(connection, _SELECT_FOR_UPDATE, learner, activity)
            pending = _apply(locked, edits, saving.pacing)
        if pending.has_changes:
            saving.write(pending)
        return saving, pending.outcome

    saving, outcome = db.transact(write)
    saving.after_commit(db)
    return outcome


def _apply(workspace: Workspace, edits: Sequence[Edit], pacing: Pacing) -> Pending:
    revision, standing = workspace.revision, _standing(workspace)
    return Pending(workspace, workspace.apply(edits, pacing), pacing, revision, standing)


def _standing(workspace: Workspace) -> object:
    return workspace.record.credited, workspace.record.tasks_done


def _load(
    connection: Connection, query: Executable, learner: Learner, activity: AnyActivity
) -> Workspace:
    row = connection.execute(query, {"learner_id": learner.id, "activity_id": activity.id}).first()
    if row is None:
        return Workspace.opening(activity)
    return workspace_from(StoredWorkspace._make(row), activity)


def _add_event(
    connection: Connection, learner: Learner, workspace: Workspace, new: NewEvent
) -> None:
    event = new.event
    if event.verdict == DONE_EVENT and not learner.assignment_id:  # only a score needs its time
        return
    key = {
        "learner": learner.id,
        "activity": workspace.activity.id,
        "problem": event.problem_id,
        "question": event.question,
    }
    earlier_answers = [answer for (answer,) in connection.execute(_EARLIER_ANSWERS, key).all()]
    if placement := workspace.record.add_event(new, earlier_answers):
        row = {
            "assignment_id": learner.assignment_id,
            "answer": event.answer,
            "verdict": event.verdict,
            "typed": event.typed,
            "mistakes": " ".join(event.mistake_ids),
            "other_problem": event.other_problem,
            "idea": event.idea,
            "at": time.time(),
        }
        connection.execute(_INSERT_EVENT, key | row | placement._asdict())

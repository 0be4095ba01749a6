"""Load workspaces, and the one path by which they are written."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, select

from app.classes.classroom import Enrollment
from app.classes.progress import STUCK_AFTER_SECONDS
from app.engine.activity import AnyActivity
from app.engine.edit import Edit, Refusal
from app.engine.pacing import SELF_PACED, Pacing
from app.engine.record import DONE_EVENT, Entry, NewEvent
from app.engine.workspace import Applied, Workspace
from app.store import members, results, score_queue, writings
from app.store.database import Database, WriteConflict
from app.store.schema import events, workspaces
from app.store.schema import members as member_rows
from app.store.workspace_rows import StoredWorkspace, row_from, workspace_from
from app.workshop.practice import PREFIX

_OF_LEARNER = workspaces.c.learner == bindparam("learner_id")
_THIS_WORKSPACE = _OF_LEARNER & (workspaces.c.activity == bindparam("activity_id"))
_ROW = select(*(workspaces.c[name] for name in StoredWorkspace._fields)).where(_THIS_WORKSPACE)
_SELECT, _SELECT_FOR_UPDATE = (_ROW), (_ROW.with_for_update())
_IS_UNCHANGED = workspaces.c.revision == bindparam("expected")
_UPDATE = workspaces.update().where(_THIS_WORKSPACE, _IS_UNCHANGED)
_INSERT, _INSERT_EVENT = (workspaces.insert()), (events.insert())
_IS_CREDITED_PAGE = workspaces.c.credited & ~workspaces.c.activity.startswith(PREFIX)
_CREDITED = select(workspaces.c.activity).where(_OF_LEARNER, _IS_CREDITED_PAGE)
_SAME_QUESTION = (
    events.c[name] == bindparam(name) for name in ("learner", "activity", "problem", "question")
)
_EARLIER_ANSWERS = select(events.c.answer).where(*_SAME_QUESTION)
_WORKED_IN_PAUSE = member_rows.update().values(worked_in_pause=True)
# Seconds. It is less than a dashboard waits, because a poll and an edit may cross.
_MAY_SEEM_IDLE_AFTER = STUCK_AFTER_SECONDS / 2


class Learner(NamedTuple):
    """The owner of workspaces: a visitor's browser, or a member of a class."""

    id: str
    class_id: str | None = None
    merged_ids: tuple[str, ...] = ()  # under which their open pages may still send edits

    @classmethod
    def of(cls, enrollment: Enrollment) -> "Learner":
        classroom, member = enrollment
        return cls(member.id, classroom.id, tuple(member.merged_ids.split()))


class Outcome(NamedTuple):
    workspace: Workspace
    refusals: Sequence[Refusal] = ()


def load(db: Database, learner: Learner, activity: AnyActivity) -> Workspace:
    with db.read() as connection:
        return _load(connection, _SELECT, learner, activity)


def credited(db: Database, learner: Learner) -> set[str]:
    """The activities that the learner has completed at some time, apart from practice."""
    with db.read() as connection:
        return set(connection.scalars(_CREDITED, {"learner_id": learner.id}).all())


def entries(db: Database, learner: Learner) -> list[Entry]:
    """The learner's attempts, votes, hints and reveals, oldest first."""
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(events.c.learner == learner.id, events.c.verdict != DONE_EVENT)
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
    standing: object

    @property
    def has_changes(self) -> bool:
        return self.workspace.revision != self.revision

    @property
    def is_news(self) -> bool:
        """Whether a dashboard may show it."""
        return (
            bool(self.applied.events)
            or self.standing != _standing(self.workspace)
            or self.workspace.has_new_answer_since(self.revision)
            or time.time() - self.workspace.updated > _MAY_SEEM_IDLE_AFTER
        )

    @property
    def is_private(self) -> bool:
        """A removal or a merge deletes or changes the row, so its revision is check enough."""
        is_open = not self.pacing.closed and not self.pacing.hides_verdicts
        return is_open and self.revision > 0 and not self.is_news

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
        # Most edits only move a marker or a handle, which concerns nobody else.
        is_private = first_try and first_try[0].is_private
        if learner.class_id and not is_private:
            enrollment = members.lock_enrollment(connection, learner.class_id, learner.id)
            current = enrollment.pacing(activity.id)
        pending = first_try.pop() if first_try else None
        if pending is None or pending.pacing != current:
            locked = _load(connection, _SELECT_FOR_UPDATE, learner, activity)
            pending = _apply(locked, edits, current)
        if pending.has_changes:
            _write(connection, learner, pending, enrollment)
        return pending.outcome

    return db.transact(write)


def _write(
    connection: Connection, learner: Learner, pending: _Pending, enrollment: Enrollment | None
) -> None:
    homework = enrollment if enrollment and enrollment.classroom.assignment.is_on else None
    for event in pending.applied.events:
        _add_event(connection, learner, pending.workspace, event)
    if homework and pending.workspace.has_new_answer_since(pending.revision):
        writings.keep_draft(connection, homework, pending.workspace.activity)
    _save(connection, learner, pending, enrollment)
    # The member's row is locked after the workspace's, or else two tabs could deadlock.
    if enrollment and pending.is_news:
        members.note_change(connection, learner.id)
    if enrollment and enrollment.is_paused and not enrollment.member.worked_in_pause:
        connection.execute(_WORKED_IN_PAUSE.filter_by(id=learner.id))
    if homework and pending.applied.events:
        score_queue.student_changed(connection, learner.id)


def _apply(workspace: Workspace, edits: Sequence[Edit], pacing: Pacing) -> _Pending:
    revision, standing = workspace.revision, _standing(workspace)
    return _Pending(workspace, workspace.apply(edits, pacing), pacing, revision, standing)


def _standing(workspace: Workspace) -> object:
    return workspace.record.credited, workspace.record.tasks_done


def _load(
    connection: Connection, query: Executable, learner: Learner, activity: AnyActivity
) -> Workspace:
    row = connection.execute(query, {"learner_id": learner.id, "activity_id": activity.id}).first()
    if row is None:
        return Workspace(activity.snapshot())
    return workspace_from(StoredWorkspace._make(row), activity)


def _save(
    connection: Connection, learner: Learner, pending: _Pending, enrollment: Enrollment | None
) -> None:
    """Raises WriteConflict, or IntegrityError, unless the stored revision is the expected one."""
    row, activity_id = row_from(pending.workspace), pending.workspace.activity.id
    row["updated"] = time.time()
    if pending.workspace.has_new_answer_since(pending.revision):
        row["answered"] = (
            results.time_of_new_answer(connection, enrollment, activity_id)
            if enrollment
            else row["updated"]
        )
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
            "at": time.time(),
        }
        connection.execute(_INSERT_EVENT, key | row | placement._asdict())

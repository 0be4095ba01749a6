"""Load workspaces, and the one path by which they are written."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Executable, Row, bindparam, select

from app.classes.classroom import Role, Seat
from app.engine.activity import Activity, Refused
from app.engine.grading import Verdict
from app.engine.workspace import HINT, REVEAL, Edit, Event, Workspace
from app.store import members
from app.store.database import Database, Overtaken
from app.store.schema import events, workspaces

_JOURNAL = ("history", "tabs", "writers", "showing")
_RECORD = ("revision", "credited", "revealed", "hints", "attempts", "wrong", "tasks")

_IT = (workspaces.c.learner == bindparam("who"), workspaces.c.activity == bindparam("what"))
_SELECT = select(workspaces).where(*_IT)
_LOCK = _SELECT.with_for_update()
_UPDATE = workspaces.update().where(*_IT, workspaces.c.revision == bindparam("was"))
_CREDITED = select(workspaces.c.activity).where(_IT[0], workspaces.c.credited)
_INSERT = workspaces.insert()
_INSERT_EVENT = events.insert()
_ANSWERS_SO_FAR = select(events.c.answer).where(
    *(events.c[name] == bindparam(name) for name in ("learner", "activity", "problem", "question"))
)


class Learner(NamedTuple):
    id: str
    class_id: str | None = None


class Outcome(NamedTuple):
    workspace: Workspace
    refusals: list[tuple[Edit, Refused]]


def load(db: Database, learner: Learner, activity: Activity) -> Workspace:
    with db.read() as connection:
        return _load(connection, learner, activity)


def _load(
    connection: Connection, learner: Learner, activity: Activity, query: Executable = _SELECT
) -> Workspace:
    row = connection.execute(query, {"who": learner.id, "what": activity.id}).first()
    return _workspace(row, activity) if row else Workspace(activity.load({}))


def _workspace(row: Row[Any], activity: Activity) -> Workspace:
    record = {name: getattr(row, name) for name in _RECORD}
    return Workspace(activity.load(row.state), **row.journal, **record)


def credited(db: Database, learner: Learner) -> set[str]:
    """The activities that the learner has completed at some time."""
    with db.read() as connection:
        return set(connection.scalars(_CREDITED, {"who": learner.id}))


def latest(db: Database, learner: Learner) -> str:
    """The activity that the learner worked on last, if any."""
    mine = select(workspaces.c.activity).where(workspaces.c.learner == learner.id)
    with db.read() as connection:
        return str(connection.scalar(mine.order_by(workspaces.c.updated.desc()).limit(1)) or "")


class _Draft(NamedTuple):
    """What some edits do to a workspace, worked out for one seat and one revision."""

    outcome: Outcome
    seat: Seat | None
    was: int
    # Each event that is newly on screen, and whether credit had been earned by then.
    events: list[tuple[Event, bool]]


def submit(
    db: Database,
    learner: Learner,
    activity: Activity,
    edits: Sequence[Edit],
    seat: Seat | None = None,
) -> Outcome:
    """Drop duplicates, check permission, apply, record and advance the revision: all or none.

    The edits are worked out before the lock is taken, so that a slow one holds nobody else up.
    If the seat or the revision has changed by then, they are worked out again under it.
    """
    drafts = [_draft(load(db, learner, activity), activity, edits, seat)]

    def write(connection: Connection) -> Outcome:
        seat = members.held_seat(connection, learner.id) if learner.class_id else None
        if not drafts or (draft := drafts.pop()).seat != seat:
            draft = _draft(_load(connection, learner, activity, _LOCK), activity, edits, seat)
        workspace = draft.outcome.workspace
        if workspace.revision != draft.was:
            for event, credited in draft.events:
                _record(connection, learner, activity, workspace, event, credited)
            _save(connection, learner, activity, workspace, draft.was)
        return draft.outcome

    return db.transact(write)


def _draft(
    workspace: Workspace, activity: Activity, edits: Sequence[Edit], seat: Seat | None
) -> _Draft:
    draft = _Draft(Outcome(workspace, []), seat, workspace.revision, [])
    for edit in edits:
        if workspace.has_taken(edit):
            continue
        try:
            if seat and seat.member.role != Role.DEMO:
                seat.room.permit(activity, edit)
            workspace.take(activity, edit)
        except Refused as refusal:
            draft.outcome.refusals.append((edit, refusal))
            continue
        review = activity.review(workspace.state)
        draft.events.extend((e, workspace.credited) for e in workspace.new_events(activity, review))
        workspace.tasks |= sum(task.done << number for number, task in enumerate(review.tasks))
        workspace.credited |= review.complete
    return draft


def _record(
    connection: Connection,
    learner: Learner,
    activity: Activity,
    workspace: Workspace,
    event: Event,
    credited: bool,
) -> None:
    key = {
        "learner": learner.id,
        "activity": activity.id,
        "problem": event.problem,
        "question": event.question,
    }
    earlier = connection.scalars(_ANSWERS_SO_FAR, key).all()
    if event.answer in earlier:
        return
    row = event._asdict() | key
    row |= {"class_id": learner.class_id, "mistakes": "\n".join(event.mistakes)}
    row |= {"first": not earlier, "after_reveal": workspace.revealed, "at": time.time()}
    connection.execute(_INSERT_EVENT, row)
    if event.verdict == HINT:
        workspace.hints += 1
    elif event.verdict == REVEAL:
        # Reading the solution of work already done takes nothing away.
        workspace.revealed |= not credited
    else:
        workspace.attempts += 1
        workspace.wrong += event.verdict == Verdict.WRONG


def _save(
    connection: Connection, learner: Learner, activity: Activity, workspace: Workspace, was: int
) -> None:
    journal = {name: getattr(workspace, name) for name in _JOURNAL}
    row = {name: getattr(workspace, name) for name in _RECORD}
    row |= {"state": workspace.state, "journal": journal}
    row |= {"version": activity.version, "updated": time.time()}
    if not was:
        row |= {"learner": learner.id, "activity": activity.id, "class_id": learner.class_id}
        connection.execute(_INSERT, row)
        return
    row |= {"who": learner.id, "what": activity.id, "was": was}
    if not connection.execute(_UPDATE, row).rowcount:
        raise Overtaken

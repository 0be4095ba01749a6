"""The queue of scores that wait to be sent to a platform.

A row says only that a student's score may have changed. The score is worked out when it is sent,
so an old one can never overtake a new one.
"""

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Update,
    and_,
    bindparam,
    case,
    exists,
    func,
    select,
)

from app.courses.lti.platforms import Delivery, Link, Queued
from app.db.database import Database
from app.db.schema import lti_students as queue
from app.db.schema import members

SETTLE_SECONDS = 2  # so that a run of edits is sent as one score
LEASE_SECONDS = 30  # after which another worker takes over from one that was killed
LONGEST_WAIT = 15 * 60  # seconds between two tries
_SLACK = 5  # seconds, for another worker's later reading of the clock
_UNKNOWN = "unknown"  # in `sent`, which is empty only if no score has ever been posted

_QUEUE = queue.update().values(
    status=Delivery.WAITING,
    version=queue.c.version + 1,
    send_at=func.coalesce(queue.c.send_at, bindparam("soon")),
)
_QUEUE_STUDENT = _QUEUE.where(queue.c.learner == bindparam("learner_id"))
_NEW_VERSION = (
    members.update()
    .where(members.c.id == bindparam("learner_id"))
    .values(score_version=members.c.score_version + 1)
)
_COLUMNS = [queue.c[name] for name in Queued._fields]


def student_changed(connection: Connection, learner: str) -> None:
    connection.execute(_NEW_VERSION, {"learner_id": learner})
    connection.execute(_QUEUE_STUDENT, {"learner_id": learner, "soon": _soon()})


def assignment_changed(connection: Connection, assignment_id: str) -> None:
    """Call this in each transaction that may change everyone's score."""
    connection.execute(
        members.update().filter_by(assignment_id=assignment_id).values(summary_for="")
    )
    connection.execute(_QUEUE.where(queue.c.assignment_id == assignment_id), {"soon": _soon()})


def _soon() -> float:
    return time.time() + SETTLE_SECONDS


def send_again(db: Database, link: Link, statuses: Collection[str]) -> int:
    with db.write() as connection:
        return queue_again(connection, link, statuses)


def queue_again(
    connection: Connection, link: Link, statuses: Collection[str], learner: str = ""
) -> int:
    """Send these scores now, even if the platform is thought to hold them. Gives their number."""
    of_link = queue.update().filter_by(assignment_id=link.assignment_id, link=link.id)
    if learner:
        of_link = of_link.filter_by(learner=learner)
    again = of_link.where(queue.c.status.in_(statuses)).values(
        status=Delivery.WAITING,
        version=queue.c.version + 1,
        send_at=time.time(),
        tries=0,
        sent=case((queue.c.sent == "", ""), else_=_UNKNOWN),
    )
    return connection.execute(again).rowcount


def of_assignment(db: Database, assignment_id: str, learner: str = "") -> list[Queued]:
    query = select(*_COLUMNS).where(queue.c.assignment_id == assignment_id)
    if learner:
        query = query.where(queue.c.learner == learner)
    with db.read() as connection:
        return list(map(Queued._make, connection.execute(query.order_by(queue.c.link)).all()))


def posted_by_any(db: Database, queued: Queued) -> set[str]:
    """The scores of ours that the platform may hold. The link may have opened other assignments."""
    query = select(queue.c.posted).filter_by(link=queued.link, user_id=queued.user_id)
    with db.read() as connection:
        posted = "\n".join(connection.scalars(query))
    return {line.removesuffix(", finished") for line in posted.splitlines() if line}


def note_posted(db: Database, leased: Queued, scores: Collection[str]) -> None:
    with db.write() as connection:
        connection.execute(queue.update().where(_row(leased)).values(posted="\n".join(scores)))


def statuses(db: Database, assignment_id: str, learner: str = "") -> dict[str, str]:
    """By student. One who has come by several links gets the worst of their statuses."""
    worst_last = sorted(
        of_assignment(db, assignment_id, learner),
        key=lambda it: list(Delivery).index(Delivery(it.status)),
    )
    return {each.learner: each.status for each in worst_last}


def due(db: Database, skipped_links: Collection[str], most: int) -> list[Queued]:
    now = time.time()
    _pull_back(db, now)
    query = select(*_COLUMNS).where(
        queue.c.send_at <= now,
        queue.c.leased_until <= now,
        queue.c.link.not_in(skipped_links),
    )
    with db.read() as connection:
        rows = connection.execute(query.order_by(queue.c.send_at).limit(most)).all()
    return list(map(Queued._make, rows))


def _pull_back(db: Database, now: float) -> None:
    """After the clock has been set back, no wait may be longer than it could ever have been."""
    longest = case((queue.c.tries == 0, SETTLE_SECONDS), else_=LONGEST_WAIT)
    for column, seconds in ((queue.c.send_at, longest), (queue.c.leased_until, LEASE_SECONDS)):
        is_ahead = and_(queue.c.send_at.is_not(None), column > now + _SLACK + seconds)
        with db.read() as connection:
            found = connection.scalar(select(exists().where(is_ahead)))
        if found:
            with db.write() as connection:
                connection.execute(queue.update().where(is_ahead).values({column: now + seconds}))


def _row(queued: Queued) -> ColumnElement[bool]:
    return and_(*(column == getattr(queued, column.name) for column in queue.primary_key))


def _if_unchanged(queued: Queued) -> Update:
    return (
        queue.update()
        .where(_row(queued))
        .filter_by(version=queued.version, tried_at=queued.tried_at)
    )


def settle(db: Database, queued: Queued, status: Delivery, problem: str = "") -> None:
    """Take a score that needs no call to the platform out of the queue."""
    settled = {"status": status, "send_at": None, "tries": 0, "problem": problem}
    with db.write() as connection:
        connection.execute(_if_unchanged(queued).values(settled))


def lease(db: Database, queued: Queued) -> Queued | None:
    """Take the score for this worker alone. None if it has changed, or another has taken it.

    Until the outcome is stored, what the platform holds is unknown.
    """
    now = time.time()
    # This is the score's timestamp, and Moodle wants each in a later second than the last.
    tried_at = max(now, queued.tried_at + 1)
    taken = {"tried_at": tried_at, "leased_until": now + LEASE_SECONDS, "sent": _UNKNOWN}
    with db.write() as connection:
        is_ours = connection.execute(_if_unchanged(queued).values(taken)).rowcount
    return queued._replace(tried_at=tried_at, sent=_UNKNOWN) if is_ours else None


def finish(db: Database, leased: Queued, status: Delivery, sent: str, problem: str = "") -> None:
    """The score stays in the queue if it has changed while it was being sent."""
    with db.write() as connection:
        if _release(connection, leased, tries=0, sent=sent, problem=problem):
            unchanged = queue.update().where(_row(leased), queue.c.version == leased.version)
            connection.execute(unchanged.values(status=status, send_at=None))


def retry(db: Database, leased: Queued, seconds: float, problem: str) -> None:
    with db.write() as connection:
        later = time.time() + seconds
        _release(connection, leased, tries=leased.tries + 1, send_at=later, problem=problem)


def _release(connection: Connection, leased: Queued, **values: Any) -> bool:
    """False if the lease ran out, and another worker has taken the score."""
    still_ours = queue.update().where(_row(leased), queue.c.tried_at == leased.tried_at)
    return bool(connection.execute(still_ours.values(leased_until=0, **values)).rowcount)


def refused_in(db: Database, assignment_ids: Collection[str]) -> dict[str, int]:
    """How many scores a platform has refused, for each assignment that has any."""
    query = select(queue.c.assignment_id, func.count()).filter_by(status=Delivery.REFUSED)
    query = query.where(queue.c.assignment_id.in_(assignment_ids)).group_by(queue.c.assignment_id)
    with db.read() as connection:
        return dict(connection.execute(query).all())

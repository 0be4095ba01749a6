"""What a worker has read of a class for its dashboard and projector.

Each member has a revision, which rises with any change that these show. So a poll compares the
revisions' sum, and then reads again only the students whose revision has changed.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from threading import Lock

from sqlalchemy import bindparam, func

from app.courses.assignment import Assignment, Member
from app.courses.live.overview import Overview, StudentWork
from app.courses.live.tallies import Answers, gather_answers
from app.courses.queries.members import STUDENTS
from app.courses.reports import queries as results
from app.courses.reports.progress import STUCK_AFTER_SECONDS
from app.db.database import Database
from app.db.schema import enrollments, members
from app.engine.record import Entry

FORGET_AFTER = 600  # seconds without a poll

# No number is given out twice, so a removal and a join together change the greatest one.
_TOTALS = (func.count(), func.sum(members.c.revision), func.max(enrollments.c.number))
_REVISION = STUDENTS.with_only_columns(*_TOTALS).order_by(None)
_REVISIONS = STUDENTS.with_only_columns(members.c.id, members.c.revision)
_CHANGED = STUDENTS.where(members.c.id.in_(bindparam("ids", expanding=True))).order_by(None)


class LiveClass:
    def __init__(self, db: Database) -> None:
        self._db, self._lock = db, Lock()
        self._overview: Overview | None = None
        self._read_at = 0.0
        self._revisions: dict[str, int] = {}  # by student, in the order of joining
        self._work: dict[str, StudentWork] = {}
        # By page and then by student, with the revision at which they were read.
        self._answers: dict[str, dict[str, tuple[int, Sequence[Answers]]]] = {}

    def overview(self, assignment: Assignment, now: float) -> Overview:
        with self._lock:
            with self._db.read() as connection:
                revision = tuple(
                    connection.execute(_REVISION, {"assignment_id": assignment.id}).one()
                )
            last = self._overview
            is_same = last and (last.assignment, last.revision) == (assignment, revision)
            if last and is_same and self._read_at <= now <= last.holds_until:
                return last
            if last and last.assignment.plan.own_questions != assignment.plan.own_questions:
                self._revisions = {}  # votes on those count as work
            self._read_changes(assignment, self._newly_idle(now))
            self._read_at = now
            self._overview = Overview(assignment, list(self._work.values()), revision, now)
            return self._overview

    def _newly_idle(self, now: float) -> set[str]:
        """Moving a marker raises no revision, so those who now seem idle must be read again."""
        earliest, latest = self._read_at - STUCK_AFTER_SECONDS, now - STUCK_AFTER_SECONDS
        return {id for id, work in self._work.items() if earliest <= work.updated < latest}

    def _read_changes(self, assignment: Assignment, newly_idle: Collection[str]) -> None:
        """The revisions are read first, so a change that comes later is read again next time."""
        key = {"assignment_id": assignment.id}
        with self._db.read() as connection:
            revisions = dict(connection.execute(_REVISIONS, key).all())
            ids = [
                id
                for id, it in revisions.items()
                if it != self._revisions.get(id) or id in newly_idle
            ]
            rows = connection.execute(_CHANGED, {**key, "ids": ids}).all()
        changed = {row.id: Member._make(row) for row in rows}
        removed_meanwhile = set(ids) - changed.keys()
        work = defaultdict(list)
        for each in results.work(self._db, assignment, changed):
            work[each.learner].append(each)
        self._revisions = {id: it for id, it in revisions.items() if id not in removed_meanwhile}
        self._work = {
            id: StudentWork(changed[id], work[id]) if id in changed else self._work[id]
            for id in self._revisions
        }

    def answers(self, assignment: Assignment, page: str) -> list[Answers]:
        """Those of the students in the latest overview."""
        with self._lock:
            known = self._answers.setdefault(page, {})
            ids = (id for id, now in self._revisions.items() if known.get(id, [-1])[0] != now)
            changed: dict[str, list[Entry]] = {id: [] for id in ids}
            for entry in results.entries(self._db, assignment, page, changed):
                changed[entry.learner].append(entry)
            for id, entries in changed.items():
                known[id] = self._revisions[id], gather_answers(entries)
            return [each for id in self._revisions for each in known[id][1]]


class LiveClasses:
    def __init__(self, db: Database) -> None:
        self._db, self._lock = db, Lock()
        self._classes: dict[str, tuple[float, LiveClass]] = {}  # with when each was last wanted

    def of(self, assignment_id: str, now: float) -> LiveClass:
        with self._lock:
            recent = {id: it for id, it in self._classes.items() if now - it[0] < FORGET_AFTER}
            found = recent[assignment_id][1] if assignment_id in recent else LiveClass(self._db)
            self._classes = recent | {assignment_id: (now, found)}
            return found

"""What a worker has read of a class for its dashboard and projector.

Each member has a revision, which rises with any change that these show. So a poll compares the
revisions' sum, and then reads again only the students whose revision has changed.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from threading import Lock

from sqlalchemy import bindparam, func, select

from app.classes.classroom import Classroom, Member, Role
from app.classes.overview import Overview, StudentWork
from app.classes.progress import STUCK_AFTER_SECONDS
from app.classes.tallies import Answers, gather_answers
from app.store import results
from app.store.database import Database
from app.store.prepared import Query
from app.store.schema import members

FORGET_AFTER = 600  # seconds without a poll

_IS_STUDENT = (members.c.class_id == bindparam("class_id")) & (members.c.role == Role.STUDENT)
# No number is given out twice, so a removal and a join together change the greatest one.
_TOTALS = (func.count(), func.sum(members.c.revision), func.max(members.c.number))
_REVISION = Query(select(*_TOTALS).where(_IS_STUDENT))
_COLUMNS = (members.c.revision, *(members.c[name] for name in Member._fields))
_STUDENTS = Query(select(*_COLUMNS).where(_IS_STUDENT).order_by(members.c.number))


class LiveClass:
    def __init__(self, db: Database) -> None:
        self._db, self._lock = db, Lock()
        self.read_at = 0.0
        self._revision: object = None
        self._own_questions: Sequence[str] = ()
        self._revisions: dict[str, int] = {}  # by student, in the order of joining
        self._work: dict[str, StudentWork] = {}
        self._answers: dict[str, dict[str, list[Answers]]] = {}  # by page, and then by student

    def overview(self, classroom: Classroom, now: float) -> Overview:
        with self._lock:
            if self._own_questions != classroom.plan.own_questions:  # their votes count as work
                self._revision, self._revisions = None, {}
            self._own_questions = classroom.plan.own_questions
            with self._db.read() as connection:
                revision = [*(_REVISION.first(connection, class_id=classroom.id) or ())]
            if (newly_idle := self._newly_idle(now)) or revision != self._revision:
                self._read_changes(classroom, newly_idle)
            self._revision, self.read_at = revision, now
            return Overview(classroom, list(self._work.values()), revision, now)

    def _newly_idle(self, now: float) -> set[str]:
        """Moving a marker raises no revision, so those who now seem idle must be read again."""
        earliest, latest = self.read_at - STUCK_AFTER_SECONDS, now - STUCK_AFTER_SECONDS
        return {id for id, work in self._work.items() if earliest <= work.updated < latest}

    def _read_changes(self, classroom: Classroom, newly_idle: Collection[str]) -> None:
        """The revisions are read first, so a change that comes later is read again next time."""
        with self._db.read() as connection:
            rows = _STUDENTS.rows(connection, class_id=classroom.id)
        changed = {
            id: Member(id, *rest)
            for revision, id, *rest in rows
            if revision != self._revisions.get(id) or id in newly_idle
        }
        work = defaultdict(list)
        for each in results.work(self._db, classroom, changed):
            work[each.learner].append(each)
        self._revisions = {row[1]: row[0] for row in rows}
        self._work = {
            id: StudentWork(changed[id], work[id]) if id in changed else self._work[id]
            for id in self._revisions
        }
        for on_page in self._answers.values():
            for id in changed.keys() | (on_page.keys() - self._revisions.keys()):
                on_page.pop(id, None)

    def answers(self, classroom: Classroom, page: str) -> list[Answers]:
        """Those of the students in the latest overview."""
        with self._lock:
            on_page = self._answers.setdefault(page, {})
            unread: dict[str, list[Answers]] = {id: [] for id in self._work if id not in on_page}
            for each in gather_answers(results.entries(self._db, classroom, page, unread)):
                unread[each.learner].append(each)
            on_page |= unread
            return [each for id in self._work for each in on_page[id]]


class LiveClasses:
    def __init__(self, db: Database) -> None:
        self._db, self._lock = db, Lock()
        self._classes: dict[str, LiveClass] = {}

    def of(self, class_id: str, now: float) -> LiveClass:
        with self._lock:
            found = self._classes.get(class_id) or LiveClass(self._db)
            recent = {id: it for id, it in self._classes.items() if now - it.read_at < FORGET_AFTER}
            self._classes = recent | {class_id: found}
            return found

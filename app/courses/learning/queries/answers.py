"""Read what the learning report needs of one assignment's record."""

from functools import lru_cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Executable,
    Select,
    Text,
    bindparam,
    case,
    cast,
    func,
    select,
    text,
)

from app.courses.assignment import Assignment, Kind, ending_of, member_id
from app.courses.course import Enrollment
from app.courses.learning.checks import RIGHT, WRONG, results_of
from app.courses.learning.mistakes import Times
from app.courses.learning.report import Answered
from app.courses.queries.members import IS_STUDENT
from app.db.database import Database
from app.db.schema import HAS_MISTAKES, IS_FIRST_TRY, enrollments, events, members
from app.engine.grading import Verdict
from app.engine.record import Entry
from app.learn.ideas.problems import UNKNOWN

_HERE = events.c.assignment_id == bindparam("assignment_id")


def _packed(each_student: Select[*tuple[Any, ...]]) -> Executable:
    """Its last columns are a learner and a time. Those that agree in the rest become one text.

    Fetching a large course's 100,000 rows one by one would take twice as long.
    """
    *keys, learner, at = each_student.subquery().c
    microseconds = cast(cast(at * 1_000_000, BigInteger), Text)
    return select(*keys, func.aggregate_strings(learner + " " + microseconds, " ")).group_by(*keys)


_LAST = func.max(events.c.at)
_IS_RIGHT = events.c.verdict == Verdict.CORRECT
_MADE = _packed(
    select(*(_by := (events.c.mistakes, events.c.idea, events.c.learner)), _LAST)
    .where(_HERE, text(HAS_MISTAKES))
    .group_by(*_by)
)
_TRIED = _packed(
    select(events.c.idea, func.count().filter(~_IS_RIGHT) == 0, events.c.learner, _LAST)
    .where(_HERE, text(IS_FIRST_TRY))
    .group_by(events.c.idea, events.c.learner)
)
_OUTCOME = case((_IS_RIGHT, RIGHT), (events.c.answer == UNKNOWN, UNKNOWN), else_=WRONG)
_ANSWERS = _packed(
    select(events.c.question, _OUTCOME, events.c.mistakes, events.c.learner, events.c.at).where(
        _HERE, text(IS_FIRST_TRY)
    )
)
_WORKERS = _packed(
    select(members.c.assignment_id, members.c.id, members.c.worked_at)
    .join(enrollments)
    .where(members.c.assignment_id == bindparam("assignment_id"), IS_STUDENT)
    .where(members.c.worked_at.is_not(None))
)


def of_assignment(db: Database, assignment: Assignment) -> Answered:
    with db.read() as connection:
        row = connection.execute(_WORKERS, {"assignment_id": assignment.id}).first()
    return _read(db, assignment.id, assignment.kind == Kind.CHECK, row[-1] if row else "")


@lru_cache(maxsize=64)
def _read(db: Database, id: str, is_check: bool, workers: str) -> Answered:
    """Each answer, merge or removal changes `workers`, so a past week is read only once."""
    ids = {learner: learner.removesuffix(ending_of(id)) for learner in workers.split()[::2]}

    def unpacked(packed: str) -> Times:
        words = packed.split()
        pairs = zip(words[::2], words[1::2], strict=True)
        return {ids[learner]: float(at) / 1_000_000 for learner, at in pairs if learner in ids}

    def rows(query: Executable) -> list[Any]:
        with db.read() as connection:
            found = connection.execute(query, {"assignment_id": id}).all()
        return [(*keys, unpacked(packed)) for *keys, packed in found]

    results = results_of(rows(_ANSWERS) if is_check else ())
    return Answered(unpacked(workers), rows(_TRIED), rows(_MADE), results)


def of_student(db: Database, student: Enrollment, assignment: Assignment) -> list[Entry]:
    """The answers that have a mistake, and the first tries at an idea."""
    query = select(*(events.c[name] for name in Entry._fields)).where(
        events.c.learner == member_id(student.id, assignment.id),
        text(f"(({HAS_MISTAKES}) OR ({IS_FIRST_TRY}))"),
    )
    with db.read() as connection:
        return list(map(Entry._make, connection.execute(query.order_by(events.c.at))))

"""A cache of each member's score, without which a large gradebook would take many seconds.

A summary names the versions of all that it was worked out from. The member's version is read
before their record, so a summary can be out of date, but never passes for a current one.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from app.config import VERSION
from app.courses.assignment import Assignment, Member, Participation, instructor
from app.courses.course import Role
from app.courses.grading.queries import scores
from app.courses.grading.scoring import ScoreSummary, StudentRecord, score
from app.db.database import Database, Unavailable
from app.db.schema import members
from app.digests import fingerprint

_THIS_MEMBER = members.c.id == bindparam("member_id")
_CACHE = (members.c.summary, members.c.summary_for, members.c.score_version)
_READ_ONE = select(*_CACHE, members.c.extension).where(_THIS_MEMBER)
_READ_ALL = select(members.c.enrollment_id, *_CACHE, members.c.worked_at).where(
    members.c.assignment_id == bindparam("assignment_id")
)
_STORE = members.update().where(_THIS_MEMBER)


def _basis(assignment: Assignment) -> str:
    """A new release may score in another way."""
    return fingerprint(repr((VERSION, assignment.plan, assignment.policy)))


def of_member(db: Database, participation: Participation) -> ScoreSummary:
    assignment, member = participation
    with db.read() as connection:
        row = connection.execute(_READ_ONE, {"member_id": member.id}).first()
    if row and row.summary_for == f"{_basis(assignment)} {row.score_version}":
        return ScoreSummary.from_stored(row.summary)
    if row:
        member = member._replace(score_version=row.score_version, extension=row.extension)
    record = scores.record_to_show(db, assignment, member)
    summary = score(assignment.plan, assignment.policy, record).summary
    store(db, assignment, [member], {member.id: summary})
    return summary


class Cached(NamedTuple):
    """One assignment's summaries, by enrollment."""

    current: dict[str, ScoreSummary]
    outdated: set[str]


def of_assignments(db: Database, assignments: Sequence[Assignment]) -> Iterator[Cached]:
    parse = cache(ScoreSummary.from_stored)
    for assignment in assignments:
        basis, found = _basis(assignment), Cached({}, set())
        nobody = StudentRecord(instructor(assignment, Role.DEMO))
        untouched = score(assignment.plan, assignment.policy, nobody).summary
        with db.read() as connection:
            rows = connection.execute(_READ_ALL, {"assignment_id": assignment.id}).all()
        for id, summary, summary_for, version, worked_at in rows:
            if summary_for == f"{basis} {version}":
                found.current[id] = parse(summary)
            elif version or worked_at:
                found.outdated.add(id)
            else:
                found.current[id] = untouched
        yield found


def store(
    db: Database,
    assignment: Assignment,
    students: Sequence[Member],
    found: Mapping[str, ScoreSummary],
) -> None:
    """The students must have been read before their scores. A page opens even if this fails."""
    basis = _basis(assignment)
    rows = [
        {
            "member_id": it.id,
            "summary": found[it.id].stored,
            "summary_for": f"{basis} {it.score_version}",
        }
        for it in students
    ]
    with suppress(Unavailable), db.write(is_one_statement=len(rows) == 1) as connection:
        connection.execute(_STORE, rows)


def version(db: Database, assignments: Sequence[Assignment]) -> object:
    """It changes with any member's score, for as long as the members stay the same."""
    query = select(func.sum(members.c.score_version))
    with db.read() as connection:
        return connection.scalar(
            query.where(members.c.assignment_id.in_([it.id for it in assignments]))
        )

"""The texts that are to be marked, and the drafts that keep a late change from spoiling them."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Row, select

from app.classes.classroom import Classroom, Enrollment, Member
from app.classes.writing import Writing, written_parts
from app.engine.activity import AnyActivity
from app.store.database import Database
from app.store.results import votes_on_own_questions
from app.store.schema import workspaces

DRAFTS_KEPT = 20  # besides the first, which is the one from before the due time
_COLUMNS = [workspaces.c[name] for name in ("learner", "state", "answered", "drafts")]

Draft = tuple[float, Mapping[str, str]]  # when it was last changed, and the text of its fields


def of_students(
    db: Database, classroom: Classroom, page: str, students: Sequence[Member]
) -> dict[str, Writing]:
    with db.read() as connection:
        return read(connection, classroom, page, students)


def read(
    connection: Connection, classroom: Classroom, page: str, students: Sequence[Member]
) -> dict[str, Writing]:
    """The text that counts, for each student who has written on the page or voted with a text."""
    questions, by_id = written_parts(classroom.activity(page)), {it.id: it for it in students}

    def writing(at: float, state: Mapping[str, str]) -> Writing:
        return Writing({question: state.get(name, "") for name, question in questions.items()}, at)

    # For each student, every version with the time that decides its order.
    versions: dict[str, list[tuple[float, Writing]]] = defaultdict(list)
    for vote in votes_on_own_questions(connection, classroom, page, by_id):
        versions[vote.learner].append((vote.cast_at, writing(vote.at, {vote.question: vote.typed})))
    query = select(*_COLUMNS).where(workspaces.c.learner.in_(by_id), workspaces.c.activity == page)
    for row in connection.execute(query):
        # A clock that is set back must not put a draft after the text that replaced it.
        last = row.answered or 0
        versions[row.learner] += [(min(at, last), writing(at, it)) for at, it in drafts_of(row)]
    found = {
        id: classroom.assignment.text_that_counts(
            [it for _, it in sorted(each, key=itemgetter(0))], by_id[id].extension
        )
        for id, each in versions.items()
    }
    return {id: each for id, each in found.items() if each}


def drafts_of(row: Row[Any]) -> list[Draft]:
    """A workspace's texts, oldest first, with the present one."""
    return [*(row.drafts or ()), (row.answered or 0, row.state)]


def keep_draft(connection: Connection, enrollment: Enrollment, activity: AnyActivity) -> None:
    """Before a change to writing, keep the text that was less late, so that it can still count."""
    (classroom, member), parts = enrollment, written_parts(activity)

    def lateness(at: float) -> list[int]:
        return [classroom.assignment.days_late(at, each) for each in (None, member.extension)]

    if not parts or not any(now := lateness(time.time())):
        return
    key = {"learner": member.id, "activity": activity.id}
    row = connection.execute(select(*_COLUMNS).filter_by(**key)).first()
    if row and lateness(row.answered or 0) != now:
        drafts = [(at, {name: state[name] for name in parts}) for at, state in drafts_of(row)]
        del drafts[1:-DRAFTS_KEPT]
        connection.execute(workspaces.update().filter_by(**key).values(drafts=drafts))

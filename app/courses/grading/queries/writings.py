"""The texts that are to be marked, and the drafts that keep a late change from spoiling them."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Row, select

from app.courses.assignment import Assignment, Member, Participation
from app.courses.grading.writing import Writing
from app.courses.reports.queries import votes_on_own_questions
from app.db.database import Database
from app.db.schema import workspaces

DRAFTS_KEPT = 20  # besides the first, which is the one from before the due time
_COLUMNS = [workspaces.c[name] for name in ("learner", "state", "answered", "drafts")]

Draft = tuple[float, Mapping[str, str]]  # when it was last changed, and the text of its fields


def of_students(
    db: Database, assignment: Assignment, page: str, students: Sequence[Member]
) -> dict[str, Writing]:
    with db.read() as connection:
        return read(connection, assignment, page, students)


def read(
    connection: Connection, assignment: Assignment, page: str, students: Sequence[Member]
) -> dict[str, Writing]:
    """The text that counts, for each student who has written on the page or voted with a text."""
    questions, by_id = assignment.plan.page(page).written_parts, {it.id: it for it in students}

    def writing(at: float, state: Mapping[str, str]) -> Writing:
        return Writing({question: state.get(name, "") for name, question in questions.items()}, at)

    def last_in_time(texts: Sequence[Writing], extension: float | None) -> str:
        in_time = [it for it in texts if assignment.policy.percent_at(it.written_at, extension)]
        return "".join(in_time[-1].parts.values()).strip() if in_time else ""

    # For each student, every version with the time that decides its order.
    versions: dict[str, list[tuple[float, Writing]]] = defaultdict(list)
    voted: dict[str, list[Writing]] = defaultdict(list)
    on_page: dict[str, list[Writing]] = defaultdict(list)
    votes = votes_on_own_questions(connection, assignment, page, by_id)
    for vote in sorted(votes, key=lambda it: it.cast_at):
        text = writing(vote.at, {vote.question: vote.typed})
        versions[vote.learner].append((vote.cast_at, text))
        if not vote.from_page:
            voted[vote.learner].append(text)
    query = select(*_COLUMNS).where(workspaces.c.learner.in_(by_id), workspaces.c.activity == page)
    for row in connection.execute(query):
        # A clock that is set back must not put a draft after the text that replaced it.
        last = row.answered or 0
        on_page[row.learner] = [writing(at, it) for at, it in drafts_of(row)]
        versions[row.learner] += [(min(it.written_at, last), it) for it in on_page[row.learner]]
    found = {}
    for id, each in versions.items():
        in_order, extension = [it for _, it in sorted(each, key=itemgetter(0))], by_id[id].extension
        if counted := assignment.policy.text_that_counts(in_order, extension):
            found[id] = counted._replace(
                voted=last_in_time(voted[id], extension),
                on_page=last_in_time(on_page[id], extension) if voted[id] else "",
            )
    return found


def drafts_of(row: Row[Any]) -> list[Draft]:
    """A workspace's texts, oldest first, with the present one."""
    return [*(row.drafts or ()), (row.answered or 0, row.state)]


def keep_draft(connection: Connection, participation: Participation, page: str) -> None:
    """Before a change to writing, keep the text that was less late, so that it can still count."""
    assignment, member = participation
    parts = assignment.plan.page(page).written_parts

    def lateness(at: float) -> list[int]:
        return [assignment.policy.days_late(at, each) for each in (None, member.extension)]

    if not parts or not any(now := lateness(time.time())):
        return
    key = {"learner": member.id, "activity": page}
    row = connection.execute(select(*_COLUMNS).filter_by(**key)).first()
    if row and lateness(row.answered or 0) != now:
        drafts = [(at, {name: state[name] for name in parts}) for at, state in drafts_of(row)]
        del drafts[1:-DRAFTS_KEPT]
        connection.execute(workspaces.update().filter_by(**key).values(drafts=drafts))

"""Read a class's record. The instructor's own work is left out."""

import time
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, Table, or_, select

from app.courses.assignment import Assignment, Participation, instructor
from app.courses.course import Role
from app.courses.live.votes import Ballot
from app.courses.plans.kinds.question.rules import ANSWER
from app.courses.reports.progress import Work, by_page, with_votes
from app.db.database import Database
from app.db.schema import ballots, events, workspaces
from app.engine.record import DONE_EVENT, Entry
from app.learn.practice.rules import PRACTICE, PREFIX

BALLOT_COLUMNS = [ballots.c[name] for name in Ballot._fields]
_TOTALS = [workspaces.c[name] for name in Work._fields[: Work._fields.index("wrong_earlier")]]


def by_students(table: Table, assignment: Assignment) -> ColumnElement[bool]:
    staff = [instructor(assignment, role).id for role in (Role.PREVIEW, Role.DEMO)]
    return (table.c.assignment_id == assignment.id) & table.c.learner.not_in(staff)


def _on_page(table: Table, page: str) -> ColumnElement[bool]:
    return table.c.activity.startswith(PREFIX) if page == PRACTICE else table.c.activity == page


def _by(
    table: Table, assignment: Assignment, learners: Collection[str] | None
) -> ColumnElement[bool]:
    """The rows of these students, or else of all. With both, the class's index might be used."""
    return by_students(table, assignment) if learners is None else table.c.learner.in_(learners)


def work(
    db: Database, assignment: Assignment, learners: Collection[str] | None = None
) -> list[Work]:
    query = select(*_TOTALS).where(_by(workspaces, assignment, learners))
    with db.read() as connection:
        rows = connection.execute(query).all()
        votes = votes_on_own_questions(connection, assignment, "", learners)
    return with_votes(by_page(Work(*row) for row in rows), votes)


def votes_on_own_questions(
    connection: Connection,
    assignment: Assignment,
    page: str,
    learners: Collection[str] | None = None,
) -> list[Ballot]:
    """A vote on an instructor's question counts as doing its page. The latest comes last."""
    pages = [id for id in assignment.plan.own_questions if page in ("", id)]
    if not pages:
        return []
    query = select(*BALLOT_COLUMNS).where(
        by_students(ballots, assignment), ballots.c.page.in_(pages)
    )
    if learners is not None:
        query = query.where(ballots.c.learner.in_(learners))
    return list(map(Ballot._make, connection.execute(query.order_by(ballots.c.round)).all()))


def time_of_new_answer(connection: Connection, participation: Participation, page: str) -> float:
    """It follows the learner's votes and answer on the page, even if the clock was set back."""
    assignment, learner = participation.assignment, participation.member.id
    if page not in assignment.plan.own_questions:  # only there does a vote stand for the answer
        return time.time()
    voted = select(ballots.c.at).filter_by(assignment_id=assignment.id, page=page, learner=learner)
    answered = select(workspaces.c.answered).filter_by(learner=learner, activity=page)
    earlier = connection.scalars(voted.union_all(answered))
    return max([time.time(), *(at + 0.001 for at in earlier if at)])


def last_votes(db: Database, assignment: Assignment, learner: str) -> dict[str, str]:
    """The learner's last vote on each of the instructor's own questions, by its page."""
    if not assignment.plan.own_questions:
        return {}
    with db.read() as connection:
        cast = votes_on_own_questions(connection, assignment, "", [learner])
    return {each.page: each.typed for each in cast}


def entries(
    db: Database, assignment: Assignment, page: str = "", learners: Collection[str] | None = None
) -> list[Entry]:
    """Attempts, votes, hints and reveals, oldest first."""
    with db.read() as connection:
        return read_entries(connection, assignment, [page] if page else [], learners)


def read_entries(
    connection: Connection,
    assignment: Assignment,
    pages: Sequence[str],
    learners: Collection[str] | None = None,
) -> list[Entry]:
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(_by(events, assignment, learners), events.c.verdict != DONE_EVENT)
    if pages:
        query = query.where(or_(*(_on_page(events, page) for page in pages)))
    return list(map(Entry._make, connection.execute(query.order_by(events.c.id)).all()))


def texts(db: Database, assignment: Assignment, page: str) -> dict[str, Mapping[str, str]]:
    """For each student, the text of the page's fields, or their last vote if that came later."""
    query = select(workspaces.c.learner, workspaces.c.state, workspaces.c.answered)
    query = query.where(by_students(workspaces, assignment), workspaces.c.activity == page)
    with db.read() as connection:
        rows = {row.learner: row for row in connection.execute(query)}
        votes = votes_on_own_questions(connection, assignment, page) if page else []
    found = {id: row.state for id, row in rows.items()}
    for vote in votes:
        row = rows.get(vote.learner)
        if not row or not row.state[ANSWER].strip() or vote.cast_at > (row.answered or 0):
            found[vote.learner] = {vote.question: vote.typed}
    return found


def read_texts(
    connection: Connection, assignment: Assignment, page: str, without_draft_of: str = ""
) -> dict[str, Mapping[str, str]]:
    """The named field is given as empty for a student who has not committed it."""
    query = select(workspaces.c.learner, workspaces.c.state, workspaces.c.journal).where(
        by_students(workspaces, assignment), workspaces.c.activity == page
    )
    texts = {}
    for learner, state, journal in connection.execute(query):
        is_draft = without_draft_of and journal["uncommitted"] == without_draft_of
        texts[learner] = state | {without_draft_of: ""} if is_draft else state
    return texts

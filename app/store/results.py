"""Read a class's record. The instructor's own work is left out."""

from collections.abc import Mapping, Sequence

from sqlalchemy import ColumnElement, Connection, Table, or_, select

from app.classes.classroom import Classroom, Role, instructor
from app.classes.plans.pages import PRACTICE
from app.classes.progress import Work, by_page, with_votes
from app.classes.votes import Ballot
from app.engine.record import DONE_EVENT, Entry
from app.store.database import Database
from app.store.schema import ballots, events, workspaces
from app.store.workspace_rows import progress_from
from app.workshop.authored.question import ANSWER
from app.workshop.practice import PREFIX

BALLOT_COLUMNS = [ballots.c[name] for name in Ballot._fields]
_TOTALS = [workspaces.c[name] for name in Work._fields[: Work._fields.index("deferred")]]


def by_students(table: Table, classroom: Classroom) -> ColumnElement[bool]:
    staff = [instructor(classroom, role).id for role in (Role.PREVIEW, Role.DEMO)]
    return (table.c.class_id == classroom.id) & table.c.learner.not_in(staff)


def _on_page(table: Table, page: str) -> ColumnElement[bool]:
    return table.c.activity.startswith(PREFIX) if page == PRACTICE else table.c.activity == page


def work(db: Database, classroom: Classroom, page: str = "") -> list[Work]:
    query = select(*_TOTALS, workspaces.c.deferred).where(by_students(workspaces, classroom))
    if page:
        query = query.where(_on_page(workspaces, page))
    with db.read() as connection:
        rows = connection.execute(query).all()
        votes = votes_on_own_questions(connection, classroom, page)
    work = (Work._make((*row, deferred and progress_from(deferred), 0)) for *row, deferred in rows)
    return with_votes(by_page(work), votes)


def votes_on_own_questions(
    connection: Connection, classroom: Classroom, page: str = "", learner: str = ""
) -> list[Ballot]:
    """A vote on an instructor's question counts as doing its page. The latest comes last."""
    pages = [id for id in classroom.plan.own_questions if page in ("", id)]
    if not pages:
        return []
    query = select(*BALLOT_COLUMNS).where(
        by_students(ballots, classroom), ballots.c.page.in_(pages)
    )
    if learner:
        query = query.where(ballots.c.learner == learner)
    return list(map(Ballot._make, connection.execute(query.order_by(ballots.c.round)).all()))


def last_votes(db: Database, classroom: Classroom, learner: str) -> dict[str, str]:
    """The learner's last vote on each of the instructor's own questions, by its page."""
    if not classroom.plan.own_questions:
        return {}
    with db.read() as connection:
        cast = votes_on_own_questions(connection, classroom, "", learner)
    return {each.page: each.typed for each in cast}


def entries(db: Database, classroom: Classroom, page: str = "", learner: str = "") -> list[Entry]:
    """Attempts, votes, hints and reveals, oldest first."""
    with db.read() as connection:
        return read_entries(connection, classroom, [page] if page else [], learner)


def read_entries(
    connection: Connection, classroom: Classroom, pages: Sequence[str], learner: str = ""
) -> list[Entry]:
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(by_students(events, classroom), events.c.verdict != DONE_EVENT)
    if pages:
        query = query.where(or_(*(_on_page(events, page) for page in pages)))
    if learner:
        query = query.where(events.c.learner == learner)
    return list(map(Entry._make, connection.execute(query.order_by(events.c.id)).all()))


def texts(db: Database, classroom: Classroom, page: str) -> dict[str, Mapping[str, str]]:
    """For each student, the text of the page's fields. Their last vote fills an empty answer."""
    with db.read() as connection:
        texts = read_texts(connection, classroom, page)
        votes = votes_on_own_questions(connection, classroom, page) if page else []
    voted = {each.learner: {each.question: each.typed} for each in votes}
    return {**voted, **{id: text for id, text in texts.items() if id not in voted or text[ANSWER]}}


def read_texts(
    connection: Connection, classroom: Classroom, page: str
) -> dict[str, Mapping[str, str]]:
    query = select(workspaces.c.learner, workspaces.c.state).where(
        by_students(workspaces, classroom), workspaces.c.activity == page
    )
    return {row.learner: row.state for row in connection.execute(query)}

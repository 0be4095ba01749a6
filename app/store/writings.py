"""Read the texts that are to be marked."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from app.classes.classroom import Classroom, Member
from app.classes.writing import Writing, written_parts
from app.store.database import Database
from app.store.results import votes_on_own_questions
from app.store.schema import workspaces

_COLUMNS = ("learner", "state", "answered", "state_in_time", "answered_in_time")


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

    def writing(state: Mapping[str, str] | None, at: float | None) -> Writing | None:
        parts = {question: (state or {}).get(name, "") for name, question in questions.items()}
        return Writing(parts, at or 0) if any(text.strip() for text in parts.values()) else None

    only = students[0].id if len(students) == 1 else ""
    votes = votes_on_own_questions(connection, classroom, page, only)
    found = {it.learner: writing({it.question: it.typed}, it.at) for it in votes}
    query = select(*(workspaces.c[name] for name in _COLUMNS)).where(
        workspaces.c.learner.in_(by_id), workspaces.c.activity == page
    )
    for row in connection.execute(query):
        voted = found.get(row.learner)
        latest = writing(row.state, row.answered) or voted
        earlier = writing(row.state_in_time, row.answered_in_time) or voted
        extension = by_id[row.learner].extension
        found[row.learner] = classroom.assignment.text_that_counts(latest, earlier, extension)
    return {id: each for id, each in found.items() if each and id in by_id}

"""The marks that staff give to students' writing."""

from sqlalchemy import Connection, select

from app.store import members
from app.store.database import Database
from app.store.schema import marks


def give(db: Database, class_id: str, page: str, learner: str, mark: str) -> None:
    """An empty mark takes the earlier one away."""
    key = {"class_id": class_id, "page": page, "learner": learner}

    def write(connection: Connection) -> None:
        members.lock_enrollment(connection, class_id, learner)
        connection.execute(marks.delete().filter_by(**key))
        if mark:
            connection.execute(marks.insert(), key | {"mark": mark})

    db.transact(write)


def of_class(db: Database, class_id: str) -> dict[tuple[str, str], str]:
    """By learner and page."""
    with db.read() as connection:
        rows = connection.execute(select(marks).where(marks.c.class_id == class_id))
        return {(row.learner, row.page): row.mark for row in rows}

"""The marks that staff give to students' writing."""

from sqlalchemy import Connection, select

from app.classes.writing import Mark
from app.store import members
from app.store.database import Database
from app.store.schema import marks


def give(db: Database, class_id: str, page: str, learner: str, mark: Mark) -> None:
    """An empty mark takes the earlier one away."""
    key = {"class_id": class_id, "page": page, "learner": learner}

    def write(connection: Connection) -> None:
        members.lock_enrollment(connection, class_id, learner)
        connection.execute(marks.delete().filter_by(**key))
        if mark.value:
            connection.execute(marks.insert(), key | {"mark": mark.value, "text_id": mark.text_id})

    db.transact(write)


def of_class(db: Database, class_id: str) -> dict[tuple[str, str], Mark]:
    """By learner and page."""
    with db.read() as connection:
        rows = connection.execute(select(marks).where(marks.c.class_id == class_id))
        return {(row.learner, row.page): Mark(row.mark, row.text_id) for row in rows}

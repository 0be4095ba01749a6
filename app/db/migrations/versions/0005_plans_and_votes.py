"""Plans in place of the assigned pages; votes, surveys, marks and the assistants' link."""

import json
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# A class had all of the guide, with its problems after step 5 and its labs after the conclusion.
_STEPS = ("guide", "guide/1", "guide/2", "guide/3", "guide/4", "guide/5")
_ENDING = ("guide/wrap-up", "guide/unseen", "guide/conclusion")


def _page(id: str, givens: str = "", withdrawn: bool = False, form_id: str = "") -> dict[str, Any]:
    page = {"id": id, "dropped": withdrawn, "form_id": form_id}
    if id.startswith("problems/"):
        return page | {"problem": dict(zip("abr", givens.split(), strict=False))}
    return page


def _plan(assigned: Sequence[Sequence[Any]]) -> str:
    added = [_page(*each) for each in assigned]
    problems = [page for page in added if "problem" in page]
    labs = [page for page in added if "problem" not in page]
    pages = [*map(_page, _STEPS), *problems, *map(_page, _ENDING), *labs, _page("guide/summary")]
    return json.dumps({"pages": pages, "deleted": []})


def _key(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, primary_key=True) for name in names]


def upgrade() -> None:
    for name in ("plan", "question", "stage", "assistant_salt"):
        op.add_column("classes", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column("classes", sa.Column("assistant_hash", sa.Text))
    op.create_index("classes_by_assistant", "classes", ["assistant_hash"], unique=True)

    columns = (sa.column("id", sa.Text), sa.column("assigned", sa.JSON), sa.column("plan", sa.Text))
    classes, connection = sa.table("classes", *columns), op.get_bind()
    for id, assigned in connection.execute(sa.select(classes.c.id, classes.c.assigned)).all():
        connection.execute(classes.update().where(classes.c.id == id).values(plan=_plan(assigned)))
    with op.batch_alter_table("classes") as table:
        table.drop_column("assigned")

    op.create_table(
        "ballots",
        *_key("class_id", "page", "question"),
        sa.Column("round", sa.Integer, primary_key=True),
        *_key("learner"),
        sa.Column("typed", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "votes",
        *_key("class_id", "page", "question"),
        sa.Column("reached", sa.Text, nullable=False),
    )
    op.create_table(
        "surveys",
        *_key("class_id", "question"),
        sa.Column("yes", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
    )
    op.create_table("respondents", *_key("class_id", "question", "learner"))
    op.create_table(
        "marks",
        *_key("class_id", "page", "learner"),
        sa.Column("mark", sa.Text, nullable=False),
        sa.Column("text_id", sa.Text, nullable=False),
    )

"""What a large class needs: a revision for each member, deletion in steps, and two indexes."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("members", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.create_table("deleted_classes", sa.Column("id", sa.Text, primary_key=True))
    waiting = sa.text("deferred IS NOT NULL")
    op.create_index(
        "workspaces_deferred",
        "workspaces",
        ["class_id", "activity"],
        sqlite_where=waiting,
        postgresql_where=waiting,
    )
    op.create_index(
        "workspaces_credited",
        "workspaces",
        ["learner", "credited", "activity"],
        sqlite_where=sa.text("credited = 1"),
        postgresql_where=sa.text("credited"),
    )

"""Classes, their members, and the allowance of wrong guesses."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("key_hash", sa.Text, nullable=False, unique=True),
        sa.Column("pace", sa.Text, nullable=False),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.Column("solutions", sa.Boolean, nullable=False),
        sa.Column("joining", sa.Boolean, nullable=False),
        sa.Column("showing", sa.Text, nullable=False),
        sa.Column("results", sa.Boolean, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("extras", sa.JSON, nullable=False),
        sa.Column("joined", sa.Integer, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("class_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("resume_hash", sa.Text, unique=True),
    )
    op.create_index("members_by_class", "members", ["class_id", "number"])
    op.create_table(
        "guesses",
        sa.Column("guesser", sa.Text, primary_key=True),
        sa.Column("forgiven_at", sa.Double, nullable=False),
    )

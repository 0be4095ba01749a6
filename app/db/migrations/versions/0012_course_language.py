"""A course may have a language of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("courses", sa.Column("language", sa.Text, nullable=False, server_default=""))

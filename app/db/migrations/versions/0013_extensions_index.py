"""Each request in a check looks for its last extension."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    where = sa.text("extension IS NOT NULL")
    op.create_index(
        "members_with_extension",
        "members",
        ["assignment_id", "extension"],
        sqlite_where=where,
        postgresql_where=where,
    )

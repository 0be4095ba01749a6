"""Homework and its scores, class lists, and LTI."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _key(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, primary_key=True) for name in names]


def _required(kind: Any, *names: str, index: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, index=index) for name in names]


def _add(table: str, name: str, kind: Any, default: str) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))


def upgrade() -> None:
    _add_homework()
    _add_class_lists()
    _add_lti()


def _add_homework() -> None:
    _add("classes", "assignment", sa.Text, "")
    _add("members", "score_version", sa.Integer, "0")
    _add("marks", "written_at", sa.Double, "0")
    _add("marks", "comment", sa.Text, "")
    op.add_column("members", sa.Column("extension", sa.Double))
    op.add_column("members", sa.Column("kept_shares", sa.JSON))
    op.add_column("ballots", sa.Column("from_page", sa.Boolean))
    op.add_column("workspaces", sa.Column("answered", sa.Double))
    op.add_column("workspaces", sa.Column("drafts", sa.JSON))
    op.create_table(
        "overrides",
        *_key("class_id", "learner"),
        *_required(sa.JSON, "points"),
        *_required(sa.Text, "note"),
    )


def _add_class_lists() -> None:
    _add("classes", "list_rule", sa.Text, "")
    op.create_table("class_lists", *_key("class_id"), *_required(sa.JSON, "layout"))
    op.create_table(
        "uploads",
        *_key("class_id"),
        *_required(sa.Text, "id"),
        *_required(sa.JSON, "cells"),
        *_required(sa.Double, "at"),
    )
    op.create_table(
        "places",
        *_key("class_id", "id"),
        *_required(sa.Integer, "line"),
        *_required(sa.Text, "name"),
        *_required(sa.JSON, "ids", "cells"),
        sa.Column("learner", sa.Text, unique=True),
    )
    op.create_table("place_keys", *_key("class_id", "key"), *_required(sa.Text, "place"))
    op.create_table(
        "extra_codes",
        *_key("hash"),
        *_required(sa.Text, "class_id"),
        *_required(sa.Text, "learner", index=True),
        *_required(sa.Double, "at"),
    )


def _add_lti() -> None:
    op.create_table(
        "lti_platforms",
        *_key("id"),
        *_required(sa.Text, "issuer", "client_id", "auth_url", "token_url", "keys_url"),
        *_required(sa.JSON, "deployments", "service_urls"),
    )
    op.create_table(
        "lti_launches",
        *_key("state"),
        *_required(sa.JSON, "launch"),
        *_required(sa.Double, "at", index=True),
    )
    op.create_table(
        "lti_links",
        *_key("id"),
        *_required(sa.Text, "class_id", index=True),
        *_required(sa.Text, "platform", "class_key", "title", "line_item"),
    )
    op.create_table(
        "lti_students",
        *_key("class_id", "user_id", "link"),
        *_required(sa.Text, "learner", index=True),
        *_required(sa.Text, "issuer", "status", "sent", "problem"),
        *_required(sa.JSON, "list_keys"),
        *_required(sa.Integer, "version", "tries"),
        *_required(sa.Double, "leased_until", "tried_at"),
        sa.Column("send_at", sa.Double, index=True),
    )

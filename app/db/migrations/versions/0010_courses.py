"""Make each class a course with one assignment, and let the database keep the keys between them.

The course and the assignment both get the class's id, and an enrollment gets its member's, so
every address, cookie and unsent edit keeps its meaning.
The tables here describe what schema 0009 stored. They must not follow later changes to the code.
"""

import json
import time
from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

SIGN_IN_SECONDS = 12 * 3600
PACING = ("pace", "paused", "solutions", "showing", "results", "question", "stage", "since")
WORK_TABLES = ("workspaces", "events", "ballots", "respondents", "marks", "overrides")

# The ideas of the questions that are not a board's, by page and question.
IDEAS = {
    "guide/1": {"forecast": "old-forecast"},
    **{
        page: dict.fromkeys(("separated", "weak", "interval"), "weak-test") | {"invariance": "fit"}
        for page in ("guide/wrap-up", "lesson/trust")
    },
    "lesson/questions": {"which": "positive-result"},
    "lesson/inverse": {"inverse": "positive-share"},
    "lesson/table": {"forecast": "positive-result"},
    "lesson/edges": {"reach": "impossible-count"},
    "labs/response": {"t": "positive-share", "price": "weak-test", "fair": "blind-test"},
    "labs/case-control": {"risk": "old-forecast"},
    "labs/samples": {"which": "weak-test", "estimate": "positive-share"},
}


def upgrade() -> None:
    connection = op.get_bind()
    _forget_deleted_classes()
    old = sa.MetaData()
    old.reflect(connection, only=("classes", "members", "lti_students"))
    _create_tables()
    _split_classes(connection, old.tables["classes"])
    _split_members(connection, old.tables["lti_students"])
    _rename_keys()
    _add_ideas(connection)
    for name in ("classes", "deleted_classes", "extra_codes", "lti_staff"):
        op.drop_table(name)


def _forget_deleted_classes() -> None:
    """A deletion that was cut short has left rows which a foreign key would refuse."""
    for name in (*WORK_TABLES, "lti_students", "extra_codes"):
        op.execute(
            f"DELETE FROM {name} WHERE class_id IS NOT NULL AND NOT EXISTS "
            f"(SELECT 1 FROM members WHERE members.id = {name}.learner)"
        )


def _texts(*names: str) -> Iterator[sa.Column[str]]:
    return (sa.Column(name, sa.Text, nullable=False) for name in names)


def _key(name: str = "id") -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _part_of(name: str, table: str, index: bool = True) -> sa.Column[str]:
    parent = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, parent, nullable=False, index=index)


def _partial_index(name: str, table: str, columns: str, where: str, unique: bool = False) -> None:
    condition = sa.text(where)
    op.create_index(
        name,
        table,
        columns.split(),
        unique=unique,
        sqlite_where=condition,
        postgresql_where=condition,
    )


def _create_tables() -> None:
    op.create_table(
        "courses",
        _key(),
        *_texts("title", "zone", "list_rule"),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("joining", "is_deleted")),
        sa.Column("joined", sa.Integer, nullable=False),
        sa.Column("opened_at", sa.Double),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "staff",
        _key(),
        _part_of("course_id", "courses"),
        *_texts("name", "role"),
        sa.Column("person", sa.Text, index=True),
        sa.Column("added_at", sa.Double, nullable=False),
    )
    op.create_table(
        "staff_keys", _key("hash"), _part_of("staff_id", "staff"), sa.Column("expires", sa.Double)
    )
    op.create_table(
        "enrollments",
        _key(),
        _part_of("course_id", "courses", index=False),
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("name", "role", "signed_keys", "claim", "merged_ids"),
        sa.Column("person", sa.Text),
        sa.UniqueConstraint("course_id", "person", name="enrollments_once"),
        sa.Index("enrollments_by_course", "course_id", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "resume_codes",
        _key("hash"),
        _part_of("enrollment_id", "enrollments"),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("expires", sa.Double),
        *_texts("let_in_by"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "resume_requests",
        _key("hash"),
        _part_of("course_id", "courses"),
        *_texts("name"),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "assignments",
        _key(),
        _part_of("course_id", "courses"),
        sa.Column("position", sa.Integer, nullable=False),
        *_texts("title", "kind", "state", "origin", "pace", "showing", "question", "stage"),
        *(sa.Column(it, sa.Boolean, nullable=False) for it in ("paused", "solutions", "results")),
        sa.Column("since", sa.Double, nullable=False),
        *_texts("plan", "policy"),
        sqlite_with_rowid=False,
    )
    is_live = "kind = 'lecture' AND state = 'open'"
    _partial_index("one_live_lecture", "assignments", "course_id", is_live, unique=True)
    op.create_table("lti_contexts", _key(), _part_of("course_id", "courses"))


def _insert(connection: sa.Connection, name: str, row: dict[str, Any]) -> None:
    connection.execute(sa.table(name, *map(sa.column, row)).insert(), row)


def _split_classes(connection: sa.Connection, classes: sa.Table) -> None:
    linked = set(connection.scalars(sa.text("SELECT class_id FROM lti_links")))
    for row in connection.execute(sa.select(classes)).mappings().all():
        id, policy = row["id"], json.loads(row["assignment"])
        zone = policy.pop("zone", "UTC")
        has_zone = zone != "UTC" or policy.get("opens") or policy.get("due")
        course = {
            it: row[it]
            for it in ["id", "title", "code", "joining", "list_rule", "joined", "opened_at"]
        }
        course |= {"zone": zone if has_zone else "", "is_deleted": False}
        _insert(connection, "courses", course)

        assignment = {name: row[name] for name in ("id", "title", "plan", *PACING)}
        assignment |= {"course_id": id, "origin": id, "position": 0, "policy": json.dumps(policy)}
        kind = "homework" if policy.get("is_on") else "lecture"
        _insert(connection, "assignments", assignment | {"kind": kind, "state": "open"})

        holders = {"owner": ("Owner", "key_hash"), "assistant": ("Assistants", "assistant_hash")}
        for order, (role, (name, column)) in enumerate(holders.items()):
            if row[column]:
                member = {"id": f"{id}-{role}", "course_id": id, "name": name, "role": role}
                person = "" if id in linked else None
                _insert(connection, "staff", member | {"person": person, "added_at": order})
                _insert(connection, "staff_keys", {"hash": row[column], "staff_id": member["id"]})


def _split_members(connection: sa.Connection, lti_students: sa.Table) -> None:
    op.execute(
        "INSERT INTO enrollments "
        "(id, course_id, number, name, role, merged_ids, signed_keys, claim) "
        "SELECT id, class_id, number, name, role, merged_ids, '', '' FROM members"
    )
    account = "UPDATE enrollments SET person = :person, signed_keys = :keys WHERE id = :id"
    for row in connection.execute(sa.select(lti_students)).all():
        person = sha256(ascii((row.issuer, row.user_id)).encode()).hexdigest()[:24]
        values = {"person": person, "keys": " ".join(row.list_keys), "id": row.learner}
        connection.execute(sa.text(account), values)

    # Whoever came by a launch is signed in as if they had just come again.
    now, codes = time.time(), "INSERT INTO resume_codes (hash, enrollment_id, at, let_in_by)"
    op.execute(f"{codes} SELECT resume_hash, id, 0, '' FROM members WHERE resume_hash IS NOT NULL")
    op.execute(f"{codes} SELECT hash, learner, at, '' FROM extra_codes")
    connection.execute(
        sa.text(
            "UPDATE resume_codes SET expires = :then WHERE enrollment_id IN "
            "(SELECT id FROM enrollments WHERE role != 'student' "
            "OR (person IS NOT NULL AND course_id IN (SELECT class_id FROM lti_links)))"
        ),
        {"then": now + SIGN_IN_SECONDS},
    )

    op.rename_table("members", "old_members")
    op.create_table(
        "members",
        _key(),
        _part_of("assignment_id", "assignments"),
        _part_of("enrollment_id", "enrollments"),
        *(sa.Column(name, sa.Double) for name in ("extension", "worked_at", "launched_at")),
        sa.Column("kept_shares", sa.JSON(none_as_null=True)),
        *(
            sa.Column(name, sa.Integer, nullable=False, server_default="0")
            for name in ("revision", "score_version")
        ),
        sa.Column("worked_in_pause", sa.Boolean, nullable=False, server_default=sa.false()),
        *(
            sa.Column(name, sa.Text, nullable=False, server_default="")
            for name in ("summary", "summary_for")
        ),
        sa.UniqueConstraint("id", "assignment_id", name="members_once"),
        sqlite_with_rowid=False,
    )
    kept = "id, extension, kept_shares, revision, score_version, worked_in_pause"
    op.execute(
        f"INSERT INTO members ({kept}, assignment_id, enrollment_id, worked_at) "
        f"SELECT {kept}, class_id, id, coalesce("
        "(SELECT max(updated) FROM workspaces WHERE learner = old_members.id), "
        "(SELECT max(at) FROM ballots "
        "WHERE class_id = old_members.class_id AND learner = old_members.id)"
        ") FROM old_members"
    )
    launched = (
        "UPDATE members SET launched_at = :now WHERE id IN (SELECT learner FROM lti_students)"
    )
    connection.execute(sa.text(launched), {"now": now})
    op.drop_table("old_members")


def _rename_column(table: str, old: str, new: str) -> None:
    op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")


def _refer(table: str, parent: str, columns: str, to: str, on_delete: str = "CASCADE") -> None:
    with op.batch_alter_table(table) as batch:
        name = f"{table}_{parent}_fkey"
        batch.create_foreign_key(name, parent, columns.split(), to.split(), ondelete=on_delete)


def _rename_keys() -> None:
    for index, table in (
        ("workspaces_by_class", "workspaces"),
        ("events_by_class", "events"),
        ("ix_lti_links_class_id", "lti_links"),
        ("ix_lti_students_learner", "lti_students"),
    ):
        op.drop_index(index, table)
    with op.batch_alter_table("lti_students") as batch:
        batch.drop_column("issuer")
        batch.drop_column("list_keys")
    with op.batch_alter_table("lti_links") as batch:
        batch.drop_column("class_key")
    op.add_column("revoked", sa.Column("course_id", sa.Text, nullable=False, server_default=""))
    op.add_column("events", sa.Column("idea", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "grade_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        *_texts("class_id", "learner", "staff_name", "what", "page", "before", "after"),
        sa.Column("at", sa.Double, nullable=False),
    )

    for table in (*WORK_TABLES, "lti_students", "grade_changes"):
        _rename_column(table, "class_id", "assignment_id")
        _refer(table, "members", "learner assignment_id", "id assignment_id")
    for table in ("workspaces", "events"):
        op.create_index(f"{table}_by_assignment", table, ["assignment_id", "learner"])
    for table in (*WORK_TABLES[2:], "lti_students", "grade_changes"):
        op.create_index(f"{table}_by_member", table, ["learner", "assignment_id"])
    for table in ("votes", "surveys", "lti_links"):
        _rename_column(table, "class_id", "assignment_id")
        _refer(table, "assignments", "assignment_id", "id")
    op.create_index("ix_lti_links_assignment_id", "lti_links", ["assignment_id"])

    op.rename_table("places", "roster_entries")
    op.rename_table("place_keys", "roster_keys")
    _rename_column("roster_entries", "learner", "holder")
    _rename_column("roster_keys", "place", "entry")
    _rename_column("roster_keys", "class_id", "course_id")
    for table in ("class_lists", "uploads", "roster_entries"):
        _rename_column(table, "class_id", "course_id")
        _refer(table, "courses", "course_id", "id")
    _refer("roster_entries", "enrollments", "holder", "id", "SET NULL")
    _refer("roster_keys", "roster_entries", "course_id entry", "course_id id")
    op.create_index("roster_keys_by_entry", "roster_keys", ["course_id", "entry"])


def _idea(page: str, question: str, problem: str) -> str:
    if question in IDEAS.get(page, ()):
        return IDEAS[page][question]
    if not problem.startswith("mixture:") or question not in ("class", "t", "posterior"):
        return ""
    a, b, r = (Fraction(pair[2:]) for pair in problem.removeprefix("mixture:").split(";"))
    if min(a, b) <= r <= max(a, b) and a != b:
        return {"t": "positive-share", "posterior": "positive-result" if r else ""}.get(
            question, ""
        )
    return "" if question == "posterior" else "blind-test" if a == b == r else "impossible-count"


def _add_ideas(connection: sa.Connection) -> None:
    answers = sa.text(
        "SELECT id, activity, question, problem FROM events "
        "WHERE assignment_id IS NOT NULL AND verdict IN ('correct', 'wrong')"
    )
    ideas = ({"id": id, "idea": _idea(*asked)} for id, *asked in connection.execute(answers))
    if rows := [row for row in ideas if row["idea"]]:
        connection.execute(sa.text("UPDATE events SET idea = :idea WHERE id = :id"), rows)
    has_mistakes = "mistakes != '' AND NOT other_problem"
    columns = "assignment_id mistakes idea learner at"
    _partial_index("events_with_mistakes", "events", columns, has_mistakes)
    is_first = """idea != '' AND "first" AND NOT after_reveal AND NOT other_problem"""
    _partial_index("first_tries", "events", "assignment_id idea learner verdict at", is_first)

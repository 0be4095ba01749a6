"""Record the work that was waiting for its page to open, and add some columns.

The tables here describe what schema 0007 stored. They must not follow later changes to the code.
"""

import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_KEY = ("learner", "activity")
_TOTALS = ("credited", "revealed", "hints", "attempts", "wrong", "tasks_done")


def upgrade() -> None:
    op.add_column("uploads", sa.Column("file", sa.LargeBinary))
    op.add_column("members", sa.Column("merged_ids", sa.Text, nullable=False, server_default=""))
    op.add_column(
        "members",
        sa.Column("worked_in_pause", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.add_column("classes", sa.Column("opened_at", sa.Double))
    op.execute(sa.text("UPDATE classes SET opened_at = :now").bindparams(now=time.time()))
    _extend_lti_tables()
    _record_waiting_work(op.get_bind())
    op.drop_index("workspaces_deferred", "workspaces")
    with op.batch_alter_table("workspaces") as table:
        table.drop_column("deferred")


def _extend_lti_tables() -> None:
    op.add_column(
        "lti_links", sa.Column("can_read", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("lti_students", sa.Column("posted", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE lti_students SET posted = sent")
    op.create_table(
        "lti_staff",
        sa.Column("class_id", sa.Text, primary_key=True),
        sa.Column("account", sa.Text, primary_key=True, index=True),
        sa.Column("name", sa.Text, nullable=False),
    )


def _record_waiting_work(connection: sa.Connection) -> None:
    metadata = sa.MetaData()
    workspaces, events, members, classes, queue = (
        sa.Table(name, metadata, autoload_with=connection)
        for name in ("workspaces", "events", "members", "classes", "lti_students")
    )
    waiting = workspaces.c.deferred.is_not(None)
    columns = (workspaces.c[name] for name in (*_KEY, *_TOTALS, "class_id", "deferred"))
    for row in connection.execute(sa.select(*columns).where(waiting)).all():
        key = {"learner": row.learner, "activity": row.activity}
        totals = _record(connection, events, row)
        connection.execute(workspaces.update().filter_by(**key).values(totals))

    learners = sa.select(workspaces.c.learner).where(waiting)
    paused = sa.select(classes.c.id).where(classes.c.paused)
    connection.execute(
        members.update()
        .where(members.c.id.in_(learners))
        .values(
            revision=members.c.revision + 1,
            score_version=members.c.score_version + 1,
            worked_in_pause=members.c.class_id.in_(paused),
        )
    )
    connection.execute(
        queue.update()
        .where(queue.c.learner.in_(learners))
        .values(status="waiting", version=queue.c.version + 1, send_at=time.time())
    )


def _record(connection: sa.Connection, events: sa.Table, row: sa.Row[Any]) -> dict[str, Any]:
    """Add a workspace's waiting events with the times when they arrived, and give its totals."""
    totals, waiting = {name: getattr(row, name) for name in _TOTALS}, row.deferred
    for event in waiting["events"]:
        key = {"learner": row.learner, "activity": row.activity}
        key |= {"problem": event["problem_id"], "question": event["question"]}
        earlier = connection.scalars(sa.select(events.c.answer).filter_by(**key)).all()
        verdict = event["verdict"]
        if event["answer"] in earlier or (verdict == "done" and not row.class_id):
            continue
        kept = {name: event[name] for name in ("answer", "verdict", "typed", "other_problem", "at")}
        kept |= {"class_id": row.class_id, "mistakes": " ".join(event["mistake_ids"])}
        placement = {"first": not earlier, "after_reveal": totals["revealed"]}
        connection.execute(events.insert(), key | kept | placement)
        totals["hints"] += verdict == "hint"
        totals["revealed"] |= verdict == "reveal" and not row.credited
        if verdict in ("correct", "wrong") and not event["other_problem"]:
            totals["attempts"] += 1
            totals["wrong"] += verdict == "wrong"
    done = " ".join(sorted({*row.tasks_done.split(), *waiting["tasks_done"]}))
    return totals | {"tasks_done": done, "credited": row.credited or waiting["credited"]}

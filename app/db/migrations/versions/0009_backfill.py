"""Give the rows that release 1.0.0 wrote everything that later rows have.

The tables here describe what schema 0008 stored. They must not follow later changes to the code.
"""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module
from typing import Any

import sqlalchemy as sa
from alembic import op

from app.db.migrations import convert_rows

revision = "0009"
down_revision = "0008"

_IDS = import_module("app.db.migrations.versions.0003_stable_ids")
# The tasks of each page that a class of release 1.0.0 could have, apart from its set problems.
TASK_IDS = {**_IDS.TASK_IDS, "guide": "guess move", "guide/unseen": _IDS.SET_PROBLEM_TASK_IDS}
# A right answer to some of these earned a tick. Each is now a vote that closes with its result.
PREDICTIONS = {
    "labs/shift": "survivor flipped two-faults",
    "labs/response": "yeses more-or-fewer blur fair-yeses",
    "labs/case-control": "survivor slides refits rarer",
    "labs/decisions": "immune copies direction breaks",
    "labs/learners": "moves bent margin flexible training",
    "labs/samples": "negative widens cure halves",
    "labs/states": "beyond room corner guessing corrects",
}
# The goal that now has the tick which a prediction earned.
GOALS = {"labs/response": {"yeses": "asked"}, "labs/states": {"corner": "cornered"}}
EMPTY_JOURNAL: dict[str, object] = {"refusals": [], "uncommitted": "", "link": None}
NO_ASSIGNMENT: dict[str, object] = {"points": {}, "rubrics": {}}

workspaces = sa.table(
    "workspaces",
    *map(sa.column, ("learner", "activity", "class_id", "tasks_done")),
    sa.column("credited", sa.Boolean),
    *(sa.column(name, sa.JSON) for name in ("state", "journal")),
)
events = sa.table(
    "events",
    *map(sa.column, ("id", "learner", "activity", "class_id", "problem", "question", "answer")),
    *map(sa.column, ("verdict", "typed", "mistakes", "at")),
    *(sa.column(name, sa.Boolean) for name in ("other_problem", "first", "after_reveal")),
)


def upgrade() -> None:
    connection = op.get_bind()
    with op.batch_alter_table("workspaces") as table:
        table.drop_column("version")
    homework = sa.text("UPDATE classes SET assignment = :none WHERE assignment = ''")
    op.execute(homework.bindparams(none=json.dumps(NO_ASSIGNMENT)))
    convert_rows(workspaces, ("learner", "activity"), partial(_workspace, connection))
    _put_first(connection, list(_missing_finishes(connection)))


def _workspace(connection: sa.Connection, row: sa.Row[Any]) -> dict[str, object]:
    state = _with_ticks(row.activity, row.state)
    for name in set(PREDICTIONS.get(row.activity, "").split()) & set(state.get("met", "").split()):
        state[f"{name}-in-time"] = state.get(f"{name}-in-time") or state.get(name) or "none"
    if row.activity == "guide/2" and {"predict", "reverse"} <= set(row.tasks_done.split()):
        state |= _lost_prediction(connection, row)
    steps = row.journal["history"]
    history = [step | {"text": _with_ticks(row.activity, step["text"])} for step in steps]
    return {"state": state, "journal": EMPTY_JOURNAL | row.journal | {"history": history}}


def _with_ticks(activity: str, state: Mapping[str, str]) -> dict[str, str]:
    met = set(state.get("met", "").split())
    goals = {goal for prediction, goal in GOALS.get(activity, {}).items() if prediction in met}
    return {**state, "met": " ".join(sorted(met | goals))} if goals else dict(state)


def _lost_prediction(connection: sa.Connection, row: sa.Row[Any]) -> dict[str, str]:
    """“Restore this step” emptied the field, and left the prediction only on the record."""
    if (row.state.get("prediction-in-time") or row.state.get("prediction") or "none") != "none":
        return {}
    key = {"learner": row.learner, "activity": row.activity, "question": "prediction"}
    vote = connection.scalar(sa.select(events.c.answer).filter_by(**key).order_by(events.c.id))
    return {"prediction-in-time": vote} if vote else {}


def _missing_finishes(connection: sa.Connection) -> Iterator[dict[str, object]]:
    """An event for each finished task that has none. Its time is 0, so that it is never late."""
    finishes = sa.select(events.c.learner, events.c.activity, events.c.answer)
    known = set(map(tuple, connection.execute(finishes.filter_by(verdict="done"))))
    work = sa.select(*workspaces.c["learner", "activity", "class_id", "tasks_done", "credited"])
    for row in connection.execute(work.where(workspaces.c.class_id.is_not(None))):
        is_problem = row.activity.startswith("problems/")
        tasks = _IDS.SET_PROBLEM_TASK_IDS if is_problem else TASK_IDS.get(row.activity, "")
        for task in tasks.split():
            is_done = row.credited or task in row.tasks_done.split()
            if is_done and (row.learner, row.activity, task) not in known:
                yield {
                    **{name: getattr(row, name) for name in ("learner", "activity", "class_id")},
                    **dict.fromkeys(("question", "verdict"), "done"),
                    **dict.fromkeys(("problem", "typed", "mistakes"), ""),
                    **dict.fromkeys(("other_problem", "first", "after_reveal"), False),
                    "answer": task,
                    "at": 0,
                }


def _put_first(connection: sa.Connection, rows: list[dict[str, object]]) -> None:
    """Help counts against a task that is finished later on the record, and these lose nothing."""
    if not rows:
        return
    # The ids pass through negative numbers, so that no two are ever equal.
    connection.execute(events.update().values(id=-events.c.id))
    connection.execute(events.update().values(id=len(rows) - events.c.id))
    connection.execute(events.insert(), [row | {"id": id} for id, row in enumerate(rows, 1)])
    if connection.dialect.name == "postgresql":
        op.execute("SELECT setval(pg_get_serial_sequence('events', 'id'), max(id)) FROM events")

"""Turn a workspace into its row, and back."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from app.engine.activity import AnyActivity
from app.engine.edit import Edit, Refusal
from app.engine.record import Record
from app.engine.state import State
from app.engine.workspace import OpenedLink, Workspace


class StoredWorkspace(NamedTuple):
    """The columns from which a workspace is loaded."""

    state: Mapping[str, str]
    last_valid: Mapping[str, str]
    revision: int
    credited: bool
    revealed: bool
    hints: int
    attempts: int
    wrong: int
    tasks_done: str
    journal: Mapping[str, Any]
    updated: float


def workspace_from(row: StoredWorkspace, activity: AnyActivity) -> Workspace:
    # A field that was declared after the row was written gets its opening text.
    state = activity.opening.updated(State(row.state, row.last_valid))
    tasks_done = frozenset(row.tasks_done.split())
    link = row.journal["link"]
    return Workspace(
        activity,
        activity.snapshot(state),
        row.revision,
        Record(row.credited, row.revealed, row.hints, row.attempts, row.wrong, tasks_done),
        history=row.journal["history"],
        tabs=row.journal["tabs"],
        writers=row.journal["writers"],
        refusals=[Refusal(*refusal) for refusal in row.journal["refusals"]],
        uncommitted=row.journal["uncommitted"],
        link=OpenedLink(link[0], Edit(*link[1])) if link else None,
        updated=row.updated,
    )


def row_from(workspace: Workspace) -> dict[str, object]:
    return vars(workspace.record) | {
        "tasks_done": " ".join(sorted(workspace.record.tasks_done)),
        "revision": workspace.revision,
        "state": workspace.snapshot.state.text,
        "last_valid": workspace.snapshot.state.last_valid,
        "journal": {
            "history": workspace.history,
            "tabs": workspace.tabs,
            "writers": workspace.writers,
            "refusals": workspace.refusals,
            "uncommitted": workspace.uncommitted,
            "link": workspace.link,
        },
    }

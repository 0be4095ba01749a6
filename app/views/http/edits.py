"""Read the edits in a request, as the outbox sends them or as a plain form does."""

import re
from hashlib import sha256
from typing import Any

from flask import abort, request

from app.engine.edit import Edit
from app.engine.snapshot import Snapshot
from app.store.workspaces import Learner
from app.views.http.errors import NO_COOKIE, SOMEONE_ELSE
from app.views.http.identity import is_posted_for

MAX_EDITS = 100
_NUMBERED = re.compile(r"(edit|typing)\.([0-9]{1,9})\.([0-9]{1,9})\.(.+)")


def require_owner(learner: Learner) -> None:
    if not any(map(is_posted_for, (learner.id, *learner.merged_ids))):
        abort(NO_COOKIE, SOMEONE_ELSE)


def are_posted() -> bool:
    """False for a request that only asks for the sheet as it is."""
    keys = ("edit", "typing.", "preview", "revision")
    return any(key.startswith(keys) for key in request.form)


def from_outbox() -> list[Edit]:
    """Each edit comes as `edit.<sequence>.<revision seen>.<name>=<value>`.

    One that the student has not committed starts with `typing` in place of `edit`.
    """
    tab = request.form["tab"]
    if not re.fullmatch(r"[a-z0-9]{1,32}", tab):
        abort(400, "The tab's name is malformed.")
    edits = []
    for key, value in request.form.items():
        if numbered := _NUMBERED.fullmatch(key):
            kind, sequence, seen, name = numbered.groups()
            edits.append(Edit(tab, int(sequence), int(seen), name, value, kind == "edit"))
        elif key.startswith(("edit.", "typing.")):
            abort(400, "An edit is malformed.")
    if len(edits) > MAX_EDITS:
        abort(400, f"At most {MAX_EDITS} edits can be sent at once.")
    return sorted(edits)


def from_plain_form(stored: Snapshot[Any]) -> list[Edit]:
    """The fields that differ from the stored ones, and then the button that was pressed."""
    seen = request.form.get("revision", type=int)
    if seen is None:
        abort(400, "The form does not say which revision it showed.")
    posted = ((name, text.replace("\r\n", "\n")) for name, text in request.form.items())
    changes = [
        (name, text)
        for name, text in posted
        if stored.activity.editable_field(name) and text != stored.state.text[name]
    ]
    if pressed := request.form.get("edit"):
        name, _, value = pressed.partition("=")
        changes.append((name, value))
    # The tab is named after the form's content, so a form that is sent twice is applied once.
    tab = sha256(repr(sorted(request.form.items())).encode()).hexdigest()[:12]
    return [Edit(tab, number, seen, *change) for number, change in enumerate(changes, 1)]

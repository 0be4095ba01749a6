"""Read the edits in a request, as the outbox or a plain form sends them, and the chosen layout."""

import re
from collections.abc import Iterable
from hashlib import sha256

from flask import abort, current_app, request

from app.engine.activity import AnyActivity
from app.engine.beat import IN_BEATS, LAYOUT, WHOLE
from app.engine.edit import Edit
from app.engine.workspace import Workspace
from app.i18n import _
from app.parsing.keywords import stored_names
from app.web.activity.queries import Learner
from app.web.cookies import set_cookie
from app.web.errors import NO_COOKIE, SOMEONE_ELSE
from app.web.identity import is_posted_for

MAX_EDITS = 100
_NUMBERED = re.compile(r"(edit|typing)\.([0-9]{1,9})\.([0-9]{1,9})\.(.+)")


def require_owner(learner: Learner) -> None:
    if not any(map(is_posted_for, (learner.id, *learner.merged_ids))):
        abort(NO_COOKIE, SOMEONE_ELSE)


def are_posted() -> bool:
    """False for a request that only asks for the sheet as it is."""
    keys = ("edit", "typing.", "preview", "revision")
    return any(key.startswith(keys) for key in request.form)


def _as_stored(activity: AnyActivity, name: str, text: str) -> str:
    """A keyword is stored in English, whatever its button said."""
    return stored_names().get(text, text) if name in activity.typed_answers else text


def from_outbox(activity: AnyActivity) -> list[Edit]:
    """Each edit comes as `edit.<sequence>.<revision seen>.<name>=<value>`.

    One that the student has not committed starts with `typing` in place of `edit`.
    """
    tab = request.form["tab"]
    if not re.fullmatch(r"[a-z0-9]{1,32}", tab):
        abort(400, _("The tab's name is malformed."))
    edits = []
    for key, value in request.form.items():
        if numbered := _NUMBERED.fullmatch(key):
            kind, sequence, seen, name = numbered.groups()
            text = _as_stored(activity, name, value) if kind == "edit" else value
            edits.append(Edit(tab, int(sequence), int(seen), name, text, kind == "edit"))
        elif key.startswith(("edit.", "typing.")):
            abort(400, _("An edit is malformed."))
    if len(edits) > MAX_EDITS:
        abort(400, _("At most %(limit)s edits can be sent at once.", limit=MAX_EDITS))
    return sorted(edits)


def from_plain_form(stored: Workspace) -> list[Edit]:
    """The fields that differ from the stored ones, and then the button that was pressed."""
    seen = request.form.get("revision", type=int)
    if seen is None:
        abort(400, _("The form does not say which revision it showed."))
    posted = ((name, text.replace("\r\n", "\n")) for name, text in request.form.items())
    changes = [
        (name, new)
        for name, text in posted
        if stored.activity.editable_field(name)
        and stored.snapshot.state.text[name]
        not in (text, new := _as_stored(stored.activity, name, text))
    ]
    if pressed := request.form.get("edit"):
        name, _sign, value = pressed.partition("=")
        changes.append((name, _as_stored(stored.activity, name, value)))
    # The tab is named after the form's content, so a form that is sent twice is applied once.
    tab = sha256(repr(sorted(request.form.items())).encode()).hexdigest()[:12]
    return [Edit(tab, number, seen, *change) for number, change in enumerate(changes, 1)]


# It has a cookie of its own, so that a late reply cannot overwrite the secrets in the main one.
LAYOUT_COOKIE = "layout"


def last_layout() -> str:
    if LAYOUT_COOKIE not in request.environ.get("HTTP_COOKIE", ""):  # quicker than parsing it
        return IN_BEATS
    return WHOLE if request.cookies.get(LAYOUT_COOKIE) == WHOLE else IN_BEATS


def remember_layout(edits: Iterable[Edit]) -> None:
    chosen = [edit.value for edit in edits if edit.name == LAYOUT.name]
    if chosen and chosen[-1] in (WHOLE, IN_BEATS):
        lifetime = current_app.permanent_session_lifetime
        set_cookie(LAYOUT_COOKIE, chosen[-1], int(lifetime.total_seconds()))

"""Create a class, or open one with its instructor link."""

from hmac import compare_digest

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.classes.classroom import Classroom
from app.classes.codes import digest
from app.classes.names import MAX_TITLE, read_name
from app.engine.activity import Refused
from app.store import classes
from app.views.http import rate_limits as guesses
from app.views.http.identity import db, instructor_keys, remember, settings

blueprint = Blueprint("teach", __name__, url_prefix="/teach")
MAX_CLASSES = 30  # their keys must fit in one cookie


@blueprint.get("")
def show() -> ResponseReturnValue:
    return _form({})


@blueprint.post("")
def create() -> ResponseReturnValue:
    field = "password"
    try:
        _check_password()
        field = "title"
        title = read_name(request.form.get("title", ""), "title", MAX_TITLE)
        _require_space()
    except Refused as refusal:
        return _form({field: str(refusal)}), guesses.status_for(refusal)
    flash("Save the instructor link, under “Export and link”. It is your way back to this class.")
    return _hold(*classes.create(db(), title))


@blueprint.route("/open", methods=["GET", "POST"])
def unlock() -> ResponseReturnValue:
    """The link's key follows a #, so it is in no log and no referrer. The page posts it."""
    if request.method != "POST":
        return render_template("teach/open.html", errors={})
    key = request.form.get("key", "").rpartition("#")[2].strip().strip("<>.")
    try:
        if not (found := classes.owned(db(), [key])):
            raise Refused("That link opens no class. It may be cut short, or have been replaced.")
        if found[0].id not in instructor_keys():
            _require_space()
    except Refused as refusal:
        return render_template("teach/open.html", errors={"key": str(refusal)}), 400
    return _hold(found[0], key)


def _mine() -> list[Classroom]:
    return classes.owned(db(), instructor_keys().values())


def _form(errors: dict[str, str]) -> str:
    return render_template(
        "teach/start.html",
        errors=errors,
        title=request.form.get("title", ""),
        mine=_mine(),
        needs_password=bool(settings().password),
    )


def _check_password() -> None:
    if not settings().password:
        return
    allowances = guesses.at_password()
    guesses.require_allowance(allowances)
    if not compare_digest(digest(request.form.get("password", "")), digest(settings().password)):
        raise guesses.wrong(allowances, "That is not this server's password.")


def _require_space() -> None:
    if len(_mine()) >= MAX_CLASSES:
        raise Refused(f"One browser can hold {MAX_CLASSES} classes. Delete one first.")


def _hold(room: Classroom, key: str) -> ResponseReturnValue:
    keys = instructor_keys()
    remember("keys", {mine.id: keys[mine.id] for mine in _mine()} | {room.id: key})
    return redirect(url_for(".class.dashboard.show", class_id=room.id), 303)

"""Join a class by its code, or come back to it by a resume code."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.classes.codes import RESUME_LENGTH, grouped, new_code, read_code
from app.classes.names import MAX_NAME, read_name
from app.engine.activity import Refused
from app.store import classes, members
from app.views.http import rate_limits as guesses
from app.views.http.identity import db, remember, seat, visitor

blueprint = Blueprint("join", __name__)


@blueprint.get("/join")
def show() -> ResponseReturnValue:
    return _form({})


@blueprint.post("/join")
def enter() -> ResponseReturnValue:
    field = "resume" if "resume" in request.form else "code"
    try:
        code = read_code(request.form.get(field, ""))
        allowances = guesses.at_codes()
        guesses.require_allowance(allowances)
        if len(code) == RESUME_LENGTH:
            if not members.resume(db(), code):
                raise guesses.wrong(allowances, "No student has that resume code.")
            remember("resume", code)
            return redirect(url_for("classroom.home", page=request.args.get("page")), 303)
        if field == "resume":
            raise Refused("That is as short as a class's join code. A resume code is your own.")
        if not (room := classes.with_code(db(), code)):
            raise guesses.wrong(allowances, "No class has that code. Look at it again.")
        field = "name"
        name = read_name(request.form.get("name", ""))
        field = "code"
        # Scanning the QR code again must not make a second student of the same person.
        if not (held := seat()) or (held.room.id, held.member.name) != (room.id, name):
            resume = session.get("spare") or new_code(RESUME_LENGTH)
            members.join(db(), room, name, resume)
            session.pop("spare", None)
            remember("resume", resume)
            flash(f"You have joined. To go on from another device, note {grouped(resume)}.")
    except Refused as refusal:
        return _form({field: str(refusal)}), guesses.status_for(refusal)
    return redirect(url_for("classroom.home"), 303)


def _form(errors: dict[str, str]) -> str:
    visitor()
    # The resume code is drawn with the form, so that a double click joins once.
    session.setdefault("spare", new_code(RESUME_LENGTH))
    typed = {"code": request.args.get("code", ""), "name": "", "resume": "", **request.form}
    return render_template(
        "class/join.html", typed=typed, errors=errors, seat=seat(), max_name=MAX_NAME
    )

"""Before the class: teaching notes, the worksheet and its key, added problems and labs."""

from collections.abc import Callable
from fractions import Fraction

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes import plan as syllabus
from app.classes.notes import NOTES
from app.classes.plan import Extras
from app.core.mixture import Channel, Problem
from app.engine.activity import Refused
from app.parsing.answers import read_probability
from app.parsing.numerals import Unreadable
from app.store import classes
from app.views.http.identity import db
from app.views.teach.owner import room, teach_url
from app.workshop.board import GIVENS

blueprint = Blueprint("prepare", __name__)


@blueprint.get("/prepare")
def show() -> ResponseReturnValue:
    return _page({})


def _page(errors: dict[str, str]) -> str:
    typed = {name: request.form.get(name, "") for name in GIVENS}
    return render_template("teach/prepare.html", notes=NOTES, typed=typed, errors=errors)


def _change(how: Callable[[Extras], Extras]) -> ResponseReturnValue:
    try:
        classes.change(db(), room(), lambda it: it.with_extras(how(it.extras)))
    except Refused as refusal:
        return _page({"extras": str(refusal)}), 400
    return redirect(teach_url("prepare.show"), 303)


@blueprint.post("/problems")
def add_problem() -> ResponseReturnValue:
    if "generated" in request.form:
        return _change(lambda extras: syllabus.with_problem(extras, None))
    givens: list[Fraction] = []
    errors = {}
    for name in GIVENS:
        try:
            givens.append(read_probability(request.form.get(name, ""), name))
        except Unreadable as cause:
            errors[name] = str(cause)
    if errors:
        return _page(errors), 400
    a, b, r = givens
    return _change(lambda extras: syllabus.with_problem(extras, Problem(Channel(a, b), r)))


@blueprint.post("/labs")
def assign_lab() -> ResponseReturnValue:
    return _change(lambda extras: syllabus.with_lab(extras, request.form.get("lab", "")))


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    withdrawn = "withdraw" in request.form
    id = request.form.get("withdraw" if withdrawn else "restore", "")
    return _change(lambda extras: syllabus.with_withdrawn(extras, id, withdrawn))


@blueprint.get("/<any(worksheet, key):sheet>")
def paper(sheet: str) -> ResponseReturnValue:
    pages = map(room().activity, syllabus.same_for_all(room().extras))
    papers = {page.id: page for page in pages if page.opening}
    return render_template("teach/paper.html", papers=papers, key=sheet == "key")

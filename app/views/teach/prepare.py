"""Before the class: teaching notes, the worksheet and its key, and assigned problems and labs."""

import secrets
from collections.abc import Callable
from fractions import Fraction

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.classes import plan
from app.classes.codes import fingerprint
from app.classes.plan import AssignedPages
from app.core.mixture import Channel, Problem
from app.engine.errors import Refused
from app.parsing.answers import read_probability
from app.views.http.forms import PageForm, shows_refusal
from app.views.render.teach.paper import PaperView
from app.views.render.teach.prepare import PrepareView
from app.views.teach.access import current_class, teach_url
from app.views.teach.controls import change_class

blueprint = Blueprint("prepare", __name__)


def _probability(field: StringField) -> Fraction:
    return read_probability(field.data or "", field.name)


@shows_refusal
def _is_probability(_form: PageForm, field: StringField) -> None:
    _probability(field)


class ProblemForm(PageForm):
    a = StringField("a = P(+|S)", [_is_probability])
    b = StringField("b = P(+|N)", [_is_probability])
    r = StringField("r, the observed share of +", [_is_probability])

    def problem(self) -> Problem:
        return Problem(Channel(_probability(self.a), _probability(self.b)), _probability(self.r))


@blueprint.get("/prepare")
def show() -> ResponseReturnValue:
    return _page(ProblemForm())


def _page(form: ProblemForm, plan_error: str = "") -> str:
    view = PrepareView(current_class(), plan_error)
    return render_template("teach/prepare.html", view=view, form=form, form_id=secrets.token_hex(8))


def _change_plan(change: Callable[[AssignedPages], AssignedPages]) -> ResponseReturnValue:
    try:
        change_class(lambda stored: stored.with_assigned(change(stored.assigned)))
    except Refused as refusal:
        return _page(ProblemForm(request.form), str(refusal)), 400
    return redirect(teach_url("prepare.show"), 303)


@blueprint.post("/problems")
def add_problem() -> ResponseReturnValue:
    form, is_generated = ProblemForm(request.form), "generated" in request.form
    if not is_generated and not form.validate():
        return _page(form), form.error_status
    problem = None if is_generated else form.problem()
    form_id = fingerprint(request.form["form_id"]) if "form_id" in request.form else ""
    return _change_plan(lambda assigned: plan.with_problem(assigned, problem, form_id))


@blueprint.post("/labs")
def assign_lab() -> ResponseReturnValue:
    return _change_plan(lambda assigned: plan.with_lab(assigned, request.form.get("lab", "")))


@blueprint.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    withdrawn = "withdraw" in request.form
    id = request.form.get("withdraw" if withdrawn else "restore", "")
    return _change_plan(lambda assigned: plan.with_withdrawn(assigned, id, withdrawn))


@blueprint.get("/<any(worksheet, key):paper>")
def printable(paper: str) -> ResponseReturnValue:
    view = PaperView(current_class(), is_key=paper == "key")
    return render_template("teach/paper.html", paper=view)

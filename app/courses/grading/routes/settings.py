"""Set a class's plan as homework: its times, its points and its rules."""

import time
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.grading.queries import policies
from app.courses.grading.settings import LATE_RULES, changed_policy, policy_entries
from app.courses.grading.views.homework import SettingsView
from app.courses.routes.access import current_assignment, teach_url
from app.engine.entries import Invalid
from app.web.context import db
from app.web.entries import FormEntries
from app.web.forms import submission

blueprint = Blueprint("settings", __name__, url_prefix="/homework")


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    assignment = current_assignment()
    stored = policy_entries(assignment.policy, assignment.plan)
    if request.method != "POST":
        return _page(FormEntries.opening(stored))
    sent = submission()
    sent = sent._replace(typed={**sent.typed, "is_on": "yes"})
    try:
        saved = policies.change(
            db(), assignment.id, lambda it: changed_policy(sent, assignment.plan, it)
        )
    except Invalid as fault:
        return _page(FormEntries.refused(sent, stored, fault)), 400
    if saved.is_on:
        flash("The homework is saved. Every score follows these settings.")
    else:
        flash("Your changes are saved, but this class is no longer used as homework.")
    return redirect(teach_url("homework.settings.show"), 303)


def _page(form: FormEntries) -> str:
    view = SettingsView(current_assignment(), time.time())
    return render_template(
        "courses/grading/settings.html", view=view, form=form, late_rules=LATE_RULES
    )


@blueprint.post("/off")
def switch_off() -> ResponseReturnValue:
    policies.change(db(), current_assignment().id, lambda it: replace(it, is_on=False))
    flash("This class is no longer homework. Its settings, marks and work are kept.")
    return redirect(teach_url("homework.settings.show"), 303)

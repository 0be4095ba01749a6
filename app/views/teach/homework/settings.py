"""Set a class's plan as homework: its times, its points and its rules."""

import time
from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.homework.settings import assignment_entries, read_assignment
from app.store import assignments
from app.views.http.context import db
from app.views.render.entries import FormEntries
from app.views.render.teach.homework import SettingsView
from app.views.teach.access import current_class, teach_url
from app.workshop.authored.reading import Invalid

blueprint = Blueprint("settings", __name__, url_prefix="/homework")


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    classroom, typed = current_class(), request.form.to_dict()
    if request.method != "POST":
        return _page({}, {})
    try:
        assignments.change(
            db(), classroom.id, lambda it: read_assignment(typed, classroom.plan, it)
        )
    except Invalid as invalid:
        return _page(typed, invalid.errors), 400
    flash("The homework is saved. Every score follows these settings.")
    return redirect(teach_url("homework.settings.show"), 303)


def _page(typed: Mapping[str, str], errors: Mapping[str, str]) -> str:
    classroom = current_class()
    form = FormEntries(
        {**assignment_entries(classroom.assignment, classroom.plan), **typed}, errors
    )
    view = SettingsView(classroom, time.time())
    return render_template("teach/homework/settings.html", view=view, form=form)


@blueprint.post("/off")
def switch_off() -> ResponseReturnValue:
    assignments.change(db(), current_class().id, lambda it: replace(it, is_on=False))
    flash("This class is no longer homework. Its settings, marks and work are kept.")
    return redirect(teach_url("homework.settings.show"), 303)

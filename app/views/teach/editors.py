"""Write a scenario or a question, beside a live preview."""

import secrets

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.plans.pages import Content, Page
from app.engine.errors import Refused
from app.store import plans
from app.views.http.context import db, is_htmx
from app.views.render.teach.editors import EDITORS, EditorView
from app.views.teach.access import current_class, teach_url
from app.views.teach.prepare import change_plan, posted_form_id

blueprint = Blueprint("editors", __name__)
KIND = "/<any(scenario, question):kind>s"


@blueprint.route(f"{KIND}/new", methods=["GET", "POST"])
def new(kind: str) -> ResponseReturnValue:
    entries = EDITORS[kind].starting_entries(request.args.get("from", ""))
    return _serve(EDITORS[kind](request.form or entries), None)


@blueprint.route(f"{KIND}/<int:number>", methods=["GET", "POST"])
def edit(kind: str, number: int) -> ResponseReturnValue:
    classroom = current_class()
    page = classroom.plan.by_id.get(f"{kind}s/{number}")
    if not page or not page.content:
        abort(404, f"The class has no such {kind}.")
    return _serve(EDITORS[kind](request.form or page.content.entries), page)


def _serve(view: EditorView, page: Page | None) -> ResponseReturnValue:
    """The preview posts the form as it is typed. Only the form's own buttons save it."""
    if is_htmx():
        return render_template("teach/editors/_reply.html", view=view)
    is_saving, refusal = request.method == "POST", ""
    if is_saving and view.content:
        try:
            return _save(view.content, None if "as_new" in request.form else page)
        except Refused as cause:
            refusal = str(cause)
    html = render_template(
        view.template,
        view=view,
        page=page,
        has_work=bool(page and plans.has_work(db(), current_class(), page.id)),
        was_refused=is_saving,
        refusal=refusal,
        form_id=request.form.get("form_id") or secrets.token_hex(8),
    )
    return html, 400 if is_saving else 200


def _save(content: Content, page: Page | None) -> ResponseReturnValue:
    if page:
        id = page.id
        plan = change_plan(lambda plan: plan.with_content(id, content))
    else:
        plan = change_plan(lambda plan: plan.with_own(content, posted_form_id()))
        id = max(
            (it.id for it in plan.pages_ever if it.content == content), key=lambda id: (len(id), id)
        )
    flash(f"{plan.names_ever[id]} is saved.")
    return redirect(teach_url("prepare.show", focus=f"row-{id}"), 303)

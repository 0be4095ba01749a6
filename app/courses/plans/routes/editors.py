"""Write a scenario or a question, beside a live preview."""

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.plans import queries as plans
from app.courses.plans.kinds.question.choices import (
    UnclearChoices,
    ids_after_rewording,
    ids_before_answers,
)
from app.courses.plans.kinds.question.views import QuestionEditor
from app.courses.plans.kinds.scenario.views import ScenarioEditor
from app.courses.plans.page import LETTERS, Content, Page
from app.courses.plans.plan import Plan
from app.courses.plans.routes.prepare import change_plan
from app.courses.routes.access import current_assignment, new_form_id, posted_form_id, teach_url
from app.engine.edit import Refused
from app.engine.entries import Invalid
from app.engine.submission import Submission
from app.i18n import _
from app.web.context import db, is_htmx
from app.web.entries import FormEntries
from app.web.forms import submission

blueprint = Blueprint("editors", __name__)
EditorView = ScenarioEditor | QuestionEditor
EDITORS: Mapping[str, type[EditorView]] = {
    "scenario": ScenarioEditor,
    "problem": ScenarioEditor,
    "question": QuestionEditor,
}
KIND = "/<any(scenario, problem, question):kind>s"


@blueprint.route(f"{KIND}/new", methods=["GET", "POST"])
def new(kind: str) -> ResponseReturnValue:
    entries = EDITORS[kind].starting_entries(request.args.get("from", ""))
    return _serve(EDITORS[kind](request.form or entries), None)


@blueprint.route(f"{KIND}/<int:number>", methods=["GET", "POST"])
def edit(kind: str, number: int) -> ResponseReturnValue:
    assignment = current_assignment()
    page = assignment.plan.by_id.get(f"{kind}s/{number}")
    if not page or not page.content:
        abort(404, _("This plan has no such page."))
    return _serve(EDITORS[kind](request.form or page.content.entries), page)


def _serve(view: EditorView, page: Page | None) -> ResponseReturnValue:
    """The preview posts the form as it is typed. Only the form's own buttons save it."""
    if is_htmx():
        return render_template("courses/plans/editor/_reply.html", view=view)
    stored = page.content.entries if page and page.content else {}
    is_saving, refusal, form = request.method == "POST", None, FormEntries.opening(stored)
    if is_saving:
        sent = submission(view.entry_names)
        form = form._replace(opened_with=sent.opened_with or stored)
        try:
            if view.content and page and "as_new" not in request.form:
                return _saved(_rewrite(view, page.id, sent), page.id)
            if view.content:
                return _add(view.content)
        except Invalid as fault:
            form = FormEntries.refused(sent, stored, fault)
            view = type(view)(form.texts)
            view.errors = fault.errors
        except Refused as cause:
            refusal = cause
    html = render_template(
        view.template,
        view=view,
        form=form,
        page=page,
        has_work=bool(page and plans.has_work(db(), current_assignment(), page.id)),
        was_refused=is_saving,
        refusal=refusal,
        unclear=refusal if isinstance(refusal, UnclearChoices) else None,
        form_id=request.form.get("form_id") or new_form_id(),
    )
    return html, 400 if is_saving else 200


def _rewrite(view: EditorView, id: str, sent: Submission) -> Plan:
    def change(plan: Plan, is_in_use: bool) -> Plan:
        page = plan.page(id)
        stored = page.content.entries if page.content else {}
        if sent.is_repeat(stored, lambda entries: view.read(entries).entries):
            return plan
        content = view.read(sent.over(stored))
        sent.require_no_conflict(stored, content.entries, view.groups)
        texts = list(replace(page, kind=content, choice_ids=LETTERS).choices.values())
        if is_in_use and texts and len(texts) == len(page.choices):
            ids = ids_after_rewording(page.choices, texts, sent.typed)
        else:
            ids = ids_before_answers(page.choices, texts)
        return plan.with_content(id, content, ids)

    return plans.rewrite(db(), current_assignment().id, id, change)


def _add(content: Content) -> ResponseReturnValue:
    plan = change_plan(lambda plan: plan.with_own(content, posted_form_id()))
    ids = (it.id for it in plan.pages_ever if it.content == content)
    return _saved(plan, max(ids, key=lambda id: (len(id), id)))


def _saved(plan: Plan, id: str) -> ResponseReturnValue:
    flash(_("%(page)s is saved.", page=plan.names_ever[id]))
    policy = current_assignment().policy
    if policy.is_on and id not in policy.points:
        flash(_("It has no points yet. Give it some under Dates and points."))
    return redirect(teach_url("prepare.show", focus=f"row-{id}"), 303)

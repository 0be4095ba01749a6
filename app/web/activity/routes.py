"""One learner's view of one activity. Every page that can be edited is served from here."""

import secrets
from dataclasses import dataclass

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.engine.activity import AnyActivity
from app.engine.beat import LAYOUT
from app.engine.command import LINK
from app.engine.edit import Edit
from app.engine.pacing import SELF_PACED, Pacing
from app.engine.workspace import Workspace
from app.i18n import _, sentences
from app.web.activity import edits, queries
from app.web.activity.edits import last_layout, remember_layout
from app.web.activity.queries import Learner
from app.web.activity.receipt import Receipt
from app.web.activity.sequence import PageSequence
from app.web.activity.share_links import take_link
from app.web.activity.sheet import ActivityPage, AnySheet, PageRules, SheetContext, make_sheet
from app.web.context import db, is_htmx
from app.web.identity import owner_mark, visitor_secret


def _this_page() -> str:
    return request.script_root + request.path


def _lone_edit(workspace: Workspace, name: str, value: str) -> Edit:
    """An edit that comes from no tab, and is made to the work as it stands."""
    return Edit(secrets.token_hex(6), 1, workspace.revision, name, value)


@dataclass(frozen=True)
class ActivityView:
    learner: Learner
    activity: AnyActivity
    sequence: PageSequence[AnyActivity] | None = None
    pacing: Pacing = SELF_PACED
    template: str = "web/activity/page.html"
    offers_link: bool = True
    layout: str = ""  # if it is not the student's to choose
    can_be_shown: bool = True  # if not, it still takes the edits of a page that was open

    def serve(self) -> ResponseReturnValue:
        if request.method == "POST":
            edits.require_owner(self.learner)
            return self._preview() if "preview" in request.form else self._edit()
        if query := take_link(self.activity, _this_page()):
            self._open_link(query)
            if request.args:  # a reload must not open the link again
                return redirect(_this_page())
        return self._render(*self._submit([]))

    def load(self) -> Workspace:
        return queries.load(db(), self.learner, self.activity)

    def _submit(self, batch: list[Edit]) -> tuple[Workspace, Receipt]:
        workspace, refusals = queries.submit(db(), self.learner, self.activity, batch, self.pacing)
        receipt = Receipt.of(self.pacing, batch, refusals)
        if not refusals and any(map(workspace.is_from_before_link, batch)):
            receipt = receipt._replace(notice=self.activity.link_notice)
        return workspace, receipt

    def _edit(self) -> ResponseReturnValue:
        from_script = "tab" in request.form
        batch = (
            edits.from_outbox(self.activity) if from_script else edits.from_plain_form(self.load())
        )
        workspace, receipt = self._submit(batch)
        remember_layout(batch)
        if "receipt" in request.form or ((from_script or is_htmx()) and not self.can_be_shown):
            return render_template("web/activity/_receipt.html", receipt=receipt)
        is_replaced = any(map(workspace.is_from_before_link, batch))
        if from_script or is_htmx() or receipt.refused or is_replaced:
            return self._render(workspace, receipt)
        return redirect(_this_page(), 303)

    def _preview(self) -> ResponseReturnValue:
        """The sheet as an edit would leave it. Nothing is stored or recorded."""
        name, _sign, value = request.form["preview"].partition("=")
        if not self.activity.can_preview(name):
            abort(400, _("That cannot be previewed."))
        if not self.can_be_shown:
            abort(409, _("This page is closed, so nothing can be previewed."))
        workspace = self.load()
        workspace.apply([_lone_edit(workspace, name, value)], self.pacing)
        return render_template("web/activity/_sheet.html", sheet=self.sheet(workspace, Receipt()))

    def _open_link(self, query: str) -> None:
        """A share link is one edit, so that one Undo takes it back."""
        before = self.load()
        after, receipt = self._submit([_lone_edit(before, LINK, query)])
        if receipt.refused:
            flash(sentences(_("The link was not opened."), receipt.refused[0].refusal.reason))
        elif before.revision and after.history != before.history:
            flash(str(self.activity.link_notice), "until-next-edit")

    def pacing_stamp(self) -> str:
        return ""

    def rules(self) -> PageRules:
        return PageRules()

    def sheet(self, workspace: Workspace, receipt: Receipt) -> AnySheet:
        rules, record = self.rules(), workspace.record
        has_paid = (rules.hint_percent and record.hints) or (
            rules.solution_percent and record.revealed
        )
        context = SheetContext(
            workspace,
            receipt,
            pacing=self.pacing,
            offers_link=self.offers_link,
            learner=self.learner,
            sequence=self.sequence,
            pacing_stamp=self.pacing_stamp(),
            layout=self.layout or workspace.snapshot.state.text.get(LAYOUT.name) or last_layout(),
            rules=rules,
            help_paid_for=queries.help_taken(db(), self.learner, self.activity.id)
            if has_paid
            else (),
        )
        return make_sheet(self.activity, context)

    def page(self, sheet: AnySheet) -> ActivityPage:
        links = self.sequence.page_links(self.activity.page_id) if self.sequence else []
        secret = "" if self.learner.assignment_id else visitor_secret()
        return ActivityPage(sheet, _this_page(), owner_mark(self.learner.id), secret, links)

    def render_page(self, page: ActivityPage) -> str:
        return render_template(self.template, page=page)

    def render_sheet(self, sheet: AnySheet) -> str:
        return render_template("web/activity/_sheet.html", sheet=sheet)

    def _render(self, workspace: Workspace, receipt: Receipt) -> str:
        sheet = self.sheet(workspace, receipt)
        return self.render_sheet(sheet) if is_htmx() else self.render_page(self.page(sheet))

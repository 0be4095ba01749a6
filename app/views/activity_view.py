"""One learner's view of one activity. Every page that can be edited is served from here."""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import urlencode

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Enrollment, PageClosed
from app.engine.activity import AnyActivity
from app.engine.command import LINK
from app.engine.edit import Edit
from app.engine.workspace import Workspace
from app.store import workspaces
from app.store.workspaces import Learner, Outcome
from app.views.http import edits
from app.views.http.context import db, is_htmx
from app.views.http.errors import NO_COOKIE
from app.views.page_sequence import PageSequence
from app.views.render.sheets.sheet import ActivityPage, AnySheet, SheetContext
from app.views.sheet_factory import make_sheet


def link_query(activity: AnyActivity) -> str:
    """The part of the request's query that is a share link for the activity, if any is."""
    names = (field.name for field in activity.shared_fields)
    return urlencode({name: request.args[name] for name in names if name in request.args})


def _this_page() -> str:
    return request.script_root + request.path


@dataclass(frozen=True)
class ActivityView:
    learner: Learner
    activity: AnyActivity
    sequence: PageSequence | None = None
    enrollment: Enrollment | None = None  # whose class's rules apply
    template: str = "activity.html"
    offers_link: bool = True

    def serve(self) -> ResponseReturnValue:
        if request.method == "POST":
            return self._edit()
        if query := link_query(self.activity):
            return self._open_link(query)
        return self._render(Outcome(self.load()))

    def load(self) -> Workspace:
        return workspaces.load(db(), self.learner, self.activity)

    @property
    def _owner(self) -> str:
        """Marks a page's unsent edits, so that they never go to the browser's next user."""
        return sha256(self.learner.id.encode()).hexdigest()[:8]

    def _submit(self, batch: list[Edit]) -> Outcome:
        if not batch:
            return Outcome(self.load())
        return workspaces.submit(db(), self.learner, self.activity, batch, self.enrollment)

    def _edit(self) -> ResponseReturnValue:
        if request.form.get("owner", self._owner) != self._owner:
            abort(NO_COOKIE, "This browser now belongs to someone else. Open the page again.")
        if "tab" in request.form:
            return self._render(self._submit(edits.from_outbox()))
        outcome = self._submit(edits.from_plain_form(self.load().snapshot))
        if outcome.refusals or is_htmx():
            return self._render(outcome)
        return redirect(_this_page(), 303)

    def _open_link(self, query: str) -> ResponseReturnValue:
        """A share link is one edit, so that one Undo takes it back."""
        edit = Edit(secrets.token_hex(6), 1, self.load().revision, LINK.name, query)
        try:
            causes = [str(refusal.cause) for refusal in self._submit([edit]).refusals]
        except PageClosed as closed:
            causes = [str(closed)]
        if causes:
            flash(f"The link was not opened. {causes[0]}")
        elif edit.seen:
            flash("The link has replaced what was here. Undo brings it back.")
        return redirect(_this_page())

    def pacing_stamp(self) -> str:
        return ""

    def sheet(self, outcome: Outcome) -> AnySheet:
        context = SheetContext(
            outcome.workspace,
            outcome.refusals,
            solutions_allowed=self.enrollment is None or self.enrollment.solutions_allowed,
            share_url=request.base_url if self.offers_link else "",
            position=self.sequence.position(self.activity.id) if self.sequence else None,
            pacing_stamp=self.pacing_stamp(),
        )
        return make_sheet(context, self.learner, self.sequence)

    def page(self, sheet: AnySheet) -> ActivityPage:
        links = self.sequence.page_links(self.activity.id) if self.sequence else []
        return ActivityPage(sheet, _this_page(), self._owner, bool(self.learner.class_id), links)

    def render_page(self, page: ActivityPage) -> str:
        return render_template(self.template, page=page)

    def _render(self, outcome: Outcome) -> str:
        sheet = self.sheet(outcome)
        if is_htmx():
            return render_template("_sheet.html", sheet=sheet)
        return self.render_page(self.page(sheet))

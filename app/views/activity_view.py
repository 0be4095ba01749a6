"""A desk is one learner at one activity. Every page that can be edited is served from here."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Closed, Seat
from app.engine.activity import Activity
from app.engine.workspace import Conflict, Edit, Workspace
from app.store import workspaces
from app.store.workspaces import Learner, Outcome
from app.views.http import edits
from app.views.http.errors import NO_COOKIE, is_htmx
from app.views.http.identity import db

Context = Mapping[str, Any]


def _nothing(_workspace: Workspace) -> Context:
    return {}


@dataclass
class Desk:
    learner: Learner
    activity: Activity
    page: str = "activity.html"
    # What the sheet needs beyond the activity, and what the page around it needs.
    sheet_context: Callable[[Workspace], Context] = _nothing
    page_context: Callable[[Workspace], Context] = _nothing
    overrides: Context = field(default_factory=dict)
    solutions: bool = True
    seat: Seat | None = None

    @property
    def owner(self) -> str:
        """Tells a page's unsent edits from those of whoever uses the browser next."""
        return sha256(self.learner.id.encode()).hexdigest()[:8]

    def serve(self) -> ResponseReturnValue:
        if request.method == "POST":
            return self._edit()
        if link := {
            name: request.args[name] for name in self.activity.shared if name in request.args
        }:
            return self._follow(link)
        return self.render(Outcome(self.load(), []))

    def load(self) -> Workspace:
        return workspaces.load(db(), self.learner, self.activity)

    def _submit(self, batch: list[Edit]) -> Outcome:
        if not batch:
            return Outcome(self.load(), [])
        return workspaces.submit(db(), self.learner, self.activity, batch, self.seat)

    def _edit(self) -> ResponseReturnValue:
        if request.form.get("owner", self.owner) != self.owner:
            abort(NO_COOKIE, "This browser now belongs to someone else. Open the page again.")
        if "tab" in request.form:
            return self.render(self._submit(edits.from_outbox()))
        outcome = self._submit(edits.from_plain_form(self.activity, self.load().state))
        if outcome.refusals or is_htmx():
            return self.render(outcome)
        return redirect(request.script_root + request.path, 303)

    def _follow(self, link: Mapping[str, str]) -> ResponseReturnValue:
        """A share link is one edit, so that one Undo takes it back."""
        edit = Edit(secrets.token_hex(6), 1, self.load().revision, "link", urlencode(link))
        try:
            causes = [str(refusal) for _, refusal in self._submit([edit]).refusals]
        except Closed as closed:
            causes = [str(closed)]
        if causes:
            flash(f"The link was not opened. {causes[0]}")
        elif edit.seen:
            flash("The link has replaced what was here. Undo brings it back.")
        return redirect(request.script_root + request.path)

    def context(self, workspace: Workspace) -> dict[str, Any]:
        state = workspace.state if self.solutions else self.activity.withhold(workspace.state)
        shared = urlencode({name: state[name] for name in self.activity.shared}, safe="/")
        return {
            "desk": self,
            "activity": self.activity,
            "workspace": workspace,
            "state": state,
            "review": self.activity.review(state),
            "solutions": self.solutions,
            "share_link": shared and f"{request.base_url}?{shared}",
            **self.sheet_context(workspace),
            **self.overrides,
        }

    def render(self, outcome: Outcome) -> str:
        context = self.context(outcome.workspace)
        context["refusals"] = [
            (edit, str(refusal), isinstance(refusal, Conflict))
            for edit, refusal in outcome.refusals
        ]
        if is_htmx():
            return render_template("_sheet.html", **context)
        return render_template(self.page, **context, **self.page_context(outcome.workspace))

"""A student's pages in an assignment."""

import time
from dataclasses import dataclass, replace

from flask import (
    abort,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Participation
from app.courses.live.routes.bar import bar_stamp, load_bar
from app.courses.live.routes.pages import ClassPages
from app.courses.queries import members
from app.courses.routes.signed_in import (
    blueprint,
    class_url,
    open_seats,
    own_url,
    require_participation,
    route,
)
from app.courses.schedule.routes.home import newly_started_lecture
from app.courses.schedule.views.home import is_current
from app.engine.pacing import Pacing
from app.i18n import _
from app.learn.practice.routes import asked_for
from app.learn.practice.rules import PRACTICE, page_of
from app.web.activity import edits
from app.web.activity import queries as workspaces
from app.web.activity.routes import ActivityView
from app.web.activity.share_links import link_query
from app.web.activity.sheet import ActivityPage, AnySheet, PageRules
from app.web.context import db, is_htmx
from app.web.errors import GONE
from app.web.identity import is_posted_for, visitor
from app.web.navigation import Link
from app.web.polling import LivePart


def _pages(participation: Participation) -> ClassPages:
    """The last page leads back to the course, unless a lecture is going on."""
    assignment = participation.assignment
    pages = ClassPages.of(participation, own_url("start"), assignment.pace)
    if assignment.is_live:
        return pages
    return replace(pages, way_out=Link(_("My course"), own_url("course")))


@dataclass(frozen=True, kw_only=True)
class _ClassActivityView(ActivityView):
    """It adds the bar that follows the instructor's pacing."""

    participation: Participation

    def pacing_stamp(self) -> str:
        return bar_stamp(self.participation)

    def rules(self) -> PageRules:
        policy, page = self.participation.assignment.policy, self.activity.page_id
        if not policy.is_on or page not in policy.points:
            return PageRules()
        if page == PRACTICE:
            return PageRules(skills=policy.skills)
        return PageRules(policy.points[page], policy.hint_percent, policy.solution_percent)

    def render_page(self, page: ActivityPage) -> str:
        bar = load_bar(self.participation, self.activity.id, page.links)
        return render_template(
            "courses/live/page.html",
            page=page,
            live=LivePart(bar, page.sheet.context.pacing_stamp),
        )

    def render_sheet(self, sheet: AnySheet) -> str:
        """A bar that is out of date is sent with the sheet, which saves a poll."""
        stamp = sheet.context.pacing_stamp
        if request.form.get("stamp", stamp) == stamp:
            return super().render_sheet(sheet)
        live = _current_bar(self.participation, self.activity.page_id)
        return render_template("courses/live/_sheet_and_bar.html", sheet=sheet, live=live)


def _current_bar(participation: Participation, page: str) -> LivePart:
    bar = load_bar(participation, page, _pages(participation).page_links(page))
    return LivePart(bar, bar_stamp(participation))


@blueprint.before_app_request
def _lead_to_own_copy() -> ResponseReturnValue | None:
    """A member goes to the class's copy of a page, as their own would not reach the instructor."""
    if request.endpoint not in ("start.show", "guide.show", "labs.show", "practice.resume"):
        return None
    id = request.path.strip("/")
    if not (assignment := next((it for it in _current_assignments() if id in it.pages), None)):
        return None
    view = ActivityView(visitor(), assignment.activity(id, visitor().id))
    if request.method == "POST":  # from a tab that was opened earlier
        pacing = Pacing(_("Your course has its own copy of this page. Reload to go to it."), False)
        return replace(view, pacing=pacing, can_be_shown=False).serve()
    if id != PRACTICE and view.load().revision:
        flash(_("This is your course's copy of the page. Your own is kept for when you sign out."))
    address, query = class_url(assignment.id, "show", id=id), link_query(view.activity)
    return redirect(f"{address}?{query}" if query else address)


def _current_assignments() -> list[Assignment]:
    """Those that this browser's students are meant to be working on, a live lecture first."""
    seats = (seat for seat in open_seats() if not seat.is_preview)
    found = (it for seat in seats for it in members.of_enrollment(db(), seat.enrollment.id))
    current = [it.assignment for it in found if is_current(it, time.time())]
    return sorted(current, key=lambda each: not each.is_live)


@route("")
def start() -> ResponseReturnValue:
    participation, asked = require_participation(), request.args.get("page")
    if participation.is_asked:
        return redirect(url_for("work.vote", page=asked))
    if participation.is_waiting:
        return redirect(url_for("work.course"))
    pages = _pages(participation)
    wanted = (pages.held_to, asked or "", workspaces.latest(db(), pages.learner))
    page = next((id for id in wanted if page_of(id) in pages.names), next(iter(pages.names)))
    return redirect(url_for(".show", id=page))


@route("/<path:id>", "GET", "POST")
def show(id: str) -> ResponseReturnValue:
    participation = require_participation()
    if edits.are_posted():
        participation = participation.after_working()
    assignment, pages = participation.assignment, _pages(participation)
    page = page_of(id)
    if request.method != "POST" and not participation.can_see(page):
        if participation.is_asked:
            return redirect(url_for("work.vote", page=id))
        if not participation.is_waiting:
            _explain_closed(assignment, page)
        return redirect(url_for(".start"))
    edits.require_owner(pages.learner)  # before the replies below, which assume the owner
    if page not in assignment.pages_ever:
        abort(404)
    if id == PRACTICE:
        problem = asked_for(pages.learner, participation.pacing(id))
        return redirect(url_for(".show", id=problem.id), 303)
    if id == page and not is_posted_for(pages.learner.id):
        _require_same_numbers(assignment, page)
    view = _ClassActivityView(
        pages.learner,
        pages.activity(id),
        pages if page in pages.names else None,
        participation.pacing(id),
        can_be_shown=participation.can_see(page),
        participation=participation,
    )
    if view.can_be_shown or not is_htmx():
        return view.serve()
    reply = make_response(view.serve())
    reply.headers["HX-Redirect"] = _address_in_place_of(participation, id)  # which saves a poll
    return reply


def _require_same_numbers(assignment: Assignment, page: str) -> None:
    """The request comes from a page that was opened before its student was merged into another."""
    if assignment.plan.page(page).kind.differs_by_student:
        abort(
            GONE, _("Your instructor has merged your two records. Reload to get your new numbers.")
        )


def _address_in_place_of(participation: Participation, id: str) -> str:
    """Where a student goes from a page that they can no longer see."""
    assignment, page = participation.assignment, page_of(id)
    if participation.is_asked:
        return url_for("work.vote", page=id)
    if participation.is_waiting:
        return url_for("work.course")
    # A closed page's own address says that its work is kept. That needs saying if the page
    # was withdrawn, or if the student may have been in the middle of a sentence.
    needs_saying = page not in assignment.pages or assignment.plan.page(page).written_parts
    return url_for(".show", id=page if needs_saying else assignment.pace)


def _explain_closed(assignment: Assignment, id: str) -> None:
    name = assignment.pages_ever.get(id)
    if id in assignment.pages:
        held_to = assignment.pages[assignment.pace]
        flash(
            _(
                "%(page)s is closed for now: everyone is on %(held_to)s. Any work on it is kept.",
                page=name,
                held_to=held_to,
            )
        )
    elif name:
        flash(_("Your instructor has withdrawn %(page)s. Any work on it is kept.", page=name))


@route("/pacing")
def pacing() -> ResponseReturnValue:
    """Every student's page polls this, so it does as little as it can."""
    participation, id = require_participation(), request.args.get("page", "")
    page = page_of(id)
    if not is_htmx():
        return redirect(url_for(".start"))
    if lecture := newly_started_lecture(
        participation.assignment.course, participation.assignment.id
    ):
        return lecture
    if not participation.can_see(page):
        return "", 204, {"HX-Redirect": _address_in_place_of(participation, id)}
    if request.args.get("stamp") == bar_stamp(participation):
        return "", 204
    return render_template("web/_live.html", live=_current_bar(participation, page))

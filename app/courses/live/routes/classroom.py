"""A student's pages in a class."""

from dataclasses import dataclass, replace

from flask import (
    Blueprint,
    abort,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from app.courses.classroom import Classroom, Enrollment
from app.courses.live.routes.bar import bar_stamp, load_bar
from app.courses.live.routes.pages import ClassPages
from app.courses.lti.queries import launches
from app.courses.roster.queries import places
from app.courses.routes.handover import reload_open_pages
from app.courses.routes.signed_in import current_enrollment, require_enrollment
from app.courses.views.membership import Membership
from app.engine.pacing import Pacing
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
from app.web.polling import LivePart

blueprint = Blueprint("classroom", __name__, url_prefix="/class")


def _pages(enrollment: Enrollment) -> ClassPages:
    root_url = f"{request.script_root}{blueprint.url_prefix}"
    return ClassPages.of(enrollment, root_url, enrollment.classroom.pace)


@dataclass(frozen=True, kw_only=True)
class _ClassActivityView(ActivityView):
    """It adds the bar that follows the instructor's pacing."""

    enrollment: Enrollment

    def pacing_stamp(self) -> str:
        return bar_stamp(self.enrollment)

    def rules(self) -> PageRules:
        assignment, page = self.enrollment.classroom.assignment, self.activity.page_id
        if not assignment.is_on or page not in assignment.points:
            return PageRules()
        if page == PRACTICE:
            return PageRules(skills=assignment.skills)
        return PageRules(
            assignment.points[page], assignment.hint_percent, assignment.solution_percent
        )

    def render_page(self, page: ActivityPage) -> str:
        bar = load_bar(self.enrollment, self.activity.id, page.links)
        return render_template(
            "courses/live/page.html",
            page=page,
            membership=Membership(self.enrollment, session["resume"]),
            live=LivePart(bar, self.pacing_stamp()),
        )

    def render_sheet(self, sheet: AnySheet) -> str:
        """A bar that is out of date is sent with the sheet, which saves a poll."""
        stamp = sheet.context.pacing_stamp
        if request.form.get("stamp", stamp) == stamp:
            return super().render_sheet(sheet)
        live = _current_bar(self.enrollment, self.activity.page_id)
        return render_template("courses/live/_sheet_and_bar.html", sheet=sheet, live=live)


def _current_bar(enrollment: Enrollment, page: str) -> LivePart:
    bar = load_bar(enrollment, page, _pages(enrollment).page_links(page))
    return LivePart(bar, bar_stamp(enrollment))


@blueprint.before_app_request
def _lead_to_own_copy() -> ResponseReturnValue | None:
    """A member goes to the class's copy of a page, as their own would not reach the instructor."""
    if request.endpoint not in ("guide.show", "labs.show", "practice.resume"):
        return None
    enrollment, id = current_enrollment(), request.path.strip("/")
    if not enrollment or id not in enrollment.classroom.pages:
        return None
    view = ActivityView(visitor(), enrollment.classroom.activity(id, visitor().id))
    if request.method == "POST":  # from a tab that was opened earlier
        pacing = Pacing("Your class has its own copy of this page. Reload to go to it.", False)
        return replace(view, pacing=pacing, can_be_shown=False).serve()
    if id != PRACTICE and view.load().revision:
        flash("This is your class's copy of the page. Your own is kept for when you leave.")
    address, query = url_for("classroom.show", id=id), link_query(view.activity)
    return redirect(f"{address}?{query}" if query else address)


@blueprint.get("")
def home() -> ResponseReturnValue:
    enrollment, asked = require_enrollment(), request.args.get("page")
    if enrollment.classroom.stage:
        return redirect(url_for("voting.show", page=asked))
    if enrollment.is_waiting_for_homework:
        return redirect(url_for("homework.score"))
    pages = _pages(enrollment)
    wanted = (pages.held_to, asked or "", workspaces.latest(db(), pages.learner))
    page = next((id for id in wanted if page_of(id) in pages.names), next(iter(pages.names)))
    return redirect(url_for(".show", id=page))


@blueprint.route("/<path:id>", methods=["GET", "POST"])
def show(id: str) -> ResponseReturnValue:
    enrollment = require_enrollment()
    if edits.are_posted():
        enrollment = enrollment.after_working()
    classroom, pages = enrollment.classroom, _pages(enrollment)
    page = page_of(id)
    if request.method != "POST" and not enrollment.can_see(page):
        if classroom.stage:
            return redirect(url_for("voting.show", page=id))
        if not classroom.is_open(page):
            _explain_closed(classroom, page)
        return redirect(url_for(".home"))
    edits.require_owner(pages.learner)  # before the replies below, which assume the owner
    if page not in classroom.pages_ever:
        abort(404)
    if id == PRACTICE:
        problem = asked_for(pages.learner, enrollment.pacing(id))
        return redirect(url_for(".show", id=problem.id), 303)
    if id == page and not is_posted_for(pages.learner.id):
        _require_same_numbers(classroom, page)
    view = _ClassActivityView(
        pages.learner,
        pages.activity(id),
        pages if page in pages.names else None,
        enrollment.pacing(id),
        can_be_shown=enrollment.can_see(page),
        enrollment=enrollment,
    )
    if view.can_be_shown or not is_htmx():
        return view.serve()
    reply = make_response(view.serve())
    reply.headers["HX-Redirect"] = _address_in_place_of(enrollment, id)  # which saves a poll
    return reply


def _require_same_numbers(classroom: Classroom, page: str) -> None:
    """The request comes from a page that was opened before its student was merged into another."""
    if classroom.plan.page(page).kind.differs_by_student:
        abort(GONE, "Your instructor has merged your two records. Reload to get your new numbers.")


def _address_in_place_of(enrollment: Enrollment, id: str) -> str:
    """Where a student goes from a page that they can no longer see."""
    classroom, page = enrollment.classroom, page_of(id)
    if classroom.stage:
        return url_for("voting.show", page=id)
    if enrollment.is_waiting_for_homework:
        return url_for("homework.score")
    # A closed page's own address says that its work is kept. That needs saying if the page
    # was withdrawn, or if the student may have been in the middle of a sentence.
    needs_saying = page not in classroom.pages or classroom.plan.page(page).written_parts
    return url_for(".show", id=page if needs_saying else classroom.pace)


def _explain_closed(classroom: Classroom, id: str) -> None:
    name = classroom.pages_ever.get(id)
    if id in classroom.pages:
        held_to = classroom.pages[classroom.pace]
        flash(f"{name} is closed for now: the class is on {held_to}. Any work on it is kept.")
    elif name:
        flash(f"Your instructor has withdrawn {name}. Any work on it is kept.")


@blueprint.get("/pacing")
def pacing() -> ResponseReturnValue:
    """Every student's page polls this, so it does as little as it can."""
    enrollment, id = require_enrollment(), request.args.get("page", "")
    page = page_of(id)
    if not is_htmx():
        return redirect(url_for(".home"))
    if not enrollment.can_see(page):
        return "", 204, {"HX-Redirect": _address_in_place_of(enrollment, id)}
    if request.args.get("stamp") == bar_stamp(enrollment):
        return "", 204
    return render_template("web/_live.html", live=_current_bar(enrollment, page))


@blueprint.get("/seat")
def membership() -> ResponseReturnValue:
    enrollment = require_enrollment()
    view = Membership(
        enrollment,
        session["resume"],
        has_place=bool(places.of_student(db(), enrollment.member.id)),
        came_by_launch=launches.came_by_launch(db(), enrollment.member.id),
    )
    return render_template("courses/membership.html", membership=view)


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    session.pop("resume", None)
    reload_open_pages()
    return redirect(url_for("join.show"), 303)

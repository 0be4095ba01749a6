"""The check that only a course's staff reach its pages, and what those pages share."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, current_app, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Kind, Member, course_of, on_schedule
from app.courses.course import Course, Enrollment, Revocation, StaffAccess, StaffMember, StaffRole
from app.courses.queries import assignments, courses, deletion, members, revoked, staff
from app.courses.roster.queries import enrollments
from app.courses.routes.invitation import invitation
from app.courses.routes.staff_keys import held_keys, hold_used_spare_keys
from app.digests import fingerprint
from app.i18n import _
from app.web import language
from app.web.context import background, db, is_htmx
from app.web.errors import GONE

# The pages of a whole course, and those of one of its assignments.
for_course = Blueprint("course", __name__, url_prefix="/<id:staff_page_id>")
for_assignment = Blueprint("assignment", __name__, url_prefix="/<id:staff_page_id>")

NUMBER = "<int(max=999999999):number>"  # a student's, in an address
LARGE_CLASS = 100  # students

Result = TypeVar("Result")
View = TypeVar("View", bound=Callable[..., Any])

_LEAST_ROLES: dict[Callable[..., Any], StaffRole] = {}


def for_assistants_too(view: View) -> View:
    """A route without a mark is for co-teachers and owners."""
    _LEAST_ROLES[view] = StaffRole.ASSISTANT
    return view


def for_owners_only(view: View) -> View:
    _LEAST_ROLES[view] = StaffRole.OWNER
    return view


def _take_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.staff_page_id = (values or {}).pop("staff_page_id")


def _require_key() -> ResponseReturnValue | None:
    course_id = course_of(g.staff_page_id)
    if not _open(course_id):
        hold_used_spare_keys()
        if not _open(course_id):
            return _refuse(course_id)
    view = current_app.view_functions[request.endpoint or ""]
    require_role(_LEAST_ROLES.get(view, StaffRole.CO_TEACHER))
    if not is_htmx():
        courses.note_opened(db(), course_id)
    return None


def _require_assignment() -> ResponseReturnValue | None:
    g.assignment = assignments.with_id(db(), g.staff_page_id)
    if g.assignment:
        return None
    if is_htmx():
        abort(GONE, _("The course does not have that assignment now."))
    flash(_("The course does not have that assignment now."))
    return redirect(course_url("schedule.show"), 303)


for _blueprint in (for_course, for_assignment):
    _blueprint.url_value_preprocessor(_take_id)
    _blueprint.before_request(_require_key)
    _blueprint.context_processor(lambda: {"course": g.access.course if "access" in g else None})
for_assignment.before_request(_require_assignment)
for_assignment.context_processor(lambda: {"assignment": g.get("assignment")})


def require_role(role: StaffRole) -> None:
    if current_staff().may_act_as(role):
        return
    if role is StaffRole.OWNER:
        abort(403, _("Only an owner of the course can do this."))
    abort(403, _("Only an owner or a co-teacher can do this. You are an assistant in this course."))


def _open(course_id: str) -> bool:
    key = held_keys().get(course_id)
    if not key or not (access := staff.with_key(db(), key)) or access.course.id != course_id:
        return False
    g.access = access
    language.prefer(access.course.language)
    return True


def _refuse(course_id: str) -> ResponseReturnValue:
    key = held_keys().get(course_id, "")
    reason = ended.reason if (ended := revoked.find(db(), key)) else None
    if reason is Revocation.REPLACED:
        abort(403, _("Your link to this course has been replaced. Open the new one."))
    if reason is Revocation.WITHDRAWN:
        abort(403, _("The course's owner has revoked your link."))
    if reason is None:
        abort(
            403,
            _(
                "This browser is not signed in to this course. Open your own link to it, or its "
                "link in your course site. A sign-in from a course site lasts for 12 hours."
            ),
        )
    if is_htmx():
        abort(GONE, _deletion_news(course_id))
    deletion.finish_if_small(db(), course_id)  # a second click must not be told less than the first
    return after_deletion(course_id)


def _deletion_news(course_id: str) -> str:
    if course_id in deletion.unfinished(db()):
        return _("The course is being deleted, with its students and all their work.")
    return _("The course, its students and all their work have been deleted.")


def after_deletion(course_id: str) -> ResponseReturnValue:
    flash(_deletion_news(course_id))
    return redirect(url_for("teach.show"), 303)


def current_access() -> StaffAccess:
    access: StaffAccess = g.access
    return access


def current_course() -> Course:
    return current_access().course


def speak_to_the_room() -> None:
    """For a page that the students read, whatever language its instructor has chosen."""
    language.prefer(current_course().language, for_a_room=True)


@for_course.app_template_global()
def current_staff() -> StaffMember:
    return current_access().member


@for_course.app_template_global()
def is_instructor() -> bool:
    """Whether this is an owner or a co-teacher."""
    return "access" in g and current_staff().may_act_as(StaffRole.CO_TEACHER)


@for_course.app_template_global()
def is_owner() -> bool:
    return current_staff().may_act_as(StaffRole.OWNER)


@for_course.app_template_global()
def may_pace(assignment: Assignment) -> bool:
    return assignment.kind == Kind.LECTURE or is_instructor()


def current_assignment() -> Assignment:
    assignment: Assignment = g.assignment
    return assignment


def all_assignments() -> list[Assignment]:
    """The course's, with any practice that has been suggested."""
    if "assignments" not in g:
        g.assignments = assignments.of_course(db(), current_course().id)
    found: list[Assignment] = g.assignments
    return found


@for_course.app_template_global()
def scheduled() -> list[Assignment]:
    return on_schedule(all_assignments())


def numbered_member(number: int) -> Member:
    student = members.student(db(), current_assignment().id, number)
    return student or abort(404, _("This assignment has no such student."))


def numbered_student(number: int) -> Enrollment:
    student = enrollments.student(db(), current_course().id, number)
    return student or abort(404, _("The course has no such student."))


def report(size: int, make: Callable[..., Result], *arguments: object) -> Result:
    """A report on many students is made in the background. Starting that takes a second."""
    return background().call(make, *arguments) if size >= LARGE_CLASS else make(*arguments)


def download_of(data: bytes, name: str, mimetype: str = "text/csv") -> ResponseReturnValue:
    """Its name tells the course, and the assignment's place in a course that has several."""
    parts, ids = ["class", current_course().code, name], [each.id for each in all_assignments()]
    if "assignment" in g and len(ids) > 1:
        parts.insert(2, str(ids.index(current_assignment().id) + 1))
    reply = Response(data, mimetype=mimetype)
    reply.headers.set("Content-Disposition", "attachment", filename="-".join(parts))
    return reply


@for_course.app_template_global()
def new_form_id() -> str:
    return secrets.token_hex(8)


def posted_form_id() -> str:
    """It is the same for a form that is sent twice."""
    return fingerprint(request.form.get("form_id") or new_form_id())


@for_course.app_template_global()
def teach_url(endpoint: str, of: str = "", /, **values: Any) -> str:
    """Of a page of the present assignment, or of the one with that id."""
    return url_for(f"teach.assignment.{endpoint}", staff_page_id=of or g.staff_page_id, **values)


@for_course.app_template_global()
def course_url(endpoint: str, of: str = "", /, **values: Any) -> str:
    return url_for(
        f"teach.course.{endpoint}", staff_page_id=of or course_of(g.staff_page_id), **values
    )


@for_course.app_template_global()
def staff_home(course_id: str) -> str:
    """The schedule appears with the second assignment."""
    found = on_schedule(assignments.of_course(db(), course_id))
    if len(found) == 1:
        return teach_url("dashboard.show", found[0].id)
    return course_url("schedule.show", course_id)


for_course.add_app_template_global(invitation)

"""An instructor chooses the course that their platform's course opens, and its assignments.

These pages may be in the platform's frame, where no cookie arrives. So they use no session, and
each form carries the `hidden` entries that prove whose launch it is.
"""

import time
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from flask import abort, make_response, render_template, request

from app.courses.assignment import Assignment, on_schedule
from app.courses.codes import derived_key
from app.courses.course import SIGN_IN_SECONDS, StaffAccess, StaffRole
from app.courses.lti.errors import BadLaunch
from app.courses.lti.platforms import CourseRole, Launch
from app.courses.lti.queries import launches, people
from app.courses.plans.ready import READY_PLANS
from app.courses.queries import assignments, staff
from app.courses.routes.new_course import NewCourseForm
from app.courses.routes.start import access_by_link
from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.courses.stored_words import HOMEWORK
from app.engine.edit import Refused
from app.i18n import _
from app.web.context import db


class PlatformCourseForm(NewCourseForm):
    is_for_platform = True


class SetUp:
    """Each step gives its result, or ends the request with the page that asks for it."""

    def __init__(
        self,
        launch: Launch,
        secret: str,
        action: str,
        hidden: Mapping[str, str],
        headers: Mapping[str, str],
    ) -> None:
        self.launch, self._secret, self._headers = launch, secret, headers
        self._shared = {"launch": launch, "action": action, "hidden": hidden}
        self.has_made_course = False

    def _ask(self, template: str, status: int, **values: Any) -> NoReturn:
        page = render_template(f"courses/lti/{template}.html", **self._shared, **values)
        abort(make_response(page, status, dict(self._headers)))

    def course(self, held: Sequence[StaffAccess] = ()) -> str:
        """Its id. Only an owner or a co-teacher gets further."""
        launch, course_id = self.launch, launches.course_for(db(), self.launch)
        if not course_id and launch.role == CourseRole.INSTRUCTOR:
            self._connect_course([*held, *staff.with_person(db(), launch.person)])
            course_id = launches.course_for(db(), launch)
        if not course_id or not launch.is_staff:
            raise BadLaunch(
                _("Your instructor has not set this link up yet. They must open it first."), 409
            )
        try:
            own = next((it.member for it in held if it.course.id == course_id), None)
            member = people.admit_staff(db(), course_id, launch, held=own).member
        except Refused as cause:
            raise BadLaunch(str(cause), 409) from cause
        if not member.may_act_as(StaffRole.CO_TEACHER):
            raise BadLaunch(
                _(
                    "Only an owner or a co-teacher can choose what a link opens, and you are an "
                    "assistant here. The course's owner can change that, under Settings."
                ),
                403,
            )
        return course_id

    def _connect_course(self, own: Sequence[StaffAccess]) -> None:
        launch, error = self.launch, ""
        posted = request.form if "title" in request.form else None
        form = PlatformCourseForm(posted, among=own, title=launch.title)
        try:
            if "existing" in request.form or "link" in request.form:
                chosen = self._chosen_course(own)
                people.connect_course(db(), launch, chosen.course.id, chosen.member)
                return
        except Refused as cause:
            error = str(cause)
        if not posted or not form.validate():
            owned = {it.course.id: it.course for it in own if it.member.role == StaffRole.OWNER}
            status = 400 if error or form.errors else 200
            self._ask("choose_course", status, form=form, owned=owned.values(), error=error)
        key, expires = derived_key(self._secret, "new course"), time.time() + SIGN_IN_SECONDS
        owner = schedule.Owner(key, launch.name, launch.person, expires)
        id, self.has_made_course = schedule.create(db(), form.course(), owner).id, True
        people.connect_course(db(), launch, id, next(iter(staff.of_course(db(), id))))

    def _chosen_course(self, own: Sequence[StaffAccess]) -> StaffAccess:
        among = [access_by_link(request.form["link"])] if "link" in request.form else own
        for each in among:
            is_chosen = request.form.get("existing", each.course.id) == each.course.id
            # A co-teacher could keep a way in, by a course site of their own.
            if is_chosen and each.member.role == StaffRole.OWNER:
                return each
        raise Refused(_("Only an owner of that course can connect it to a course site."))

    def assignments(self, course_id: str, several: bool = False) -> list[Assignment]:
        found = on_schedule(assignments.of_course(db(), course_id))
        if self.has_made_course and len(found) == 1:
            return found
        ids, error = request.form.getlist("assignment"), ""
        if ready := READY_PLANS.get(request.form.get("new", "")):
            try:
                homework = new.homework(
                    self.launch.title.rpartition(": ")[2]
                    if not self.launch.picking and self.launch.title
                    else HOMEWORK,
                    ready.outline,
                ).opened()
                ids = schedule.add(db(), course_id, [homework], self._secret)
                found = assignments.of_course(db(), course_id)
            except Refused as cause:
                error = str(cause)
        if picked := [each for each in found if each.id in ids]:
            return picked if several else picked[:1]
        if "picked" in request.form:
            error = error or _("Choose an assignment first.")
        return self._ask(
            "choose_assignment",
            400 if error else 200,
            assignments=found,
            several=several,
            ready_plans=READY_PLANS,
            error=error,
        )

"""The form that makes a course, from something ready or as a copy of an earlier one."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from wtforms import StringField

from app.courses.course import Course, StaffAccess, StaffRole, read_title
from app.courses.grading.times import day_with_weekday, read_date
from app.courses.plans.ready import READY_PLANS, WHOLE_GUIDE
from app.courses.queries import assignments
from app.courses.schedule import new
from app.courses.schedule.ready import READY_COURSES
from app.engine.edit import Refused
from app.i18n import N_, _
from app.web.context import db
from app.web.forms import PageForm, shows_refusal


class NewCourseForm(PageForm):
    title = StringField()
    start = StringField(default=WHOLE_GUIDE)  # a ready plan, a ready course, or a course's id
    begins = StringField(default="")  # the first date of a copy

    ready_plans, ready_courses = READY_PLANS, READY_COURSES
    is_for_platform = False

    def __init__(self, *arguments: Any, among: Sequence[StaffAccess], **entries: Any) -> None:
        super().__init__(*arguments, **entries)
        usable = (each.course for each in among if each.member.may_act_as(StaffRole.CO_TEACHER))
        self.own_courses = {course.id: course for course in usable}
        self._first_day: date | None = None

    @property
    def original(self) -> Course | None:
        return self.own_courses.get(self.start.data or "")

    @property
    def first_date_of_original(self) -> str:
        """A sentence that says what the date is for. Empty unless a course with dates is copied."""
        found = assignments.of_course(db(), self.original.id) if self.original else []
        if not (first := new.first_time(found)):
            return ""
        its = next(each for each in found if first in (each.policy.opens, each.policy.due))
        zone = its.course.zone
        day = day_with_weekday(first, zone)
        if first == its.policy.opens:
            sentence = N_("The original's first date is %(day)s, when “%(title)s” begins.")
        else:
            sentence = N_("The original's first date is %(day)s, when “%(title)s” is due.")
        return _(sentence, day=day, title=its.title)

    @shows_refusal
    def validate_title(self, field: StringField) -> None:
        field.data = read_title(field.data or "")

    @shows_refusal
    def validate_start(self, field: StringField) -> None:
        field.data = field.data or WHOLE_GUIDE
        if field.data not in (*READY_PLANS, *READY_COURSES, *self.own_courses):
            raise Refused(
                _(
                    "You are not an owner or a co-teacher of that course here, so you cannot copy "
                    "it."
                )
            )

    @shows_refusal
    def validate_begins(self, field: StringField) -> None:
        if self.first_date_of_original:
            self._first_day = read_date(field.data or "")

    def course(self) -> new.NewCourse:
        """For a form that is valid. A course's only assignment is open from the start."""
        title, start, zone = self.title.data or "", self.start.data or "", ""
        if ready := READY_PLANS.get(start):
            make = new.homework if ready.is_homework or self.is_for_platform else new.lecture
            found: Sequence[new.NewAssignment] = [make(title, ready.outline)]
        elif self.original:
            zone = self.original.zone
            found = new.next_term(assignments.of_course(db(), start), self._first_day)
            if [each.title for each in found] == [self.original.title]:
                found = [found[0]._replace(title=title)]
        else:
            found = READY_COURSES[start].assignments()
        if len(found) == 1:
            found = [found[0].opened()]
        # A student who joined by the code would be a second student, with no score sent.
        joining = not self.is_for_platform
        return new.NewCourse(
            title, found, zone, joining, self.original.language if self.original else ""
        )

"""The links between a course's pages."""

from collections.abc import Mapping, Sequence

from flask import request, session, url_for

from app.courses.assignment import Assignment, Kind
from app.i18n import _, pgettext
from app.web.navigation import Link, section


def class_links() -> list[Link]:
    own = [section(_("My courses"), "mine.show")] if session.get("resume") else []
    return [
        *own,
        section(pgettext("a link in the menu", "Join"), "join.show"),
        section(pgettext("a link in the menu", "Teach"), "teach.show"),
    ]


def _tabs(level: str, id: str, tabs: Mapping[str, str]) -> list[Link]:
    """Each tab names the blueprints of its pages. The first has the page that it opens."""
    here = (request.blueprint or "").removeprefix(f"teach.{level}.")
    return [
        Link(
            text,
            url_for(f"teach.{level}.{names.split()[0]}.show", staff_page_id=id),
            here in names.split(),
        )
        for text, names in tabs.items()
    ]


def course_links(
    course_id: str, scheduled: Sequence[Assignment], is_instructor: bool
) -> list[Link]:
    """The schedule appears with the second assignment."""
    tabs = {
        pgettext("a tab of a course", "Schedule"): "schedule",
        _("Students"): "students class_list merging",
    }
    if is_instructor:
        tabs |= {
            pgettext("a tab of a course", "Learning"): "learning",
            _("Grades"): "grades",
            _("Settings"): "manage",
        }
    first, *others = _tabs("course", course_id, tabs)
    is_inside = "teach.assignment" in request.blueprints
    if len(scheduled) == 1 and not first.current:
        url = url_for("teach.assignment.dashboard.show", staff_page_id=scheduled[0].id)
        first = Link(Kind(scheduled[0].kind).heading, url)
    return [first._replace(current=first.current or is_inside), *others]


def assignment_links(assignment: Assignment, is_instructor: bool) -> list[Link]:
    has_writing = any(page.written_parts for page in assignment.plan.pages)
    is_scheduled = is_instructor and assignment.kind != Kind.PRACTICE
    tabs = {
        (_("Dashboard"), "dashboard watch"): True,
        (pgettext("a tab of a course", "Plan"), "prepare editors"): True,
        (_("Dates and points"), "settings"): is_scheduled,
        (_("Scores"), "scores platform"): is_scheduled and assignment.policy.is_on,
        (_("Written answers"), "writing"): has_writing,
        (pgettext("a tab of a course", "Export"), "reports"): is_instructor,
    }
    return _tabs(
        "assignment", assignment.id, dict(tab for tab, is_shown in tabs.items() if is_shown)
    )

"""The links between a class's pages."""

from flask import request, session, url_for

from app.courses.assignment import Assignment
from app.web.navigation import Link, _section


def class_links() -> list[Link]:
    own_class = [Link("My class", url_for("work.home"))] if "resume" in session else []
    return [*own_class, _section("Join", "join.show"), _section("Teach", "teach.show")]


def staff_links(class_id: str, is_instructor: bool) -> list[Link]:
    tabs = {
        "Dashboard": "teach.class.dashboard.show",
        "Plan": "teach.class.prepare.show",
        **({"Homework": "teach.class.homework.scores.show"} if is_instructor else {}),
        "Written answers": "teach.class.writing.show",
        **({"Export and links": "teach.class.manage.show"} if is_instructor else {}),
    }
    return [
        Link(text, url_for(endpoint, class_id=class_id), _tab(endpoint) == _tab(request.endpoint))
        for text, endpoint in tabs.items()
    ]


def _tab(endpoint: str | None) -> list[str]:
    return (endpoint or "").split(".")[:3]


def homework_links(assignment: Assignment) -> list[Link]:
    tabs = {
        **({"Scores": "scores"} if assignment.policy.is_on else {}),
        "Dates and points": "settings",
        "Class list": "class_list",
        "Canvas and Moodle": "platform",
    }
    return [
        Link(
            text,
            url_for(f"teach.class.homework.{name}.show", class_id=assignment.id),
            request.blueprint == f"teach.class.homework.{name}",
        )
        for text, name in tabs.items()
    ]

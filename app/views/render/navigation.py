"""The links between pages."""

from collections.abc import Collection
from typing import NamedTuple

from flask import request, session, url_for

from app.classes.classroom import Classroom


class Link(NamedTuple):
    text: str
    url: str
    current: bool = False


class Position(NamedTuple):
    """Where a page stands in a sequence."""

    name: str
    back: Link | None
    next: Link | None
    page_ids: Collection[str]  # of the whole sequence
    is_held: bool  # whether only the instructor can move on


class PageLink(NamedTuple):
    """One page in the bar above a sequence."""

    id: str
    name: str
    url: str  # empty while the class is held to another page
    credited: bool
    current: bool


def _section(text: str, endpoint: str) -> Link:
    blueprint = endpoint.partition(".")[0]
    return Link(text, url_for(endpoint), blueprint in request.blueprints)


def site_links() -> list[Link]:
    return [
        _section("Guide", "guide.show"),
        _section("Examples", "examples.first"),
        _section("Workshop", "board.show"),
        _section("Lesson", "lesson.show"),
        _section("Practice", "practice.resume"),
        _section("Labs", "labs.index"),
        _section("Estimate", "estimate.survey.show"),
    ]


def estimate_links() -> list[Link]:
    tabs = {
        "A test and a survey": "survey.show",
        "A classifier: paste": "classifier.paste",
        "A classifier: files": "classifier.files",
        "A classifier: counts": "classifier.show",
    }
    return [
        Link(text, url_for(f"estimate.{name}"), request.endpoint == f"estimate.{name}")
        for text, name in tabs.items()
    ]


def class_links() -> list[Link]:
    own_class = [Link("My class", url_for("classroom.home"))] if "resume" in session else []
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


def homework_links(classroom: Classroom) -> list[Link]:
    tabs = {
        **({"Scores": "scores"} if classroom.assignment.is_on else {}),
        "Dates and points": "settings",
        "Class list": "class_list",
        "Canvas and Moodle": "platform",
    }
    return [
        Link(
            text,
            url_for(f"teach.class.homework.{name}.show", class_id=classroom.id),
            request.blueprint == f"teach.class.homework.{name}",
        )
        for text, name in tabs.items()
    ]

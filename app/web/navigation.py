"""The links between pages."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from flask import request, url_for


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


def section(text: str, endpoint: str) -> Link:
    blueprint = endpoint.partition(".")[0]
    return Link(text, url_for(endpoint), blueprint in request.blueprints)


def site_links() -> list[Link]:
    return [
        section("Guide", "guide.show"),
        section("Examples", "examples.first"),
        section("Workshop", "board.show"),
        section("Lesson", "lesson.show"),
        section("Practice", "practice.resume"),
        section("Labs", "labs.index"),
        section("Estimate", "estimate.survey.show"),
    ]


def neighbours(pages: Iterable[str], id: str) -> tuple[str | None, str | None]:
    """The pages before and after one, where there are any."""
    padded = [None, *pages, None]
    place = padded.index(id)
    return padded[place - 1], padded[place + 1]

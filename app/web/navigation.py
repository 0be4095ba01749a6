"""The links between pages."""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from urllib.parse import urljoin

from flask import request, url_for

from app.i18n import _
from app.web.context import settings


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


def section(text: str, endpoint: str, *other_blueprints: str) -> Link:
    blueprints = {endpoint.partition(".")[0], *other_blueprints}
    return Link(text, url_for(endpoint), not blueprints.isdisjoint(request.blueprints))


def site_links() -> list[Link]:
    on_the_path = ("start", "guide", "examples", "lesson", "practice", "diagnosis")
    return [
        section(_("Learn"), "path.show", *on_the_path),
        section(_("Board"), "board.show"),
        section(_("Labs"), "labs.index"),
        section(_("Your data"), "estimate.survey.show"),
    ]


def public_address(path: str) -> str:
    """The whole address of a path on this server, as other people reach it."""
    return urljoin(settings().public_url or request.host_url, path)


def neighbours(pages: Iterable[str], id: str) -> tuple[str | None, str | None]:
    """The pages before and after one, where there are any."""
    padded = [None, *pages, None]
    place = padded.index(id)
    return padded[place - 1], padded[place + 1]

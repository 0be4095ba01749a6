"""Pages in order, with Back and Next."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from app.engine.activity import AnyActivity
from app.web.activity import queries
from app.web.activity.queries import Learner
from app.web.context import db
from app.web.navigation import Link, PageLink, Position, neighbours

Page = TypeVar("Page", bound=AnyActivity, covariant=True)


@dataclass(frozen=True)
class PageSequence(Generic[Page]):
    learner: Learner
    names: Mapping[str, str]  # by page id
    activity: Callable[[str], Page]
    root_url: str
    held_to: str = ""  # the only page that can be opened, if the class is held to one
    has_back_and_next: bool = True
    way_out: Link | None = None  # where Next leads from the last page
    title: str = ""  # of all the pages together

    def last_votes(self) -> Mapping[str, str]:
        """On the pages that a vote has completed."""
        return {}

    def credited(self) -> Collection[str]:
        return queries.credited(db(), self.learner)

    def _link(self, id: str | None) -> Link | None:
        if id is None or self.held_to or not self.has_back_and_next:
            return None
        return Link(self.names[id], f"{self.root_url}/{id}")

    def position(self, id: str) -> Position:
        before, after = neighbours(self.names, id)
        back, onward = self._link(before), self._link(after)
        if after is None and not self.held_to:
            onward = self.way_out
        return Position(self.names[id], back, onward, self.names, bool(self.held_to))

    def page_links(self, current: str) -> list[PageLink]:
        credited = self.credited()
        return [
            PageLink(
                id,
                name,
                url=f"{self.root_url}/{id}" if self.held_to in ("", id) else "",
                credited=id in credited,
                current=id == current,
            )
            for id, name in self.names.items()
        ]

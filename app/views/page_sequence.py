"""Pages in order, with Back and Next: the guide, alone or in a class."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from app.classes.classroom import Enrollment
from app.classes.plans.pages import PRACTICE, PROBLEMS_TO_SOLVE, page_of
from app.classes.plans.plan import neighbours
from app.engine.activity import AnyActivity
from app.store import practice, results, workspaces
from app.store.workspaces import Learner
from app.views.http.context import db
from app.views.render.navigation import Link, PageLink, Position


@dataclass(frozen=True)
class PageSequence:
    learner: Learner
    names: Mapping[str, str]  # by page id
    activity: Callable[[str], AnyActivity]
    root_url: str
    held_to: str = ""  # the only page that can be opened, if the class is held to one
    has_back_and_next: bool = True
    last_votes: Callable[[], Mapping[str, str]] = dict  # on the pages that a vote has completed

    @classmethod
    def of_class(cls, enrollment: Enrollment, root_url: str, held_to: str = "") -> "PageSequence":
        classroom, member = enrollment
        activity = partial(classroom.activity, learner=member.id)
        last_votes = partial(results.last_votes, db(), classroom, member.id)
        return cls(
            Learner.of(enrollment),
            classroom.pages,
            activity,
            root_url,
            held_to,
            last_votes=last_votes,
        )

    def _link(self, id: str | None) -> Link | None:
        if id is None or self.held_to or not self.has_back_and_next:
            return None
        return Link(self.names[id], f"{self.root_url}/{id}")

    def position(self, activity_id: str) -> Position:
        id = page_of(activity_id)
        before, after = neighbours(self.names, id)
        back, onward = self._link(before), self._link(after)
        return Position(self.names[id], back, onward, self.names, bool(self.held_to))

    def page_links(self, current: str) -> list[PageLink]:
        credited = workspaces.credited(db(), self.learner) | set(self.last_votes())
        solved = practice.problems_solved(db(), self.learner.id) if PRACTICE in self.names else 0
        if solved >= PROBLEMS_TO_SOLVE:
            credited.add(PRACTICE)
        return [
            PageLink(
                id,
                name,
                url=f"{self.root_url}/{id}" if self.held_to in ("", id) else "",
                credited=id in credited,
                current=id == page_of(current),
            )
            for id, name in self.names.items()
        ]

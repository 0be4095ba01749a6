"""A run of pages with Back and Next: the guide, alone or in a class."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from app.engine.activity import Activity
from app.engine.workspace import Workspace
from app.store import workspaces
from app.store.workspaces import Learner
from app.views.activity_view import Context, Desk
from app.views.http.identity import db
from app.workshop.guide import SUMMARY


@dataclass
class Trail:
    learner: Learner
    pages: Mapping[str, str]
    root: str  # a page's address is this and its id
    activity: Callable[[str], Activity]

    def desk(self, id: str) -> Desk:
        return Desk(
            self.learner,
            self.activity(id),
            sheet_context=partial(self._way, id),
            page_context=self._credit,
        )

    def _way(self, id: str, _workspace: Workspace) -> Context:
        """The way through the pages, and for the summary the work on each."""
        ids = list(self.pages)
        place = ids.index(id)
        context = {
            "pages": self.pages,
            "root": self.root,
            "back": ids[place - 1] if place else None,
            "onward": ids[place + 1] if place + 1 < len(ids) else None,
        }
        if id != SUMMARY.id:
            return context
        worked = (each for each in map(self.activity, ids) if each.opening)
        return context | {"work": [(a, workspaces.load(db(), self.learner, a)) for a in worked]}

    def _credit(self, _workspace: Workspace) -> Context:
        return {"credited": workspaces.credited(db(), self.learner)}

"""An assignment's pages in order, and the changes that an instructor can make to them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import blake2s
from typing import Any

from app.courses.plans.kinds import OWN_KINDS
from app.courses.plans.kinds.built_in import BUILT_IN
from app.courses.plans.page import LETTERS, Content, Page
from app.engine.edit import Refused
from app.i18n import _
from app.learn import guide
from app.learn.practice.rules import page_of, practice_problem, seed_of
from app.learn.teachable import AnyTeachable

MAX_OWN_PAGES = 40

# A plan apart from any course: for each page, its id if it is built in, or else its content.
Outline = Sequence[str | Content]


@dataclass(frozen=True, repr=False)
class Plan:
    """It keeps the pages that have been dropped, because they may have work."""

    pages_ever: tuple[Page, ...] = ()
    deleted: tuple[str, ...] = ()  # no new page gets these ids, which a stale tab may still send to

    def __repr__(self) -> str:
        """Every poll's stamp is made from this, so it is short."""
        return f"Plan({self.version})"

    @cached_property
    def version(self) -> str:
        return blake2s(self.stored.encode(), digest_size=8).hexdigest()

    @cached_property
    def stored(self) -> str:
        return json.dumps(
            {"pages": list(map(_stored_page, self.pages_ever)), "deleted": self.deleted}
        )

    @cached_property
    def by_id(self) -> Mapping[str, Page]:
        return {page.id: page for page in self.pages_ever}

    @cached_property
    def pages(self) -> Sequence[Page]:
        return [page for page in self.pages_ever if not page.dropped]

    @cached_property
    def names(self) -> Mapping[str, str]:
        return {page.id: page.name for page in self.pages}

    @cached_property
    def names_ever(self) -> Mapping[str, str]:
        return {page.id: page.name for page in self.pages_ever}

    @cached_property
    def own_questions(self) -> Sequence[str]:
        return [page.id for page in self.pages_ever if page.kind.counts_votes]

    @cached_property
    def scored_pages(self) -> Sequence[Page]:
        """A page that is only read has no tasks, and so no points. Nor has a dropped page."""
        return [page for page in self.pages if page.tasks]

    @property
    def suggested_points(self) -> dict[str, Fraction]:
        return {page.id: page.kind.usual_points for page in self.scored_pages}

    @property
    def minutes(self) -> int:
        return sum(page.kind.minutes for page in self.pages)

    @property
    def outline(self) -> Outline:
        return [page.content or page.id for page in self.pages]

    def activity(self, id: str, learner: str = "") -> AnyTeachable:
        """`id` is a page's, or that of one practice problem."""
        if page_of(id) != id:
            return practice_problem(seed_of(id))
        return self.by_id[id].activity(learner)

    def page(self, id: str) -> Page:
        if id not in self.by_id:
            raise Refused(_("This plan has no such page."))
        return self.by_id[id]

    def with_page(self, id: str) -> "Plan":
        """Add a built-in page at the end, or put a dropped page back where it was."""
        if id in BUILT_IN and BUILT_IN[id].can_be_added and id not in self.by_id:
            return self._ending_with(Page(id, BUILT_IN[id]))
        return self._with_changed(replace(self.page(id), dropped=False))

    def with_own(self, content: Content, form_id: str = "") -> "Plan":
        if form_id and any(
            (it.form_id, it.content) == (form_id, content) for it in self.pages_ever
        ):
            return self
        return self._ending_with(self._new_page(content, form_id))

    def with_content(self, id: str, content: Content, choice_ids: str) -> "Plan":
        page = self.page(id)
        if type(page.content) is not type(content):
            raise Refused(_("That page is of another kind."))
        return self._with_changed(replace(page, kind=content, choice_ids=choice_ids))

    def dropping(self, id: str) -> "Plan":
        changed = self._with_changed(replace(self.page(id), dropped=True))
        if not changed.pages:
            raise Refused(
                _("A plan needs at least one page. Add another before you drop this one.")
            )
        return changed

    def deleting(self, id: str) -> "Plan":
        if id in self.names:
            raise Refused(_("That page is in the plan again, so it was not deleted."))
        if id not in self.by_id or id in BUILT_IN:
            return self
        return Plan(tuple(it for it in self.pages_ever if it.id != id), (*self.deleted, id))

    def moving(self, id: str, place: int) -> "Plan":
        """Put the page at a place among those that are not dropped, counted from 0."""
        page = self.page(id)
        others = [each for each in self.pages_ever if each is not page]
        later = [each for each in others if not each.dropped][place:]
        others.insert(others.index(later[0]) if later else len(others), page)
        return self._with_pages(others)

    def following(self, outline: Outline) -> "Plan":
        """Exactly these pages, with the others dropped. A page that is here keeps its work."""
        plan, chosen = self, dict[str, Page]()
        for wanted in outline:
            unused = (page for page in plan.pages_ever if page.id not in chosen)
            page = next((page for page in unused if wanted in (page.id, page.content)), None)
            if page is None:
                page = (
                    Page(wanted, BUILT_IN[wanted])
                    if isinstance(wanted, str)
                    else plan._new_page(wanted)
                )
                plan = plan._with_pages((*plan.pages_ever, page))
            chosen[page.id] = replace(page, dropped=False)
        others = (replace(it, dropped=True) for it in plan.pages_ever if it.id not in chosen)
        return self._with_pages((*chosen.values(), *others))

    def _new_page(self, content: Content, form_id: str = "") -> Page:
        if sum(page.content is not None for page in self.pages_ever) >= MAX_OWN_PAGES:
            raise Refused(
                _(
                    "A plan can have %(most)s pages of your own, counting those that you "
                    "have dropped. Delete a dropped page first.",
                    most=MAX_OWN_PAGES,
                )
            )
        prefix = f"{content.folder}/"
        used = (*self.by_id, *self.deleted)
        numbers = (int(id.removeprefix(prefix)) for id in used if id.startswith(prefix))
        return Page(f"{prefix}{max(numbers, default=0) + 1}", content, form_id=form_id)

    def _with_pages(self, pages: Iterable[Page]) -> "Plan":
        return replace(self, pages_ever=tuple(pages))

    def _with_changed(self, changed: Page) -> "Plan":
        return self._with_pages(changed if it.id == changed.id else it for it in self.pages_ever)

    def _ending_with(self, page: Page) -> "Plan":
        """A summary at the end stays there."""
        has_summary = bool(self.pages) and self.pages[-1].id == guide.SUMMARY.id
        return self._with_pages((*self.pages_ever, page)).moving(
            page.id, len(self.pages) - has_summary
        )


def _stored_page(page: Page) -> dict[str, object]:
    stored: dict[str, object] = {"id": page.id, "dropped": page.dropped, "form_id": page.form_id}
    if page.choice_ids != LETTERS:
        stored["choice_ids"] = page.choice_ids
    return stored | ({page.content.key: page.content.entries} if page.content else {})


def _page_from(stored: Mapping[str, Any]) -> Page:
    content = next(
        (it.from_stored(stored[key]) for key, it in OWN_KINDS.items() if key in stored), None
    )
    return Page(
        stored["id"],
        content or BUILT_IN[stored["id"]],
        stored["dropped"],
        stored["form_id"],
        stored.get("choice_ids", LETTERS),
    )


@lru_cache(maxsize=512)
def plan_from(stored: str) -> Plan:
    """Each change of the pacing loads the plan again, and each text is parsed only once."""
    plan = json.loads(stored)
    return Plan(tuple(map(_page_from, plan["pages"])), tuple(plan["deleted"]))

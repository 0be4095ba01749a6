"""A class's pages: the guide, and what its instructor has added."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.core.mixture import Channel, Problem
from app.engine.activity import Activity, Refused
from app.labs import LABS
from app.workshop import guide
from app.workshop.exercise import Exercise
from app.workshop.generator import Case, seed_for

MAX_EXTRAS = 20
PROBLEMS = "problems/"


class Extra(NamedTuple):
    """An added lab or problem. A problem without `givens` is generated for each student."""

    id: str
    givens: str = ""
    withdrawn: bool = False

    @property
    def name(self) -> str:
        if self.id in LABS:
            return f"Lab {list(LABS).index(self.id) + 1}"
        return f"Problem {self.id.removeprefix(PROBLEMS)}"

    @property
    def summary(self) -> str:
        if self.id in LABS:
            return LABS[self.id].title
        return str(self.problem or "differs for each student")

    @property
    def problem(self) -> Problem | None:
        if not self.givens:
            return None
        a, b, r = map(Fraction, self.givens.split())
        return Problem(Channel(a, b), r)


Extras = tuple[Extra, ...]


@lru_cache(maxsize=256)
def pages(extras: Extras, withdrawn_too: bool = False) -> dict[str, str]:
    """Each page's short name, in order. Problems follow step 5, and labs the conclusion."""
    added = [(extra.id, extra.name) for extra in extras if withdrawn_too or not extra.withdrawn]
    names: dict[str, str] = {}
    for id, name in guide.PAGES.items():
        if id in (guide.WRAP_UP.id, guide.SUMMARY.id):
            names.update(page for page in added if (page[0] in LABS) == (id == guide.SUMMARY.id))
        names[id] = name
    return names


def activity(extras: Extras, id: str, learner: str = "") -> Activity:
    """One of the pages, as the learner gets it."""
    if id in guide.PAGES:
        return guide.guide_page(id, learner)
    if id in LABS:
        return LABS[id]
    if problem := next(extra for extra in extras if extra.id == id).problem:
        return Exercise(id, "From your instructor", problem)
    return Exercise.from_seed(id, "One of your own", seed_for(f"{learner} {id}", tuple(Case)))


def same_for_all(extras: Extras) -> list[str]:
    """The pages that put the same questions to every student. A lab's follow its settings."""
    personal = {guide.UNSEEN, *(extra.id for extra in extras if not extra.givens)}
    return [id for id in pages(extras) if id not in personal]


def with_problem(extras: Extras, problem: Problem | None) -> Extras:
    number = 1 + sum(extra.id.startswith(PROBLEMS) for extra in extras)
    givens = " ".join(map(str, (*problem.channel, problem.r))) if problem else ""
    return _within_limit([*extras, Extra(f"{PROBLEMS}{number}", givens)])


def with_lab(extras: Extras, id: str) -> Extras:
    if id not in LABS:
        raise Refused("There is no such lab.")
    if id in (extra.id for extra in extras):
        return with_withdrawn(extras, id, False)
    return _within_limit([*extras, Extra(id)])


def with_withdrawn(extras: Extras, id: str, withdrawn: bool) -> Extras:
    if id not in (extra.id for extra in extras):
        raise Refused("This class has no such page.")
    return tuple(e._replace(withdrawn=withdrawn) if e.id == id else e for e in extras)


def _within_limit(extras: Sequence[Extra]) -> Extras:
    if len(extras) > MAX_EXTRAS:
        raise Refused(f"A class can have {MAX_EXTRAS} added pages, withdrawn ones included.")
    return tuple(extras)

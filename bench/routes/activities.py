"""Every activity, at each of its addresses: the page, the edits and a preview of each beat."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from html import unescape
from itertools import product
from random import Random

from app.courses.assignment import member_id
from app.courses.course import Role, staff_enrollment
from app.courses.plans.kinds.built_in import BUILT_IN
from app.courses.queries import assignments
from app.engine.activity import AnyActivity
from app.engine.field import Field, NumberSetting
from app.learn import guide
from app.learn.board.board import FREE_BOARD
from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.routes import seeded_page
from app.learn.examples.rules import EXAMPLES
from app.learn.generator import ALL_SEEDS
from app.learn.labs import LABS
from app.learn.lesson.rules import LESSON
from app.learn.lesson.shift import SHIFT_LESSON
from app.learn.practice.rules import PRACTICE, practice_problem
from app.learn.start.story import START
from app.parsing.numerals import Unreadable
from bench.routes.site import Case, Site

ROUNDS = 3  # each has a new student, new seeds and new settings
_MOVES = re.compile(r'\["([\w-]+=[^"]*)"|value="(marker-\d=[SN])"')  # a handle's stops, and markers


def _new_text(field: Field, opening: str, rng: Random) -> str:
    if field.options:
        return rng.choice([it for it in field.options if it])
    if not isinstance(field, NumberSetting):
        return rng.choice(["{}/97", "{}%", "about {} out of 97"]).format(rng.randint(1, 96))
    for _ in range(20):
        with suppress(Unreadable):
            field.read(text := re.sub(r"\d(?=\D*$)", str(rng.randint(1, 9)), opening))
            return text
    return opening


@dataclass
class Walk(Case):
    make: Callable[[Site], AnyActivity] | None = None

    def steps(self, site: Site) -> Iterator[tuple[str, dict]]:
        for student in range(1, ROUNDS + 1):
            site.arrive(student, f"{site.rng.getrandbits(64):022}")
            activity = self.make(site)
            site.names["seed"] = activity.id.rpartition("/")[2]
            site.names["tab"] = f"t{site.rng.getrandbits(40)}{student}"
            for beat in activity.beats or [None]:
                for label, form in self._at(site, activity, beat):
                    yield f"{beat.id if beat else ''} {label}".strip(), form

    def _at(self, site: Site, activity: AnyActivity, beat) -> Iterator[tuple[str, dict]]:
        method, path = self.line.split()

        def edit(change: str) -> dict:
            site.names["n"] += 1
            name, value = change.split("=", 1)
            return {"tab": site.names["tab"], f"edit.{site.names['n']}.9999999.{name}": value}

        opened, more = edit(f"beat={beat.id}") if beat else {"tab": "a"}, {}
        if path.startswith("/embed"):
            opened = {"beat": beat.id} if beat else {}
            if site.send(f"GET {path}", **opened).status == 404:
                return  # this beat has no picture
            more = site.hidden() if method == "POST" else opened
        elif self.note == "edit" and beat:
            yield "opening", opened
        elif "/students/" not in path:  # the staff see the whole page
            site.send(f"POST {path}", htmx=True, **opened)
        elif beat and beat is not activity.beats[0]:
            return
        if method == "GET":
            yield "", more
            return
        moves = ["".join(it) for it in _MOVES.findall(unescape(site.last.text))]
        moves = [it for it in moves if activity.can_preview(it.partition("=")[0])]
        if self.note == "preview":
            yield from [("", more | {"preview": site.rng.choice(moves)})] if moves else ()
            return
        names = [beat.answer] if beat else sorted(activity.answer_names)[:1]
        names += [it.name for it in getattr(beat, "fields", {}).values()][-1:]
        for field in filter(None, map(activity.editable_field, names)):
            text = _new_text(field, activity.opening.text[field.name], site.rng)
            yield field.name, edit(f"{field.name}={text}")
        if moves:
            yield "move", edit(site.rng.choice(moves))


def _in_class(name: str, page: str, site: Site, is_staff: bool = False) -> AnyActivity:
    if page == PRACTICE:
        return _practice(site)
    assignment = assignments.with_id(site.db, site.names[name])
    holder = staff_enrollment(site.names["c"], Role.DEMO).id if is_staff else site.enrollment
    return assignment.activity(page, member_id(holder, assignment.id))


def _practice(site: Site) -> AnyActivity:
    return practice_problem(site.rng.randrange(ALL_SEEDS))


def _addresses() -> Iterator[tuple[str, Callable]]:
    fixed = [START, LESSON, SHIFT_LESSON, *EXAMPLES.values(), *LABS.values()]
    own = {f"/{it.id}": lambda _, it=it: it for it in fixed}
    own |= {f"/{id}": lambda site, id=id: guide.guide_page(id, site.learner) for id in guide.PAGES}
    own |= {"/": lambda _: FREE_BOARD, "/practice/{seed}": _practice}
    for topic in Topic:
        own[f"/diagnosis/{topic}/{{seed}}"] = partial(
            lambda topic, site: seeded_page(topic, site.rng.randrange(ALL_SEEDS)), topic
        )
    yield from own.items()
    yield from ((f"/embed{path}".rstrip("/"), make) for path, make in own.items())
    pages = [id for id, kind in BUILT_IN.items() if kind.can_be_added]
    for page in [*pages, "scenarios/1", "questions/1"]:
        address, make = page + "/{seed}" * (page == PRACTICE), partial(_in_class, "all", page)
        yield f"/class/{{all}}/{address}", make
        yield f"/teach/{{all}}/projector/{address}", partial(make, is_staff=True)
        yield f"/teach/{{all}}/students/2/{page}", make
        if page in (*guide.PAGES, PRACTICE):
            yield f"/class/{address}", partial(_in_class, "c", page)


def walks() -> Iterator[Walk]:
    for (path, make), note in product(_addresses(), ("", "edit", "preview")):
        if not note:
            yield Walk(f"GET {path}", make=make)
        elif "/students/" not in path and not (path.startswith("/embed") and note == "edit"):
            yield Walk(f"POST {path}", note=note, htmx=True, writing=note == "edit", make=make)

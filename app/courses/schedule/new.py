"""What a new assignment or a new course starts from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from app.courses.assignment import Assignment, Kind, State, on_schedule
from app.courses.course import MAX_TITLE
from app.courses.grading.policy import DEFAULT_POLICY, GradingPolicy
from app.courses.grading.times import local_date
from app.courses.plans.plan import Outline, Plan
from app.courses.stored_words import assignment_title
from app.engine.idea import Idea
from app.i18n import ENGLISH, in_every_language, using
from app.learn.ideas.pages import CHECK_TITLES, practice_page
from app.parsing.words import folded


class NewAssignment(NamedTuple):
    title: str
    kind: Kind
    plan: Plan
    policy: GradingPolicy = DEFAULT_POLICY
    state: State = State.DRAFT
    origin: str = ""  # see Assignment. If it is empty, the new one is its own origin.

    def opened(self) -> "NewAssignment":
        return self._replace(state=State.OPEN)


class NewCourse(NamedTuple):
    title: str
    assignments: Sequence[NewAssignment]
    zone: str = ""
    joining: bool = True
    language: str = ""


def lecture(title: str, outline: Outline) -> NewAssignment:
    return NewAssignment(title, Kind.LECTURE, Plan().following(outline))


def homework(title: str, outline: Outline) -> NewAssignment:
    plan = Plan().following(outline)
    points: Mapping[str, Fraction] = plan.suggested_points
    return NewAssignment(title, Kind.HOMEWORK, plan, GradingPolicy(is_on=True, points=points))


def check(page: str) -> NewAssignment:
    return NewAssignment(CHECK_TITLES[page], Kind.CHECK, Plan().following([page]))


def practice(idea: Idea) -> NewAssignment:
    """A course has one for each idea, and finds it again by its origin."""
    page = practice_page(idea)
    with using(ENGLISH):
        title = str(idea.label)
    return NewAssignment(
        title, Kind.PRACTICE, Plan().following([page]), state=State.OPEN, origin=page
    )


def copy_of(original: Assignment) -> NewAssignment:
    """It has the plan, the points, the rules and the rubrics, and no dates."""
    plan = Plan().following(original.plan.outline)
    policy = original.policy.for_copy(dict(zip(original.pages, plan.names, strict=True)))
    return NewAssignment(
        original.title, Kind(original.kind), plan, replace(policy, opens=None, due=None)
    )


def first_time(assignments: Sequence[Assignment]) -> float | None:
    times = (at for each in assignments for at in (each.policy.opens, each.policy.due) if at)
    return min(times, default=None)


def next_term(assignments: Sequence[Assignment], begins: date | None) -> list[NewAssignment]:
    """The first date moves to `begins`, and every other date moves by as many days.

    What was given to students with an opening time opens by itself again. The rest waits.
    """
    first, copies = first_time(assignments), []
    for each in on_schedule(assignments):
        new = copy_of(each)._replace(origin=each.origin)
        if first and begins:
            zone = each.course.zone
            dated = each.policy.moved(zone, (begins - local_date(first, zone)).days)
            new = new._replace(policy=replace(new.policy, opens=dated.opens, due=dated.due))
        opens_itself = each.kind != Kind.LECTURE and each.state != State.DRAFT and new.policy.opens
        copies.append(new.opened() if opens_itself else new)
    return copies


def _folded_forms(title: str) -> set[str]:
    return set(map(folded, in_every_language(assignment_title(title))))


def unused_title(title: str, taken: Collection[str]) -> str:
    """The gradebook and the report tell assignments apart by their titles."""
    used = set().union(*map(_folded_forms, taken))
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    titles = (title[: MAX_TITLE - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in titles if used.isdisjoint(_folded_forms(each)))

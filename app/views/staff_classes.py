"""The classes whose keys this browser holds, and what a new class can start from."""

from collections.abc import Collection

from app.classes.classroom import Classroom
from app.classes.homework.assignment import NO_ASSIGNMENT, Assignment
from app.classes.plans.plan import Plan
from app.classes.plans.ready import READY_PLANS
from app.engine.errors import Refused
from app.store import assistants, classes, launches
from app.views.http.context import db
from app.views.http.identity import instructor_keys, remember

MAX_CLASSES = 30  # their keys must fit in one cookie


def own_classes() -> list[Classroom]:
    return classes.with_keys(db(), instructor_keys().values())


def opened_by(keys: Collection[str]) -> list[Classroom]:
    return [*classes.with_keys(db(), keys), *assistants.with_keys(db(), keys)]


def _working_keys() -> dict[str, str]:
    held = instructor_keys()
    return {each.id: held[each.id] for each in opened_by(held.values())}


def require_room_in_cookie() -> None:
    if len(_working_keys()) >= MAX_CLASSES:
        raise Refused(f"One browser can hold {MAX_CLASSES} classes. Delete one first.")


def hold_class(class_id: str, key: str) -> None:
    """The key goes into the cookie, and those that no longer open a class leave it.

    If the cookie is full, so does the key of a class that a platform's link can open again.
    """
    others = {id: held for id, held in _working_keys().items() if id != class_id}
    if len(others) >= MAX_CLASSES and (linked := launches.links_of(db(), *others)):
        del others[linked[0].class_id]
    remember("keys", others | {class_id: key})


def starting_point(start: str) -> tuple[Plan, Assignment]:
    """`start` is the id of a ready plan, or of one of this browser's classes to copy."""
    if ready := READY_PLANS.get(start):
        return ready.plan, NO_ASSIGNMENT
    if not (original := next((it for it in own_classes() if it.id == start), None)):
        raise Refused("This browser is not the instructor of that class, so it cannot copy it.")
    plan = Plan().following(original.plan.outline)
    return plan, original.assignment.for_copy(dict(zip(original.pages, plan.names, strict=True)))

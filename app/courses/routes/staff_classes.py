"""The classes whose keys this browser holds, and what a new class can start from."""

from collections.abc import Collection

from flask import session

from app.courses.assignment import Assignment
from app.courses.grading.policy import DEFAULT_POLICY, GradingPolicy
from app.courses.lti.queries import launches
from app.courses.plans.plan import Plan
from app.courses.plans.ready import READY_PLANS
from app.courses.queries import assistants, classes
from app.courses.routes.signed_in import instructor_keys
from app.engine.edit import Refused
from app.web.context import db
from app.web.identity import remember

MAX_CLASSES = 30  # their keys must fit in one cookie
# These are in the cookie, beside the keys.
SPARE_KEYS = "spare_keys"  # see keys.py
_LAUNCHED = "launched"  # the ids of the classes whose keys came by a launch


def own_classes() -> list[Assignment]:
    return classes.with_keys(db(), instructor_keys().values())


def opened_by(keys: Collection[str]) -> list[Assignment]:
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
    if len(others) >= MAX_CLASSES and (linked := launches.launchable(db(), *others)):
        del others[min(linked)]
    remember("keys", others | {class_id: key})


def hold_key(class_id: str, key: str) -> None:
    if instructor_keys().get(class_id) != key:
        remember("keys", instructor_keys() | {class_id: key})


def hold_used_spare_keys() -> None:
    """Take up any key that was put to use by a request whose reply did not arrive."""
    for key in session.get(SPARE_KEYS, ()):
        if assignment := classes.with_key(db(), key):
            hold_key(assignment.id, key)


def hold_launched_class(class_id: str, key: str) -> None:
    launched = launched_classes() | ({class_id} - _working_keys().keys())
    hold_class(class_id, key)
    remember(_LAUNCHED, sorted(launched & instructor_keys().keys()))


def launched_classes() -> set[str]:
    return set(session.get(_LAUNCHED, ()))


def drop_launched_classes() -> bool:
    """Give up each key that a launch gave or can give again, and say whether there was one.

    Any other key may be its class's only one, so that is left for Sign out, which asks first.
    """
    hold_used_spare_keys()
    held = instructor_keys()
    dropped = launched_classes() | launches.launchable(db(), *held)
    remember("keys", {id: key for id, key in held.items() if id not in dropped})
    for name in (SPARE_KEYS, _LAUNCHED):
        session.pop(name, None)
    return not dropped.isdisjoint(held)


def starting_point(start: str) -> tuple[Plan, GradingPolicy]:
    """`start` is the id of a ready plan, or of one of this browser's classes to copy."""
    if ready := READY_PLANS.get(start):
        return ready.plan, DEFAULT_POLICY
    if not (original := next((it for it in own_classes() if it.id == start), None)):
        raise Refused("This browser is not the instructor of that class, so it cannot copy it.")
    plan = Plan().following(original.plan.outline)
    return plan, original.policy.for_copy(dict(zip(original.pages, plan.names, strict=True)))

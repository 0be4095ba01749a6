"""The staff keys that this browser holds, one for each course.

A new key is put in the cookie as a spare before it is used, so that a reply can be lost. A form
that creates a course or replaces its link names one. If the form is sent twice it uses the same
key, and if the reply never comes the browser holds the key anyway.
"""

import secrets

from flask import request, session

from app.courses.course import StaffAccess
from app.courses.queries import revoked, staff
from app.digests import fingerprint
from app.engine.edit import Refused
from app.i18n import _
from app.web.context import db
from app.web.identity import remember

MAX_COURSES = 30  # their keys must fit in one cookie
MAX_SPARE = 5
SPARE_KEYS = "spare_keys"  # in the cookie


def held_keys() -> dict[str, str]:
    """By the id of the course."""
    return dict(session.get("keys", {}))


def held_access() -> list[StaffAccess]:
    """What the keys that still work open."""
    return sorted(staff.with_keys(db(), held_keys().values()), key=lambda each: each.course.title)


def require_room_in_cookie() -> None:
    if len(held_access()) >= MAX_COURSES:
        raise Refused(
            _("One browser can hold %(most)s courses. Delete one first.", most=MAX_COURSES)
        )


def hold_course(course_id: str, key: str) -> None:
    """The key goes into the cookie, and those that no longer open a course leave it.

    If the cookie is full, so does a key that a platform's link can give again.
    """
    others = [each for each in held_access() if each.course.id != course_id]
    if len(others) >= MAX_COURSES and (launched := [each for each in others if each.expires]):
        others.remove(launched[0])
    remember("keys", {each.course.id: each.key for each in others} | {course_id: key})


def hold_key(course_id: str, key: str) -> None:
    if held_keys().get(course_id) != key:
        remember("keys", held_keys() | {course_id: key})


def new_key() -> str:
    return secrets.token_urlsafe(16)


def hold_used_spare_keys() -> None:
    """Take up any key that was put to use by a request whose reply did not arrive."""
    for access in staff.with_keys(db(), session.get(SPARE_KEYS, ())):
        hold_key(access.course.id, access.key)


def offer_spare_key() -> str:
    """Put a new key in the cookie, and give the id by which a form names it."""
    hold_used_spare_keys()  # before the oldest is dropped
    key = new_key()
    remember(SPARE_KEYS, [*session.get(SPARE_KEYS, ()), key][-MAX_SPARE:])
    return fingerprint(key)


def posted_spare_key() -> str | None:
    """The key that the form names, unless it is too old or has been used and replaced since."""
    if not (key_id := request.form.get("key_id")):
        return new_key()
    key = next((key for key in session.get(SPARE_KEYS, ()) if fingerprint(key) == key_id), None)
    return None if key is None or revoked.find(db(), key) else key

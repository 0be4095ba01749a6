"""Instructor keys. A new one is put in the cookie before it is used, so that a reply can be lost.

A form that creates a class or replaces its link names one of the cookie's spare keys. If the form
is sent twice it uses the same key, and if the reply never comes the browser holds the key anyway.
"""

import secrets

from flask import request, session

from app.courses.queries import revoked
from app.courses.routes.staff_classes import SPARE_KEYS, hold_used_spare_keys
from app.digests import fingerprint
from app.web.context import db
from app.web.identity import remember

MAX_SPARE = 5


def new_key() -> str:
    return secrets.token_urlsafe(16)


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
    return None if key is None or revoked.reason_for(db(), key) else key

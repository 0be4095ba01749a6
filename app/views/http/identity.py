"""Who is asking. The cookie holds random secrets, and the database only their hashes."""

import secrets

from flask import session

from app.classes.classroom import Enrollment
from app.classes.codes import digest
from app.store import members
from app.store.workspaces import Learner
from app.views.http.context import db


def remember(name: str, secret: object) -> None:
    session[name] = secret
    session.permanent = True


def visitor() -> Learner:
    """This browser's own learner, outside any class. The first call gives the browser one."""
    if "learner" not in session:
        remember("learner", secrets.token_urlsafe(16))
    return Learner(digest(session["learner"])[:24])


def current_enrollment() -> Enrollment | None:
    return members.with_resume_code(db(), session["resume"]) if "resume" in session else None


def instructor_keys() -> dict[str, str]:
    """The keys to the classes that this browser teaches, by class id."""
    return dict(session.get("keys", {}))

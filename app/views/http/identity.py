"""Who is asking. The cookie holds random secrets, and the database only their hashes."""

import secrets

from flask import current_app, session

from app.classes.classroom import Seat
from app.classes.codes import digest
from app.config import Settings
from app.store import members
from app.store.database import Database
from app.store.workspaces import Learner


def db() -> Database:
    database: Database = current_app.extensions["db"]
    return database


def settings() -> Settings:
    chosen: Settings = current_app.extensions["settings"]
    return chosen


def remember(name: str, secret: object) -> None:
    session[name] = secret
    session.permanent = True


def visitor() -> Learner:
    """This browser's own learner, outside any class."""
    if "learner" not in session:
        remember("learner", secrets.token_urlsafe(16))
    return Learner(digest(session["learner"])[:24])


def seat() -> Seat | None:
    """This browser's place in a class, which its resume code holds."""
    return members.resume(db(), session["resume"]) if "resume" in session else None


def instructor_keys() -> dict[str, str]:
    """The keys to the classes that this browser teaches, by class."""
    return dict(session.get("keys", {}))

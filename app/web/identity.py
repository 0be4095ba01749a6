"""Who is asking. The cookie holds random secrets, and the database only their hashes."""

import secrets

from flask import request, session

from app.digests import digest
from app.web.activity.queries import Learner


def remember(name: str, secret: object) -> None:
    session[name] = secret
    session.permanent = True


def visitor_secret() -> str:
    """The first call gives the browser one."""
    if "learner" not in session:
        remember("learner", secrets.token_urlsafe(16))
    return str(session["learner"])


def visitor() -> Learner:
    """This browser's own learner, outside any class."""
    return Learner(digest(visitor_secret())[:24])


def owner_mark(learner_id: str) -> str:
    """It marks a page's unsent edits, so that they never go to the browser's next user."""
    return digest(learner_id)[:8]


def is_posted_for(learner_id: str) -> bool:
    """False if the request holds edits that were made by someone else."""
    return (owner := request.form.get("owner")) is None or owner == owner_mark(learner_id)

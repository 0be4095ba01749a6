"""What the current request can reach: the server's services, and who made the request."""

from collections.abc import Collection

from flask import current_app, request

from app.config import Settings
from app.labs.common.jobs import Jobs
from app.lti.sender import ScoreSender
from app.store.database import Database
from app.store.live import LiveClasses


def db() -> Database:
    database: Database = current_app.extensions["db"]
    return database


def live_classes() -> LiveClasses:
    classes: LiveClasses = current_app.extensions["live"]
    return classes


def settings() -> Settings:
    server_settings: Settings = current_app.extensions["settings"]
    return server_settings


def jobs() -> Jobs:
    runner: Jobs = current_app.extensions["jobs"]
    return runner


def score_sender() -> ScoreSender:
    sender: ScoreSender = current_app.extensions["scores"]
    return sender


def is_htmx() -> bool:
    return "HTTP_HX_REQUEST" in request.environ


def shown_regions() -> Collection[str]:
    """The versions of the regions that the page which sent the request already shows."""
    entries = request.form if request.method == "POST" else request.args
    return frozenset(entries.get("shown", "").split()) if is_htmx() else ()

"""What the current request can reach: the server's services, and who made the request."""

from flask import current_app, request

from app.config import Settings
from app.labs.common.jobs import Jobs
from app.lti.sender import ScoreSender
from app.server.background import Background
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


def background() -> Background:
    """It is not the labs' process, so that no visitor's fit can hold up an instructor."""
    found: Background = current_app.extensions["background"]
    return found

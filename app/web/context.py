"""What the current request can reach: the server's services."""

from flask import current_app, request

from app.config import Settings
from app.db.database import Database
from app.web.background import Background
from app.web.jobs import Jobs


def db() -> Database:
    database: Database = current_app.extensions["db"]
    return database


def settings() -> Settings:
    server_settings: Settings = current_app.extensions["settings"]
    return server_settings


def jobs() -> Jobs:
    runner: Jobs = current_app.extensions["jobs"]
    return runner


def is_htmx() -> bool:
    return "HTTP_HX_REQUEST" in request.environ


def background() -> Background:
    """It is not the labs' process, so that no visitor's fit can hold up an instructor."""
    found: Background = current_app.extensions["background"]
    return found

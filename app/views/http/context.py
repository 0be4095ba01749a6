"""What the current request can reach: the server's services, and who made the request."""

from flask import current_app, request

from app.config import Settings
from app.labs.common.jobs import Jobs
from app.lti.sender import ScoreSender
from app.store.database import Database


def db() -> Database:
    database: Database = current_app.extensions["db"]
    return database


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
    return "HX-Request" in request.headers

"""Assemble the Flask application."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, request

from app.config import Settings
from app.lti.sender import ScoreSender
from app.server import proxy
from app.server.background import Background
from app.server.cookie import CookieSessions
from app.server.jobs import JobRunner
from app.server.request_body import RequireWholeBody, largest_body
from app.store import deletion
from app.store.database import Database
from app.store.live import LiveClasses
from app.views import pages, teach
from app.views.http import assets, compression, errors, security
from app.views.render import templating


def _folder(name: str) -> Path:
    """A wheel carries templates/ and static/ inside the package; a checkout has them next to it."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


class _Application(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine, and Flask would inspect each one for every request."""
        return func


def _limit_body() -> None:
    request.max_content_length = largest_body(request.environ)


def build(settings: Settings, key: str = "", fitting: Background | None = None) -> Flask:
    """A worker is given the secret key, so that it can start while the database is down."""
    app = _Application("app", template_folder=_folder("templates"), static_folder=_folder("static"))
    db = Database(settings.data_dir, settings.database_url)
    key = key or db.prepare()
    app.extensions.update(
        db=db,
        settings=settings,
        jobs=JobRunner(fitting),
        live=LiveClasses(db),
        scores=ScoreSender(db),
    )
    app.config.update(
        SECRET_KEY=key,
        # Cookies ignore ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"baserate-{sha256(key.encode()).hexdigest()[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
    )
    app.session_interface = CookieSessions(app)
    app.before_request(_limit_body)  # before the CSRF check reads the form
    for part in (compression, templating, assets, security, errors):
        part.install(app)
    proxy.install(app, settings)
    app.wsgi_app = RequireWholeBody(app.wsgi_app)  # type: ignore[method-assign]
    for blueprint in (*pages.BLUEPRINTS, teach.blueprint):
        app.register_blueprint(blueprint)
    return app


def start_upkeep(app: Flask) -> None:
    """Take up the work that goes on between requests, which an earlier process may have left."""
    app.extensions["db"].truncate_log()
    deletion.resume(app.extensions["db"])
    app.extensions["scores"].start_if_needed()

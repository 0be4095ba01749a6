"""Assemble the Flask application."""

from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.middleware.proxy_fix import ProxyFix

from app.config import Settings, folder_of
from app.courses import urls as courses
from app.courses.live.queries.overview import LiveClasses
from app.courses.lti.sender import ScoreSender
from app.courses.queries import deletion
from app.courses.roster.queries.expiry import UploadExpiry
from app.db.database import Database
from app.estimate import urls as estimate
from app.learn import urls as learn
from app.web import (
    assets,
    compression,
    errors,
    language,
    request_body,
    routes,
    security,
    templating,
)
from app.web.background import Background
from app.web.cookies import CookieSessions
from app.web.jobs import Jobs


def services(settings: Settings) -> dict[str, object]:
    """All that an application holds between requests."""
    db = Database(settings.data_dir, settings.database_url)
    return {
        "db": db,
        "settings": settings,
        "jobs": Jobs(settings.fits_dir),
        "background": Background(),
        "live": LiveClasses(db),
        "scores": ScoreSender(db),
        "uploads": UploadExpiry(db),
    }


def build(settings: Settings, key: str = "") -> Flask:
    """A worker is given the secret key, so that it can start while the database is down."""
    app = Flask("app", template_folder=folder_of("templates"), static_folder=None)
    app.extensions.update(services(settings))
    key = key or app.extensions["db"].prepare()
    app.config.update(
        SECRET_KEY=key,
        # Cookies ignore ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"baserate-{sha256(key.encode()).hexdigest()[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
    )
    app.session_interface = CookieSessions(app)
    compression.install(app)
    for part in (
        templating,
        language,
        request_body,
        assets,
        security,
        errors,
        learn,
        estimate,
        courses,
    ):
        part.install(app)
    app.register_blueprint(routes.blueprint)
    if prefix := urlsplit(settings.public_url).path:
        app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {prefix: app.wsgi_app})  # type: ignore[method-assign]
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
    return app


def start_upkeep(app: Flask) -> None:
    """Take up the work that goes on between requests, which an earlier process may have left."""
    app.extensions["db"].truncate_log()
    deletion.resume(app.extensions["db"])
    for name in ("scores", "uploads"):
        app.extensions[name].start_if_needed()

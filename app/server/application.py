"""Assemble the Flask application."""

from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from flask import Flask
from flask_compress import Compress

from app.config import Settings
from app.server import proxy
from app.server.cookie import CookieSessions
from app.server.jobs import JobRunner
from app.server.request_body import RequireWholeBody
from app.store.database import Database
from app.views import pages, teach
from app.views.http import assets, errors, security
from app.views.render import templating

MAX_REQUEST_BYTES = 256 * 1024


def _folder(name: str) -> Path:
    """A wheel carries templates/ and static/ inside the package; a checkout has them next to it."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def build(settings: Settings, key: str = "") -> Flask:
    """A worker is given the secret key, so that it can start while the database is down."""
    app = Flask("app", template_folder=_folder("templates"), static_folder=_folder("static"))
    db = Database(settings.data_dir, settings.database_url)
    key = key or db.prepare()
    db.truncate_log()  # a process may have ended while it was waiting to do this
    app.extensions.update(db=db, settings=settings, jobs=JobRunner())
    app.config.update(
        SECRET_KEY=key,
        # Cookies ignore ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"baserate-{sha256(key.encode()).hexdigest()[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_LEVEL=1,
        COMPRESS_ALGORITHM_STREAMING=["deflate"],
    )
    app.session_interface = CookieSessions()
    Compress(app)
    for part in (templating, assets, security, errors):
        part.install(app)
    proxy.install(app, settings)
    app.wsgi_app = RequireWholeBody(app.wsgi_app, MAX_REQUEST_BYTES)  # type: ignore[method-assign]
    for blueprint in (*pages.BLUEPRINTS, teach.blueprint):
        app.register_blueprint(blueprint)
    return app

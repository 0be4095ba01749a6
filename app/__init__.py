"""Base Rate Workshop: an interactive lesson on label shift."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(
    data_dir: str | Path | None = None, *, public_url: str | None = None, proxies: int = 0
) -> "Flask":
    """The WSGI application, with its database migrated. See docs/interface.md."""
    # Imported here so that the lower packages can be used without loading Flask or SQLAlchemy.
    from app.config import Settings
    from app.factory import build, start_upkeep

    app = build(Settings.read(data_dir, public_url, proxies))
    start_upkeep(app)
    return app

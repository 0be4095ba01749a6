"""Static files, under addresses that change with their content so that browsers can keep them."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import PurePath
from typing import NamedTuple

from flask import Flask, request
from werkzeug import Request, Response
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from app.config import folder_of

_HEADERS = {
    "Cache-Control": "public, max-age=31536000",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}
# Windows may have other ideas of these, and a browser refuses a script of the wrong type.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_SOURCES = ("css/", "js/")  # of the bundle


class _Assets(NamedTuple):
    path: str
    files: dict[str, bytes]
    compressed: dict[str, bytes]


@cache
def _assets() -> _Assets:
    """The files are read once, so restart the server after changing one."""
    folder = folder_of("static")
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    names = (path.relative_to(folder).as_posix() for path in paths)
    files = {name: (folder / name).read_bytes() for name in names if not name.startswith(_SOURCES)}
    # The bundle names the font by a relative path, so all the files share one version.
    version = sha256(b"".join(files.values())).hexdigest()[:8]
    compressed = {name: gzip.compress(data) for name, data in files.items()}
    return _Assets(f"/static/{version}", files, compressed)


def asset(name: str) -> str:
    return f"{request.script_root}{_assets().path}/{name}"


@Request.application
def _serve(wanted: Request) -> Response:
    if (name := wanted.path[1:]) not in _assets().files:
        raise NotFound
    reply = Response(headers=_HEADERS, mimetype=_TYPES.get(PurePath(name).suffix, "text/plain"))
    if wanted.accept_encodings["gzip"]:
        reply.content_encoding = "gzip"
    reply.set_data((_assets().compressed if reply.content_encoding else _assets().files)[name])
    return reply


def install(app: Flask) -> None:
    app.jinja_env.globals.update(asset=asset)
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {_assets().path: _serve})  # type: ignore[method-assign]

"""Static files, under addresses that change with their content so that browsers can keep them."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import PurePath
from typing import NamedTuple

from flask import Flask, request
from rcssmin import cssmin
from rjsmin import jsmin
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
# Each of these is joined from several files, in order. There is no build step.
_PARTS = {
    "all": (
        "site",
        "activity",
        "pictures",
        "handles",
        "board",
        "beats",
        "reading",
        "pacing",
        "crowd",
    ),
    "labs": ("figures", "lab-pages"),
    "courses": ("teach", "dashboard", "plan", "projector", "votes", "paper", "homework", "course"),
}


class _Assets(NamedTuple):
    path: str
    files: dict[str, bytes]
    compressed: dict[str, bytes]


@cache
def _assets() -> _Assets:
    """The files are read once, so restart the server after changing one."""
    folder = folder_of("static")
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    for folder_name, minified in (("js/", jsmin), ("css/", cssmin)):
        files |= {name: minified(it) for name, it in files.items() if name.startswith(folder_name)}
    for name, parts in _PARTS.items():
        files[f"css/{name}.css"] = b"\n".join(files[f"css/{part}.css"] for part in parts)
    # Modules import each other by relative paths, so all the files share one version.
    version = sha256(b"".join(files.values())).hexdigest()[:8]
    compressed = {name: gzip.compress(data) for name, data in files.items()}
    return _Assets(f"/static/{version}", files, compressed)


def asset(name: str) -> str:
    return f"{request.script_root}{_assets().path}/{name}"


def script_urls(folder: str) -> list[str]:
    return [
        asset(it) for it in _assets().files if it.startswith(f"{folder}/") and it.endswith(".js")
    ]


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
    app.jinja_env.globals.update(asset=asset, script_urls=script_urls)
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {_assets().path: _serve})  # type: ignore[method-assign]

"""Static files, under addresses that change with their content so that browsers can keep them."""

import gzip
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, url_for

from app.views.http.compression import accepts_gzip

YEAR = 365 * 24 * 3600
# Each of these is joined from several files, in order. There is no build step.
_PARTS = {
    "all": ("site", "activity", "pictures", "handles", "board", "beats", "reading", "pacing"),
    "labs": ("figures", "lab-pages"),
    "classes": ("teach", "dashboard", "plan", "projector", "votes", "paper", "homework"),
}
_STYLES = {f"css/{name}.css": [f"css/{it}.css" for it in parts] for name, parts in _PARTS.items()}


class Assets:
    """Each file is read once, so restart the server after changing one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.content = cache(self._read)
        self.compressed = cache(lambda name: gzip.compress(self.content(name)))
        self.fingerprint = cache(lambda name: sha256(self.content(name)).hexdigest()[:8])

    def _read(self, name: str) -> bytes:
        parts = _STYLES.get(name, [name])
        return b"\n".join((self.folder / part).read_bytes() for part in parts)

    @cached_property
    def scripts(self) -> list[str]:
        paths = self.folder.rglob("*.js")
        return sorted(path.relative_to(self.folder).as_posix() for path in paths)

    @cached_property
    def scripts_version(self) -> str:
        """Modules import each other by relative paths, so all share one version in the path."""
        return sha256("".join(map(self.fingerprint, self.scripts)).encode()).hexdigest()[:8]

    def url(self, name: str) -> str:
        if name in self.scripts:
            return url_for("script", version=self.scripts_version, filename=name)
        return url_for("static", filename=name, v=self.fingerprint(name))

    def script_urls(self, folder: str) -> list[str]:
        return [self.url(name) for name in self.scripts if name.startswith(f"{folder}/")]

    def response(self, name: str, mimetype: str) -> Response:
        headers = {"Cache-Control": f"public, max-age={YEAR}", "Vary": "Accept-Encoding"}
        if accepts_gzip():
            headers["Content-Encoding"] = "gzip"
            return Response(self.compressed(name), mimetype=mimetype, headers=headers)
        return Response(self.content(name), mimetype=mimetype, headers=headers)


def install(app: Flask) -> None:
    assets = Assets(Path(str(app.static_folder)))
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = YEAR
    app.jinja_env.globals.update(asset=assets.url, script_urls=assets.script_urls)

    @app.get(f"/static/css/<any({', '.join(_PARTS)}):name>.css")
    def stylesheet(name: str) -> Response:
        return assets.response(f"css/{name}.css", "text/css")

    @app.get("/scripts/<version>/<path:filename>")
    def script(version: str, filename: str) -> Response:
        if filename not in assets.scripts:
            abort(404)
        response = assets.response(filename, "text/javascript")
        if version != assets.scripts_version:  # during an upgrade, it must not be kept as that one
            response.headers["Cache-Control"] = "no-store"
        return response

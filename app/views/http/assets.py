"""Static files, under addresses that change with their content so that browsers can keep them."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, request, url_for

YEAR = 365 * 24 * 3600
# Each is served as one file, joined and compressed once. There is no build step.
BUNDLES = {
    "css/all.css": [
        f"css/{name}.css" for name in ("site", "activity", "board", "reading", "labs", "class")
    ],
    "js/all.js": ["js/page.js", "vendor/htmx.min.js"],
    "js/activity.js": ["js/outbox.js", "js/sheet.js", "js/markers.js"],
}


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = YEAR

    @cache
    def content(name: str) -> bytes:
        files = (Path(str(app.static_folder), each) for each in BUNDLES.get(name, [name]))
        return b"\n".join(file.read_bytes() for file in files)

    @cache
    def fingerprint(name: str) -> str:
        return sha256(content(name)).hexdigest()[:8]

    @cache
    def compressed(name: str) -> bytes:
        return gzip.compress(content(name))

    def serve(filename: str) -> Response:
        if filename not in BUNDLES:
            return app.send_static_file(filename)
        headers = {"Cache-Control": f"public, max-age={YEAR}", "Vary": "Accept-Encoding"}
        if packed := bool(request.accept_encodings["gzip"]):
            headers["Content-Encoding"] = "gzip"
        kind = "text/css" if filename.endswith(".css") else "text/javascript"
        return Response(
            (compressed if packed else content)(filename), mimetype=kind, headers=headers
        )

    app.view_functions["static"] = serve

    @app.template_global()
    def asset(name: str) -> str:
        return url_for("static", filename=name, v=fingerprint(name))

"""The address and QR code that bring a student's phone to a course."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from app import network
from app.web.context import settings


class Invitation(NamedTuple):
    root: str
    reachable: bool  # from another machine

    @property
    def address(self) -> str:
        return f"{self.root}/join"

    def qr(self, code: str) -> Markup:
        symbol = segno.make(f"{self.address}?code={code}", error="m", micro=False)
        return Markup(symbol.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def invitation() -> Invitation:
    """The public address, or else the one the instructor came by, or else the machine's own."""
    root = settings().public_url or request.url_root.rstrip("/")
    local = network.is_local(urlsplit(root).hostname or "")
    if local and not settings().public_url and settings().listening:
        for address in network.reachable(settings().listening):
            return Invitation(network.http_url(address, settings().port), True)
    return Invitation(root, not local)

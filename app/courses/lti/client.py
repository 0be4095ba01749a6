"""The one way in which this server calls a platform."""

from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import HTTPError

from app.courses.lti.errors import PlatformFailed, PlatformRefused, PlatformUnreachable, Problem
from app.courses.lti.platforms import Platform, origin
from app.i18n import N_

MAX_REPLY_BYTES = 256 * 1024


class PlatformSession(requests.Session):
    """It calls only the platform's own hosts, follows no redirect, and never waits for long."""

    def __init__(self, platform: Platform, seconds: float) -> None:
        super().__init__()
        self.platform, self.seconds = platform, seconds
        self.headers["User-Agent"] = "base-rate-workshop"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        url = request.url or ""
        if not origin(url):
            raise PlatformRefused(Problem.NOT_HTTPS)
        if not self.platform.owns(url):
            raise PlatformRefused(N_(Problem.UNKNOWN_HOST, host=urlsplit(url).netloc))
        deadline = monotonic() + self.seconds
        options.pop("allow_redirects", None)
        options |= {"timeout": self.seconds, "stream": True}
        try:
            # The session's own `send` would read the whole body of a redirect.
            with self.get_adapter(url).send(request, **options) as response:
                response._content = _body(response, deadline)
        except requests.exceptions.SSLError as cause:
            raise PlatformUnreachable(Problem.CERTIFICATE) from cause
        except (requests.RequestException, HTTPError, TimeoutError) as cause:
            raise PlatformUnreachable(Problem.SILENCE) from cause
        if 300 <= response.status_code < 400:
            raise PlatformFailed(Problem.REDIRECT)
        return response


def _body(response: requests.Response, deadline: float) -> bytes:
    """The library's timeout is for each read, so a reply that trickles in would never end."""
    body = b""
    while part := response.raw.read1(MAX_REPLY_BYTES, decode_content=True):
        body += part
        if monotonic() > deadline:
            raise TimeoutError
        if len(body) > MAX_REPLY_BYTES:
            raise PlatformFailed(Problem.TOO_LONG)
    return body

"""Learning platforms such as Canvas and Moodle, and what their LTI launches say."""

import ipaddress
import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from app.digests import digest
from app.engine.edit import Refused
from app.i18n import N_, Np_

LOGIN_SECONDS = 600  # from a login until its launch
LAUNCH_SECONDS = 3600  # from a launch until an instructor has chosen its assignment
_REPLACES_GRADES = N_(
    "Canvas does not let this server read its grades. If you type a grade in Canvas, that "
    "student's next score replaces it, so set the points here. To end this, ask Canvas's "
    "administrator to add the scope “result.readonly” to this tool's key."
)


class Platform(NamedTuple):
    issuer: str
    client_id: str
    deployments: Sequence[str]
    auth_url: str
    token_url: str
    keys_url: str
    service_urls: Sequence[str] = ()  # further hosts, which take scores

    @property
    def id(self) -> str:
        """It is the same when a platform is registered again, so that its links still work."""
        return digest(repr((self.issuer, self.client_id)))[:24]

    def owns(self, url: str) -> bool:
        """Whether the address is on one of the hosts that the operator has registered."""
        own = (self.issuer, self.auth_url, self.token_url, self.keys_url, *self.service_urls)
        return bool(origin(url)) and origin(url) in map(origin, own)


def origin(url: str) -> str:
    """The scheme, host and port. Empty unless it is HTTPS, or HTTP on this machine."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    # Libraries disagree about where the host is in an address that has any of these.
    if not host or any(char in "@\\" or char.isspace() for char in parts.netloc):
        return ""
    if parts.scheme == "https":
        return f"https://{host}:{port or 443}"
    return f"http://{host}:{port or 80}" if parts.scheme == "http" and _is_loopback(host) else ""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_url(text: str) -> str:
    if not origin(url := text.strip()):
        raise Refused(
            "it must be a whole address that starts with https://, and has no user name. "
            "Only an address on this machine may start with http://"
        )
    return url


class CourseRole(StrEnum):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"
    TEST_STUDENT = "test student"  # one of the staff, in Canvas's Student View
    OTHER = "other"


class Launch(NamedTuple):
    """What a verified token says."""

    platform: str  # an id
    issuer: str
    link: str  # an id for the platform, the deployment and the link together
    title: str  # of the course and the link
    user_id: str
    role: str
    name: str
    list_keys: Sequence[str]  # with which the user could claim a place on the class list
    line_item: str  # the address that takes the link's scores, if there is one
    context: str = ""  # an id for the platform, the deployment and its course together
    can_read: bool = False  # whether it is Canvas, and lets us read the link's grades
    origin: str = ""  # of the assignment that was picked for the link, if one was
    picking: Mapping[str, Any] | None = None  # the settings of a request to pick assignments
    has_no_points: bool = False  # whether Canvas says that the link's column is worth 0

    @property
    def is_staff(self) -> bool:
        return self.role in (CourseRole.INSTRUCTOR, CourseRole.ASSISTANT)

    @property
    def person(self) -> str:
        """An id for the user, which is the same in every course. It is stored."""
        return digest(ascii((self.issuer, self.user_id)))[:24]


class Link(NamedTuple):
    """A link in a platform's course, which opens an assignment."""

    id: str
    platform: str
    assignment_id: str
    title: str
    line_item: str
    can_read: bool

    @property
    def warning(self) -> str:
        """Moodle keeps a teacher's grade by itself. Canvas is known by its column's address."""
        is_canvas = re.search(r"/api/lti/courses/[^/]+/line_items/", self.line_item)
        return _REPLACES_GRADES if is_canvas and not self.can_read else ""


class Delivery(StrEnum):
    """Where a student's score stands with a platform. The worst is last. The values are stored."""

    NOTHING = "nothing to send"
    SENT = "sent"
    WAITING = "waiting"
    REFUSED = "refused"

    @property
    def label(self) -> str:
        return _DELIVERY_LABELS[self]


_DELIVERY_LABELS = {
    Delivery.NOTHING: Np_("state of a score", "nothing to send"),
    Delivery.SENT: Np_("state of a score", "sent"),
    Delivery.WAITING: Np_("state of a score", "waiting"),
    Delivery.REFUSED: Np_("state of a score", "refused"),
}


class Queued(NamedTuple):
    """One student's score for one link, and what has become of it."""

    link: str
    user_id: str
    assignment_id: str
    learner: str
    status: str  # a Delivery
    version: int
    send_at: float | None
    tried_at: float
    tries: int
    sent: str
    problem: str

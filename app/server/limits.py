"""How many connections a worker holds, and how long it waits for each."""

import sys
from contextlib import suppress
from dataclasses import dataclass

CONNECTIONS = 8192  # a browser keeps up to six open
OTHER_FILES = 128  # for the database, templates, static files and pipes
HEADER_TIMEOUT = 30  # seconds for a request's headers, counted from the previous reply
BODY_TIMEOUT = 30  # seconds without any more of a request's body
SHORT_TIMEOUT = 5  # seconds, in place of both when connections are scarce


@dataclass(frozen=True)
class Limits:
    connections: int
    keep_alive: bool
    header_timeout: float
    body_timeout: float
    warning: str = ""


def claim() -> Limits:
    """Raise this process's limit on open files, and fit the connections to what it gets."""
    wanted = CONNECTIONS + OTHER_FILES
    files = _raise_file_limit(wanted)
    if files >= wanted:
        return Limits(CONNECTIONS, True, HEADER_TIMEOUT, BODY_TIMEOUT)
    # Idle browsers would fill so few places, and new students would wait behind them.
    warning = (
        f"The system allows only {files} open files, so each connection is closed after its "
        f"reply, which is slower. To avoid this, raise the hard limit (ulimit -Hn) to {wanted}."
    )
    connections = max(files - OTHER_FILES, files // 4)
    return Limits(connections, False, SHORT_TIMEOUT, SHORT_TIMEOUT, warning)


def _raise_file_limit(wanted: int) -> int:
    if sys.platform == "win32":  # it has no such limit on sockets
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):  # macOS has a further limit of its own
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]

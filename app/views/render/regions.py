"""Regions: the parts of a page that are rendered and sent only when they have changed.

A template names what a region depends on, and a hash of that is the region's version. A request
lists the versions that its page shows. For those, the reply has only the region's own tag, and the
page keeps what is inside. See static/js/page/regions.js.
"""

from collections.abc import Collection
from hashlib import blake2s
from importlib.metadata import version
from typing import NamedTuple

_RELEASE = version("base-rate-workshop")


class Region(NamedTuple):
    """It prints as the attributes of the region's tag."""

    version: str = ""
    is_sent: bool = True

    def __html__(self) -> str:
        if not self.version:
            return ""
        return f'data-region="{self.version}"{"" if self.is_sent else " data-unchanged"}'


class Regions:
    def __init__(self, shown: Collection[str] = (), shared_inputs: object = None) -> None:
        self._shown, self._shared = shown, f"{_RELEASE} {shared_inputs!r}"

    def of(self, name: str, inputs: object) -> Region:
        """`inputs` are plain values, which are compared by their repr. With None it is sent."""
        if inputs is None:
            return Region()
        text = f"{self._shared} {name} {inputs!r}"
        digest = blake2s(text.encode(), digest_size=5).hexdigest()
        return Region(digest, digest not in self._shown)

"""The page for a request that failed."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class ErrorPage:
    status: int
    message: str
    typed: Mapping[str, str]  # what was posted, so that it is not lost
    on_instructor_page: bool
    method: str

    @property
    def heading(self) -> str:
        if self.status == 404:
            return "Nothing here"
        return "This page did not open" if self.method == "GET" else "That did not go through"

    @property
    def can_open_again(self) -> bool:
        return self.status not in (404, 405)

    @property
    def needs_instructor_link(self) -> bool:
        return self.status == 403 and self.on_instructor_page

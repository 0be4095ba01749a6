"""What a lab needs from the server to run a slow fit without making a request wait."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class JobStatus(Generic[Result]):
    """A job that has no result and has not failed is waiting or running."""

    result: Result | None = None
    failed: bool = False


class Jobs(Protocol):
    finished: int  # how many jobs have ended so far, well or badly

    def run(self, function: Callable[..., Result], *arguments: Hashable) -> JobStatus[Result]:
        """Start the call in the background, unless it has been started, and say how it stands."""

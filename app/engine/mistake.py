"""Named mistakes. The record holds their ids, so their names can be reworded or translated."""

from dataclasses import dataclass
from typing import NamedTuple

from app.core.mixture import Answer

_NAMES: dict[str, str] = {}


@dataclass(frozen=True)
class Mistake:
    """A known wrong way of thinking. Declaring one makes its name known to `mistake_name`."""

    id: str
    name: str  # for the instructor
    looks_like: str  # for the student, after "This may be"
    advice: str

    def __post_init__(self) -> None:
        if _NAMES.setdefault(self.id, self.name) != self.name:
            raise ValueError(f"Two different mistakes have the id {self.id!r}.")


def mistake_name(id: str) -> str:
    """A recorded mistake that is no longer declared is shown by its id."""
    return _NAMES.get(id, id)


class WrongRule(NamedTuple):
    """The answer that a mistake gives to one question. None stands for any probability."""

    mistake: Mistake
    gives: Answer | None

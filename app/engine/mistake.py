"""Named mistakes. The record holds their ids, so their names can be reworded or translated."""

from dataclasses import dataclass, field
from typing import NamedTuple

from app.core.mixture import Answer

_NAMES: dict[str, str] = {}


@dataclass(frozen=True)
class Mistake:
    """A known wrong way of thinking. Declaring one makes its name known to `mistake_name`."""

    id: str
    name: str  # for the instructor
    # For the student, who may be told them in the words of a story.
    looks_like: str = field(compare=False)  # a sentence that begins "This may be"
    advice: str = field(compare=False)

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

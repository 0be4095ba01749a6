"""Commands: the edits that a button makes, which may change several fields at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar
from urllib.parse import parse_qsl, urlencode

from app.engine.field import Field
from app.engine.snapshot import Snapshot
from app.engine.state import State

Model = TypeVar("Model")

# The workspace runs Undo, because it holds the history. The activity runs the others.
UNDO, RESET, LINK, SETUP = "undo", "reset", "link", "setup"


@dataclass(frozen=True)
class Command(Generic[Model]):
    """`run` takes the work as it stands and the edit's value, and gives the new state."""

    name: str
    run: Callable[[Snapshot[Model], str], State]
    _: KW_ONLY
    options: Sequence[str] = ()  # the values that mean something to it, if it takes one
    starts_over: bool = False  # whether it discards the work, so that nothing follows from it
    commits: Sequence[str] = ()  # the names of the checks that it puts on the record
    previewed: bool = False  # whether a handle may try it out. It must change only settings


def read_query(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def setup_edit(changes: Mapping[Field, str]) -> str:
    """The edit for a button or a handle that changes several settings at once."""
    return f"{SETUP}={urlencode({field.name: text for field, text in changes.items()})}"

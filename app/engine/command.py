"""Commands: the edits that a button makes, which may change several fields at once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from urllib.parse import parse_qsl, urlencode

from app.engine.errors import Refused
from app.engine.field import Field, Kind
from app.engine.state import State

if TYPE_CHECKING:
    from app.engine.snapshot import Snapshot

Model = TypeVar("Model")

# The workspace runs this one, because it holds the history.
UNDO = "undo"


@dataclass(frozen=True)
class Command(Generic[Model]):
    """`run` takes the work as it stands and the edit's value, and gives the new state."""

    name: str
    run: Callable[["Snapshot[Model]", str], State]
    _: KW_ONLY
    options: Sequence[str] = ()  # the values that mean something to it, if it takes one
    starts_over: bool = False  # whether it discards the work, so that nothing follows from it
    commits: Sequence[str] = ()  # the names of the checks that it puts on the record
    previewed: bool = False  # whether a handle may try it out. It must change only settings


def read_query(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def _reset(before: "Snapshot[Any]", _value: str) -> State:
    seen = [name for name, field in before.activity.fields.items() if field.kind is Kind.SEEN]
    return before.activity.opening.updated(before.state.part(seen))


def _open_link(before: "Snapshot[Any]", query: str) -> State:
    activity, given = before.activity, read_query(query)
    changes = {field: given[field.name] for field in activity.shared_fields if field.name in given}
    return activity.set_fields(activity.state_under_link(before.state), changes)


def _set_up(before: "Snapshot[Any]", query: str) -> State:
    activity, given = before.activity, read_query(query)
    allowed = {field.name: field for field in activity.shared_fields}
    if not given.keys() <= allowed.keys():
        raise Refused("That is not one of this page's settings.")
    return activity.set_fields(before.state, {allowed[name]: text for name, text in given.items()})


def setup_edit(changes: Mapping[Field, str]) -> str:
    """The edit for a button or a handle that changes several settings at once."""
    return f"{SETUP.name}={urlencode({field.name: text for field, text in changes.items()})}"


RESET = Command("reset", _reset, starts_over=True)
LINK = Command("link", _open_link)
SETUP = Command("setup", _set_up, previewed=True)

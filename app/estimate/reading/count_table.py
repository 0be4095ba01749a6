"""A classifier's counts as text, which the user can check and correct before they are solved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.i18n import N_
from app.parsing.numerals import Unreadable

LABELLED, NEW = "labelled", "new"  # the entries of the two files


def default_names(size: int) -> tuple[str, ...]:
    return tuple(N_("Class %(number)s", number=n + 1) for n in range(size))


def written_left_out(counts: Sequence[int]) -> tuple[str, ...]:
    return tuple(str(count) if any(counts) else "" for count in counts)


@dataclass(frozen=True)
class CountTable:
    """`by_state[j][i]` is how many labelled cases of class j were predicted to be class i."""

    names: tuple[str, ...]
    by_state: tuple[tuple[str, ...], ...]
    deployment: tuple[str, ...]  # how many new cases were predicted to be each class
    left_out: tuple[str, ...] = ("", "")  # how many labelled cases, and new ones, are in no count


class Reading(NamedTuple):
    """As much as could be read. If there is an error, `entry` says which input it is about."""

    table: CountTable | None
    notes: Sequence[str] = ()
    entry: str = ""
    error: Unreadable | None = None

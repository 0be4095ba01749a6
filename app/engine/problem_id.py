"""Ids for the problems that answers are given to, such as `mixture:a=3/4;b=1/4;r=3/8`."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, quote

_WORDINGS: dict[str, str] = {}


@dataclass(frozen=True)
class ProblemKind:
    """The name and the names of the values are stored. The wording is only shown."""

    name: str
    wording: str  # a format string over the values

    def __post_init__(self) -> None:
        if _WORDINGS.setdefault(self.name, self.wording) != self.wording:
            raise ValueError(f"Two different kinds of problem have the name {self.name!r}.")

    def id(self, **values: object) -> str:
        pairs = (f"{name}={quote(str(values[name]), safe='/ ')}" for name in sorted(values))
        return f"{self.name}:{';'.join(pairs)}"


def problem_values(id: str) -> dict[str, str]:
    return dict(parse_qsl(id.partition(":")[2], keep_blank_values=True, separator=";"))


def describe_problem(id: str) -> str:
    """A recorded problem of a kind that is no longer declared is shown by its id."""
    kind = id.partition(":")[0]
    return str(_WORDINGS[kind]).format_map(problem_values(id)) if kind in _WORDINGS else id

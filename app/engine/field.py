"""Fields: the named pieces of text that an activity's state is made of.

Each field is declared once. Validation, undo, share links and the fuzzer read that declaration.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar, overload

from app.engine.edit import Refused
from app.engine.state import State
from app.i18n import _, thousands
from app.parsing.numerals import Unreadable

MAX_TEXT = 2000

T = TypeVar("T")
OnChange = Callable[[State], State]


class Kind(Enum):
    SETTING = auto()  # sets up the problem or the experiment
    ANSWER = auto()  # holds the student's reply to a question
    VIEW = auto()  # opens or closes part of the page, and is skipped by Undo
    CREDIT = auto()  # notes what the student has done, and is set only by the activity
    SEEN = auto()  # the same, but Undo and Reset keep it, because a result cannot be unseen


@dataclass(frozen=True, eq=False)
class Field:
    """The name and the option values are stored and appear in links, so they never change."""

    name: str
    kind: Kind
    default: str = ""
    _: KW_ONLY
    options: Collection[str] | None = None  # None allows any text
    shared: bool = False  # whether a share link carries it
    spoiler: bool = False  # whether it stays closed while an instructor withholds solutions
    max_length: int = MAX_TEXT
    on_change: OnChange | None = None  # updates other fields that must agree with this one

    keeps_last_valid: ClassVar[bool] = False

    def to_last_valid(self, text: str) -> str:
        """What to keep of the text for later use. Raises Unreadable if it is not valid."""
        return text

    def renamed(self, name: str) -> "Field":
        """A field of the same sort, which no link sets by that name."""
        other = copy(self)
        vars(other).update(name=name, shared=False)
        return other

    def validate(self, text: str) -> None:
        if len(text) > self.max_length:
            raise Refused(
                _(
                    "That is %(length)s characters. The limit is %(limit)s, so make it shorter.",
                    length=thousands(len(text)),
                    limit=thousands(self.max_length),
                )
            )
        if self.options is not None and text not in self.options:
            raise Refused(_("That is not one of the choices."))


class ChoiceSetting(Field):
    """A setting with a label for each of its options. It opens on the first, unless told."""

    def __init__(
        self, name: str, labels: Mapping[str, str], default: str = "", *, shared: bool = True
    ) -> None:
        default = default or next(iter(labels))
        super().__init__(name, Kind.SETTING, default, options=labels, shared=shared)
        self.labels = labels


class NumberSetting(Field, Generic[T]):
    """A typed setting. Text that cannot be read is kept, and the last valid text is used."""

    keeps_last_valid = True

    def __init__(
        self,
        name: str,
        default: str,
        reader: Callable[[str, str], T],
        quantity: str = "",
        *,
        shared: bool = True,
        on_change: OnChange | None = None,
    ) -> None:
        super().__init__(name, Kind.SETTING, default, shared=shared, on_change=on_change)
        self._reader = reader
        self._quantity = quantity

    def read(self, text: str) -> T:
        """Raises Unreadable with the cause."""
        return self._reader(text, self._quantity)

    def to_last_valid(self, text: str) -> str:
        self.read(text)
        return text

    def from_last_valid(self, kept: str) -> T:
        """An earlier release may have kept text that is now ambiguous. Its field asks about it."""
        try:
            return self.read(kept)
        except Unreadable:
            return self.read(self.default)


def spoiler(name: str) -> Field:
    """A part of the page that gives answers away. It is either closed or `open`."""
    return Field(name, Kind.VIEW, options=("", "open"), spoiler=True)


# Every activity has these two. HINT holds how many hints are shown.
HINT = Field("hint", Kind.VIEW, options=("", "1", "2"))
SOLUTION = spoiler("solution")


class Values:
    """The settings of a state, each read once. One that has an error gives its last valid value."""

    def __init__(self, settings: Iterable[Field], state: State) -> None:
        self.text = state.text
        self.errors: dict[str, str] = {}
        self._values = {field.name: self._read(field, state) for field in settings}

    def _read(self, field: Field, state: State) -> object:
        if not isinstance(field, NumberSetting):
            return state[field]
        try:
            return field.read(state[field])
        except Unreadable as cause:
            self.errors[field.name] = cause.message
            return field.from_last_valid(state.last_valid[field.name])

    @overload
    def __getitem__(self, field: NumberSetting[T]) -> T: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, field: Field) -> str: ...
    def __getitem__(self, field: Field) -> object:
        return self._values[field.name]

    def errors_in(self, fields: Iterable[Field]) -> dict[str, str]:
        return {each.name: self.errors[each.name] for each in fields if each.name in self.errors}


def set_fields(state: State, changes: Mapping[Field, str]) -> State:
    """Set fields in order, as if a student had. Raises Refused if a text is not allowed."""
    for field, text in changes.items():
        field.validate(text)
        state = state.with_text({field: text})
        if field.on_change:
            state = field.on_change(state)
    return state

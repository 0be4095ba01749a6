"""Save only what a person has changed in a form, so that nobody else's change is lost."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from app.engine.entries import Entries, Invalid
from app.i18n import N_, _

_CHANGED = N_(
    "This was changed to “%(value)s” after you opened the page. "
    "To replace that with your entry, save again."
)
_EMPTIED = N_("This was emptied after you opened the page. To keep your entry, save again.")
_NEIGHBOUR_CHANGED = N_(
    "An entry that goes with this one was changed after you opened the page. "
    "It is now “%(value)s”. Check that yours is still right, and save again."
)
_NEIGHBOUR_EMPTIED = N_(
    "An entry that goes with this one was emptied after you opened the page. "
    "Check that yours is still right, and save again."
)
_NO_LONGER_FITS = N_(
    "This was changed after you opened the page, so one of your entries has no use now. "
    "Check the form, and save again."
)


class Conflict(Invalid):
    """Two people have changed the same thing. `stored` is what the form is now compared with."""

    def __init__(self, errors: Mapping[str, str], stored: Entries) -> None:
        super().__init__(errors)
        self.stored = stored


class Submission(NamedTuple):
    typed: Entries
    opened_with: Entries | None = None  # what was stored when the form was opened, if it says

    def changes(self, stored: Entries) -> dict[str, str]:
        before = stored if self.opened_with is None else self.opened_with
        return {name: text for name, text in self.typed.items() if text != before.get(name, "")}

    def over(self, stored: Entries) -> dict[str, str]:
        return {**stored, **self.changes(stored)}

    def is_repeat(self, stored: Entries, as_stored: Callable[[Entries], Entries]) -> bool:
        """Whether saving this form has given what is stored, perhaps with its rows moved up."""
        try:
            return self.opened_with is not None and as_stored(self.over(self.opened_with)) == stored
        except Invalid:
            return False

    def require_no_conflict(
        self,
        stored: Entries,
        result: Entries,
        groups: Iterable[Collection[str]] = (),
        wording: Callable[[str, str], str] = lambda _name, text: text,
    ) -> None:
        """`result` is what would be stored, so a form that is sent twice is not in conflict.

        The entries of a group give each other their meaning, as a time and its zone do. The first
        may decide which of the others are used.
        """
        if (before := self.opened_with) is None:
            return
        mine = {it for it in self.changes(stored) if result.get(it, "") != stored.get(it, "")}
        theirs = {it for it in {*stored, *before} if stored.get(it, "") != before.get(it, "")}
        unused = {
            it for it, text in self.changes(stored).items() if text.strip() and it not in result
        }
        errors: dict[str, str] = {}
        for group in groups:
            if unused.intersection(group) and (name := next(iter(group))) in theirs:
                errors[name] = _NO_LONGER_FITS
            for name in group:
                if name in theirs and self.typed.get(name) != (value := stored.get(name)):
                    message = (
                        _(_NEIGHBOUR_CHANGED, value=wording(name, value))
                        if value
                        else _NEIGHBOUR_EMPTIED
                    )
                    errors |= dict.fromkeys(mine.intersection(group), message)
        for name in mine & theirs:
            value = stored.get(name, "") and wording(name, stored[name])
            errors[name] = _(_CHANGED, value=value) if value else _EMPTIED
        if errors:
            raise Conflict(errors, stored)

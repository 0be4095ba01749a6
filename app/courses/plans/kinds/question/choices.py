"""Keep each choice's id while a question is reworded, because answers are stored by that id."""

from collections.abc import Mapping, Sequence

from app.courses.plans.page import LETTERS
from app.digests import fingerprint
from app.engine.edit import Refused
from app.engine.entries import Entries
from app.i18n import _


class UnclearChoices(Refused):
    """Only the instructor can say which of the `earlier` choices each `reworded` one is."""

    def __init__(self, reworded: Sequence[str], earlier: Mapping[str, str]) -> None:
        super().__init__(
            _(
                "Students have answered this question. "
                "Say which earlier choice each new wording stands for, and save again."
            )
        )
        self.reworded = {entry_name(text): text for text in reworded}
        self.earlier = earlier  # by id


def entry_name(text: str) -> str:
    """It follows the words, so that a reply cannot be taken for another choice's."""
    return f"earlier-{fingerprint(text)}"


def ids_before_answers(earlier: Mapping[str, str], texts: Sequence[str]) -> str:
    """The same words keep their id, because a student may have the question open already."""
    ids = {text: id for id, text in earlier.items() if text in texts}
    free = [id for id in LETTERS if id not in ids.values()]
    return "".join([ids.get(text) or free.pop(0) for text in texts] + free)


def ids_after_rewording(earlier: Mapping[str, str], texts: Sequence[str], replies: Entries) -> str:
    """The same words keep their id, and so does a single choice that is reworded in its place."""
    ids = {text: id for id, text in earlier.items() if text in texts}
    reworded = [text for text in texts if text not in ids]
    left = {id: text for id, text in earlier.items() if text not in texts}
    if len(reworded) == 1 and (id := list(earlier)[texts.index(reworded[0])]) in left:
        ids[reworded[0]] = id
    else:
        ids |= {text: replies.get(entry_name(text), "") for text in reworded}
    if sorted(ids.values()) != sorted(earlier):
        raise UnclearChoices(reworded, left)
    return "".join(ids[text] for text in texts)

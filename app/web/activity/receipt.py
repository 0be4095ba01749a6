"""What the server says of the edits that it was sent, apart from any verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.edit import Edit, Refusal
from app.engine.pacing import Pacing
from app.i18n import _, sentences


class RefusedEdit(NamedTuple):
    edit: Edit
    refusal: Refusal


class Receipt(NamedTuple):
    refused: Sequence[RefusedEdit] = ()
    notice: str = ""  # why the work that was saved gets no feedback, or is not on the page

    @classmethod
    def of(cls, pacing: Pacing, edits: Sequence[Edit], refusals: Sequence[Refusal]) -> "Receipt":
        by_sequence = {edit.sequence: edit for edit in edits}
        refused = [RefusedEdit(by_sequence[each.sequence], each) for each in refusals]
        if pacing.hides_verdicts and not refused:
            return cls(
                refused, _("Your work is saved. Feedback is hidden until the pause is over.")
            )
        if pacing.closed and len(edits) > len(refused):
            return cls(refused, sentences(pacing.closed, _("Your work is saved.")))
        return cls(refused)

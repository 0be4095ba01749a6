"""What the server says of the edits that it was sent, apart from any verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine.edit import Edit, Refusal
from app.engine.pacing import Pacing
from app.engine.workspace import Workspace


class RefusedEdit(NamedTuple):
    edit: Edit
    refusal: Refusal


class Receipt(NamedTuple):
    refused: Sequence[RefusedEdit] = ()
    notice: str = ""  # why the work that was saved has not been judged

    @classmethod
    def of(
        cls,
        workspace: Workspace,
        pacing: Pacing,
        edits: Sequence[Edit],
        refusals: Sequence[Refusal],
    ) -> "Receipt":
        by_sequence = {edit.sequence: edit for edit in edits}
        refused = [RefusedEdit(by_sequence[each.sequence], each) for each in refusals]
        if workspace.deferred and pacing.closed:
            return cls(
                refused, f"{pacing.closed} Your work is saved, but it is not judged for now."
            )
        return cls(refused)

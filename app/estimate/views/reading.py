"""The pages that read a paste or two files, and ask what is in doubt."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import url_for

from app.engine.entries import Invalid
from app.estimate import count_grid
from app.estimate.reading import predictions
from app.estimate.reading.class_names import MOST_CLASSES
from app.estimate.reading.count_table import Reading
from app.estimate.reading.questions import Question, Unanswered
from app.estimate.views.grid import GridView
from app.web.entries import FormEntries

_EXAMPLE_PASTE = {
    "matrix": (
        "Predicted  cat  dog  fox\nActual\n"
        "cat         80   15    5\ndog         10   70   20\nfox          4    6   90"
    ),
    "reports": "fox    560\ndog    290\ncat    150",
}


@dataclass(frozen=True)
class ReadingPage:
    """A paste or two files, and how they were read. An `awaited` entry is not at fault yet."""

    entries: Mapping[str, str]
    reading: Reading | None
    questions: Sequence[Question]
    awaited: Collection[str] = ()
    most_bytes = predictions.MAX_BYTES
    most_megabytes = predictions.MAX_BYTES // 1024**2
    most_lines = predictions.MAX_LINES
    most_classes = MOST_CLASSES

    @property
    def form(self) -> FormEntries:
        _, _, entry, error = self.reading or Reading(None)
        is_fault = error and not isinstance(error, Unanswered) and entry not in self.awaited
        return FormEntries(self.entries, {entry: str(error)} if is_fault else {})

    @property
    def notes(self) -> Sequence[str]:
        return self.reading.notes if self.reading else ()

    @property
    def next_step(self) -> str:
        """What the page is waiting for, once it has been given something to read."""
        if not (self.reading and self.reading.error):
            return ""
        if isinstance(self.reading.error, Unanswered):
            return "Answer the highlighted question in step 1, so that nothing has to be guessed."
        if self.reading.table:
            return (
                "The counts for the new cases are missing. Give them in step 1, or type them here."
            )
        return "Your data could not be read. The reason is shown in step 1."

    @cached_property
    def grid(self) -> GridView | None:
        if not (self.reading and (table := self.reading.table)):
            return None
        if isinstance(self.reading.error, Unanswered):
            return None
        errors: Mapping[str, str] = {}
        try:
            count_grid.read_counts(table)
        except Invalid as invalid:
            unread = map(count_grid.new_id, range(len(table.names) if self.reading.error else 0))
            errors = {id: invalid.errors[id] for id in set(invalid.errors) - set(unread)}
        return GridView(table, FormEntries({}, dict(sorted(errors.items()))))

    @property
    def example_url(self) -> str:
        query: dict[str, Any] = _EXAMPLE_PASTE
        return url_for("estimate.classifier.paste", **query)

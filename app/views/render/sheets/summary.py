"""The sheet that gathers a student's work on every page of a sequence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.display.numbers import number
from app.engine.grading import Verdict
from app.engine.shown import shown_snapshot
from app.engine.snapshot import Snapshot, Task
from app.engine.workspace import Workspace
from app.labs.common.lab import Lab
from app.views.render.board_controls import CHECK_LABELS
from app.views.render.sheets.sheet import Sheet, SheetContext
from app.workshop.audit import describe
from app.workshop.board import BoardActivity
from app.workshop.fields import ANSWERS
from app.workshop.guide import CONCLUSION_PARTS, Conclusion


class GivenAnswer(NamedTuple):
    label: str
    text: str
    verdict: Verdict


@dataclass(frozen=True)
class Section:
    """One page's work. Each kind of page fills only some of the last five fields."""

    name: str
    title: str
    takeaway: str
    status: str = ""
    board: str = ""
    answers: Sequence[GivenAnswer] = ()
    tasks: Sequence[Task] = ()
    written: Sequence[tuple[str, str]] = ()


def _status(work: Workspace) -> str:
    if work.record.revealed:
        return "solution revealed"
    if work.record.credited:
        return "done"
    if work.deferred:
        return "not judged yet"
    return "in progress" if work.revision else "not started"


def _answers(snapshot: Snapshot[Any], labels: Mapping[str, str]) -> list[GivenAnswer]:
    return [
        GivenAnswer(label, snapshot.state.text[name], snapshot.checks[name].verdict)
        for name, label in labels.items()
    ]


class SummarySheet(Sheet[None]):
    template = "guide/summary.html"
    reset_label = ""

    def __init__(self, context: SheetContext, work: Mapping[str, Workspace]) -> None:
        super().__init__(context)
        self.sections = [self._section(name, workspace) for name, workspace in work.items()]

    @property
    def lead(self) -> str:
        return "Your work on the guide, on one page."

    def _section(self, name: str, work: Workspace) -> Section:
        snapshot, activity = shown_snapshot(work, solutions_allowed=True), work.activity
        earned = work.record.credited or (work.record.revealed and self.context.solutions_allowed)
        heading = (name, activity.title, activity.takeaway if earned else "")
        match activity:
            case Conclusion():
                written = [(part.title, snapshot.state[part.field]) for part in CONCLUSION_PARTS]
                return Section(*heading, written=written)
            case Lab():
                return Section(*heading, _status(work), tasks=snapshot.tasks)
            case BoardActivity():
                problem, candidate = snapshot.model.problem, snapshot.model.candidate
                board = f"{describe(problem)}, trial t = {number(candidate)}"
                labels = {field.name: CHECK_LABELS[field.name] for field in ANSWERS}
                return Section(*heading, _status(work), board, _answers(snapshot, labels))
            case _:
                labels = {name: name for name in snapshot.checks}
                return Section(*heading, _status(work), answers=_answers(snapshot, labels))

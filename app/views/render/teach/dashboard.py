"""The dashboard: pacing, every student on every page, and one page in detail."""

from typing import ClassVar

from markupsafe import Markup

from app.classes.classroom import Member
from app.classes.notes import NOTES, Note
from app.classes.progress import Status
from app.views.render.teach.results import PageResults, Switch

_CELLS = {status: f'<td data-status="{status}">{status}</td>' for status in Status}


class DashboardView(PageResults):
    template: ClassVar[str] = "teach/_dashboard.html"

    @property
    def switches(self) -> list[Switch]:
        solutions, joining = self.classroom.solutions, self.classroom.joining
        solutions_text = "Withhold solutions" if solutions else "Allow solutions"
        joining_text = "Close joining" if joining else "Open joining"
        return [
            self.pause_switch,
            Switch("solutions", solutions, solutions_text, stands_out=not solutions),
            Switch("joining", joining, joining_text, stands_out=not joining),
        ]

    @property
    def pacing_summary(self) -> str:
        states = (
            "Paused" if self.classroom.paused else "Running",
            "solutions allowed" if self.classroom.solutions else "solutions withheld",
            "joining open" if self.classroom.joining else "joining closed",
        )
        return ", ".join(states) + "."

    @property
    def is_restricted(self) -> bool:
        return self.classroom.paused or not self.classroom.solutions

    @property
    def size_heading(self) -> str:
        return "1 student" if self.size == 1 else f"{self.size} students"

    def status_cells(self, student: Member) -> Markup:
        """The student's row of the grid. A template takes too long over thousands of cells."""
        return Markup("".join(_CELLS[status] for status in self.overview.statuses(student)))

    @property
    def status_counts(self) -> dict[Status, int]:
        counts = self.overview.status_counts(self.page)
        return {status: counts[status] for status in Status}

    @property
    def has_deferred_work(self) -> bool:
        return self.status_counts[Status.DEFERRED] > 0

    @property
    def task_counts(self) -> list[tuple[str, int]]:
        return self.overview.task_counts(self.page)

    @property
    def note(self) -> Note | None:
        return NOTES.get(self.page)

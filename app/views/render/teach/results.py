"""What the dashboard and the projector both show of one page."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from app.classes import progress
from app.classes.overview import Overview
from app.classes.progress import Status
from app.engine.record import Entry


class Switch(NamedTuple):
    """A control that is on or off. Its button sets it the other way."""

    name: str
    is_on: bool
    text: str
    stands_out: bool  # while the class is not in its usual state

    @property
    def value(self) -> str:
        return f"{self.name}={'off' if self.is_on else 'on'}"


class PageResults:
    def __init__(self, overview: Overview, page: str, entries: Sequence[Entry]) -> None:
        self.overview = overview
        self.classroom = overview.classroom
        self.page = page
        self.page_name = self.classroom.pages[page]
        self.activity = self.classroom.activity(page)
        self.size = len(overview.students)
        self.entries = entries

    @property
    def pause_switch(self) -> Switch:
        paused = self.classroom.paused
        return Switch("paused", paused, "Resume" if paused else "Pause", stands_out=paused)

    def done_on(self, page: str) -> int:
        return self.overview.status_counts(page)[Status.DONE]

    @cached_property
    def tallies(self) -> list[progress.Tally]:
        return progress.tallies(self.activity, self.entries)

    @cached_property
    def mistakes(self) -> list[tuple[str, int]]:
        return progress.mistakes(self.entries)

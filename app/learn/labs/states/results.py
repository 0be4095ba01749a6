"""The tables that give a solution in full."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.core.mixture import Answer, Keyword
from app.estimate.classifier_report import HEADLINES
from app.estimation.many_states import BlackBox, ConfusionCounts


class ResultRow(NamedTuple):
    name: str
    values: Sequence[Answer]
    is_answer: bool = False


@dataclass(frozen=True)
class ResultView:
    names: Sequence[str]
    box: BlackBox
    counts: ConfusionCounts | None

    @property
    def headline(self) -> str:
        return HEADLINES[self.box.kind]

    @property
    def obstacle(self) -> str:
        return "" if self.box.corners else self.box.obstacle(self.names)

    @property
    def is_unique_but_singular(self) -> bool:
        return self.box.kind is Keyword.UNIQUE and not self.box.invertible

    @property
    def rows(self) -> list[ResultRow]:
        box = self.box
        if box.kind is Keyword.UNIQUE:
            return [
                ResultRow("plain counting", box.reports),
                ResultRow("weight w = t/q", box.weights),
                ResultRow("mixture t", box.corners[0], is_answer=True),
            ]
        if box.kind is Keyword.NOT_IDENTIFIED:
            return [
                ResultRow("at least", [low for low, _ in box.ranges]),
                ResultRow("at most", [high for _, high in box.ranges]),
                ResultRow("one witness", box.corners[0]),
                ResultRow("another", box.corners[-1]),
            ]
        return [ResultRow("raw solution", box.raw)] if box.raw else []

    @property
    def matrices(self) -> dict[str, list[list[Answer]]]:
        """Each has a row for each report and a column for each state."""
        box = self.box
        entries: dict[str, Callable[[int, int], Answer]] = {}
        if box.kind is Keyword.UNIQUE:
            entries["P(state | report), carried over"] = box.posterior
        entries["M: each column adds up to 1"] = box.rate
        entries["Joint: all of it adds up to 1"] = box.joint
        return {
            title: [[entry(i, j) for j in box.states] for i in box.states]
            for title, entry in entries.items()
        }

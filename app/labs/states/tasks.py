"""More than two states: one mixture, many or none, for any confusion matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from app.core.mixture import CLASSES, Keyword
from app.engine.activity import Refused, State
from app.engine.question import Choice, Mistake, Option, Typed, WrongRule
from app.estimation.many_states import BlackBox, Tallies, shares
from app.labs.common.lab import Assignment, Goal, Lab, Values, setup
from app.labs.states.grid import Clipboard, Grid, filled, read_clipboard, read_grid
from app.parsing.pasted_tables import FEWEST, MOST


def _box(columns: Sequence[Sequence[int]], reports: Sequence[int]) -> BlackBox:
    return BlackBox(tuple(map(shares, columns)), shares(reports), shares([1] * len(reports)))


CLEAR = _box(((8, 1, 1), (1, 7, 2), (1, 2, 7)), (45, 30, 25))
# State C reports like an even mix of A and B.
CORNERED = _box(((1, 0, 0), (0, 1, 0), (1, 1, 0)), (1, 0, 0))
OPEN = replace(CORNERED, reports=shares((3, 1, 0)))
_EXAMPLES = {"invertible": CLEAR, "singular": OPEN}


class States(NamedTuple):
    grid: Grid
    clipboard: Clipboard


class Digits(NamedTuple):
    """The real example, from the counts that `app.fitting.digits` returns."""

    names: list[str]
    tallies: Tallies
    truth: tuple[Fraction, ...]

    @classmethod
    def of(cls, counts: Mapping[str, Any]) -> "Digits":
        tallies = Tallies(tuple(map(tuple, counts["by_state"])), tuple(counts["reports"]))
        return cls(counts["names"], tallies, shares(counts["truth"]))

    @property
    def edit(self) -> str:
        return setup(**filled(self.tallies.by_state, self.tallies.reports, self.names), task=1)


_DETERMINANT = Mistake(
    "class read off the determinant",
    "what a singular matrix usually gives",
    "Shares cannot be negative, and on the boundary that can force one mixture.",
)
_PLAIN_COUNT = Mistake(
    "reports counted as states", "the reports' own share", "Reports are mixed up by M. Undo that."
)
_RARE = replace(CLEAR, source=shares((1, 2, 2)))
_WEIGHT = Typed(
    "weight",
    f"If A were {_RARE.source[0]} of the source and {_RARE.corners[0][0]} of the target, "
    "what would its importance weight be?",
    _RARE.weights[0],
    "w",
    hint="A weight turns the source's share into the target's.",
    why="w = t/q. Weighting the source by w gives it the target's mix.",
    probability=False,
)
_ROOM = Typed(
    "room",
    "Predict: with reports (3/4, 1/4, 0), what is the most that can be in state C?",
    OPEN.ranges[2][1],
    hint="Half of C's cases report B, and only 1/4 of all the reports are B.",
    why="Then C gives every B report, and state B has nobody.",
    rules=[WrongRule(_PLAIN_COUNT, OPEN.reports[2])],
)
_CORNER = Choice(
    "corner",
    "Predict: with reports (1, 0, 0), which case is it?",
    CORNERED.kind,
    [
        Option(kind, kind, mistake=_DETERMINANT if kind is Keyword.NOT_IDENTIFIED else None)
        for kind in CLASSES
    ],
    hint="Try a mixture with everyone in A.",
    why="Anyone in B or C would give some B reports, so everyone is in A.",
)
_NEARER = Choice(
    "trust",
    "Why is the recovered mix not exactly the true one?",
    "sampling",
    (
        Option("sampling", "M was counted on other images"),
        Option("rounding", "Rounding", "The solution is exact, for the counts that it is given."),
        Option("shift", "The mix of digits changed", "That is the change which M·t = μ undoes."),
    ),
    why="A few dozen images of each digit give M only roughly, and its error passes into t.",
)


class ManyStates(Lab[States]):
    id = "labs/states"
    title = "More than two states"
    blurb = "Black box shift estimation, exactly, on any confusion matrix. Paste your own."
    task = (
        "A classifier's confusions are known. From its reports alone, find the new mix of states."
    )
    chosen = {
        "states": {str(n): str(n) for n in (3, FEWEST, *range(4, MOST + 1))},
        "cells": {"rates": "rates", "counts": "counts"},
        "rows": {
            "": "",
            "states": "A row for each true state, as in scikit-learn",
            "reports": "A row for each report, as in R's caret",
        },
    }
    free = {
        **{
            k: v
            for k, v in filled(CLEAR.columns, CLEAR.reports).items()
            if k not in ("states", "cells")
        },
        "matrix": "",
        "reports": "",
    }
    examples: Mapping[str, str] = {
        name: setup(**filled(box.columns, box.reports)) for name, box in _EXAMPLES.items()
    }
    digits = staticmethod(Digits.of)
    terms = {
        "M": "the confusion matrix: how each true state is reported",
        "μ": "“mu”, the share of each report in deployment",
        "q, t": "the source's mix of states, and deployment's",
        "singular": "some mix of states is reported exactly like another",
    }
    takeaway = (
        "One, many or none is decided by the mixtures that fit, and not by the determinant. With "
        "counts the verdict describes those numbers only, so read it beside its sampling error."
    )

    def experiment(self, values: Values) -> States:
        return States(read_grid(values), read_clipboard(values))

    def command(self, state: State, name: str) -> Mapping[str, object] | None:
        if name != "load":
            return None
        pasted = self.bench(state).experiment.clipboard
        if not pasted.tallies:
            raise Refused(next(iter(pasted.faults.values())))
        return filled(pasted.by_state, pasted.tallies.reports, pasted.names)

    def assignments(self, it: States) -> Sequence[Assignment]:
        box = it.grid.box
        outside = box is not None and box.invertible and box.kind is Keyword.INCOMPATIBLE
        many = box is not None and box.kind is Keyword.NOT_IDENTIFIED
        loaded = it.grid.tallies is not None and it.grid.tallies == it.clipboard.tallies
        return [
            Assignment(
                "Solve, then break it",
                "Each column says how one state is reported. The last is what deployment shows.",
                [
                    _WEIGHT,
                    Goal(
                        "outside",
                        "Keep M invertible, and find reports that no mixture gives",
                        outside,
                        solution="In the invertible example, make the reports 9/10, 1/20, 1/20.",
                    ),
                ],
                (
                    "Mixtures reach only the shaded region. Move the observed point out of it.",
                    "w = t/q. To get out, make one report commoner than any state makes it.",
                ),
            ),
            Assignment(
                "A singular matrix",
                "In the singular example, A always reports A, B always B, and C either, half each.",
                [
                    _ROOM,
                    _CORNER,
                    Goal("many", "Show a case with many mixtures", many, "", "Press “singular”."),
                ],
                (
                    "Whatever is in C can be swapped for half as much in A and half in B.",
                    "Solve M·t = μ, and keep every share at 0 or more.",
                ),
            ),
            Assignment(
                "Paste your own counts",
                "From a spreadsheet, or as confusion_matrix prints them. Headers may stay.",
                [
                    Goal(
                        "loaded", "Paste counts and solve them", loaded, "", "Try 40 5, then 10 45."
                    )
                ],
                (
                    "Paste the matrix, say which way round it is, and give the reports.",
                    "Check “How it was read”, then press “Solve these counts”.",
                ),
            ),
            Assignment(
                "A real classifier",
                "It reads handwritten digits, badly. Then the mix of digits changes.",
                [_NEARER],
                (
                    "Look at how many images each column of the counts rests on.",
                    "Compare the miss with the standard errors.",
                ),
            ),
        ]

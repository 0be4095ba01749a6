"""The tasks of the lab on many states."""

from collections.abc import Sequence
from dataclasses import replace

from app.core.mixture import CLASSES, Keyword
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.estimation.many_states import shares
from app.labs.common.task import Goal, LabTask
from app.labs.states.model import INVERTIBLE, SINGULAR_MANY, SINGULAR_UNIQUE, ManyStates

PASTE_TASK = "paste"
DIGITS_TASK = "digits"

LOADED = "loaded"  # the goal of having the paste in the grid

_DETERMINANT = Mistake(
    "class-from-determinant",
    "class read off the determinant",
    "what a singular matrix usually gives",
    "Shares cannot be negative, and on the boundary that can force one mixture.",
)
_PLAIN_COUNT = Mistake(
    "reports-as-states",
    "reports counted as states",
    "the reports' own share",
    "Reports are mixed up by M. Undo that.",
)
_RARE = replace(INVERTIBLE, source=shares((1, 2, 2)))
_WEIGHT = TypedQuestion(
    "weight",
    f"If A were {_RARE.source[0]} of the source and {_RARE.corners[0][0]} of the target, "
    "what would its importance weight be?",
    _RARE.weights[0],
    "w",
    hint="A weight turns the source's share into the target's.",
    why="w = t/q. Weighting the source by w gives it the target's mix.",
    probability=False,
)
_ROOM = TypedQuestion(
    "room",
    "Predict: with reports (3/4, 1/4, 0), what is the most that can be in state C?",
    SINGULAR_MANY.ranges[2][1],
    hint="Half of C's cases report B, and only 1/4 of all the reports are B.",
    why="Then C gives every B report, and state B has nobody.",
    rules=[WrongRule(_PLAIN_COUNT, SINGULAR_MANY.reports[2])],
    prediction=True,
)
_CORNER = ChoiceQuestion(
    "corner",
    "Predict: with reports (1, 0, 0), which case is it?",
    SINGULAR_UNIQUE.kind,
    [
        Option(kind, kind, mistake=_DETERMINANT if kind is Keyword.NOT_IDENTIFIED else None)
        for kind in CLASSES
    ],
    hint="Try a mixture with everyone in A.",
    why="Anyone in B or C would give some B reports, so everyone is in A.",
    prediction=True,
)
_NEARER = ChoiceQuestion(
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


def tasks(experiment: ManyStates) -> Sequence[LabTask]:
    grid, paste = experiment
    box = grid.box
    outside = box is not None and box.invertible and box.kind is Keyword.INCOMPATIBLE
    many = box is not None and box.kind is Keyword.NOT_IDENTIFIED
    loaded = grid.counts is not None and grid.counts == paste.counts
    return [
        LabTask(
            "solve",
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
        LabTask(
            "singular",
            "A singular matrix",
            "In the singular example, A always reports A, B always B, and C either, half each.",
            [
                _ROOM,
                _CORNER,
                Goal("many", "Show a case with many mixtures", many, solution="Press “singular”."),
            ],
            (
                "Whatever is in C can be swapped for half as much in A and half in B.",
                "Solve M·t = μ, and keep every share at 0 or more.",
            ),
        ),
        LabTask(
            PASTE_TASK,
            "Paste your own counts",
            "From a spreadsheet, or as confusion_matrix prints them. Headers may stay.",
            [Goal(LOADED, "Paste counts and solve them", loaded, solution="Try 40 5, then 10 45.")],
            (
                "Paste the matrix, say which way round it is, and give the reports.",
                "Check “How it was read”, then press “Solve these counts”.",
            ),
        ),
        LabTask(
            DIGITS_TASK,
            "A real classifier",
            "It reads handwritten digits, badly. Then the mix of digits changes.",
            [_NEARER],
            (
                "Look at how many images each column of the counts rests on.",
                "Compare the miss with the standard errors.",
            ),
        ),
    ]

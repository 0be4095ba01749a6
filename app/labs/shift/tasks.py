"""The tasks of the lab on kinds of shift."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.population import REFERENCE
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.labs.common.findings import explain
from app.labs.common.task import Goal, LabTask
from app.labs.shift.model import MYSTERIES, SINGLE_KINDS, TENTH, Pair

MYSTERY_TASK = "name-pairs"


class ShiftKind(NamedTuple):
    name: str
    meaning: str


KINDS = {
    "covariate": ShiftKind("Covariate shift", "η is the same at every level"),
    "drift": ShiftKind("Posterior drift", "the same mix of x, and η in the same order"),
    "cspd": ShiftKind("Both together (CSPD)", "η is in the same order"),
    "outcome": ShiftKind("Outcome shift", "each class has the same spread over x"),
}

_NAMES = {
    **{kind: KINDS[kind].name for kind in SINGLE_KINDS},
    "several": "Several of those three",
    "cspd": "Only CSPD",
    "none": "None, not even CSPD",
}


def _mystery(letter: str) -> ChoiceQuestion:
    pair = MYSTERIES[letter]
    shifts = pair.shifts._asdict()

    def feedback(kind: str) -> str:
        if kind in shifts and shifts[kind].fails:
            return f"That fails. {explain(shifts[kind], pair.p, pair.q)}"
        if kind in shifts:
            return "That holds, but it is not the whole story. Test the others too."
        return "Test them one by one: η, the mix of x, each class's spread, the order of η."

    return ChoiceQuestion(
        f"pair-{letter}",
        f"What holds for pair {letter}?",
        pair.kind,
        [Option(kind, text, feedback(kind)) for kind, text in _NAMES.items()],
        why="The tests beside the plot show why.",
    )


MYSTERY_QUESTIONS = {letter: _mystery(letter) for letter in MYSTERIES}
_ETA_KEPT = Mistake(
    "eta-kept",
    "η taken to survive sampling by outcome",
    "what covariate shift would keep",
    "More ones at every level raise η at every level.",
)
_ONE_WAY = Mistake(
    "flipped-one-way",
    "labels flipped one way only",
    "the ones that keep their label",
    "Some zeros become ones as well.",
)
_SURVIVOR = ChoiceQuestion(
    "survivor",
    "Predict: after sampling by outcome, what will the source share with the target?",
    Pair(REFERENCE, REFERENCE.weighted(Fraction(3))).kind,
    (
        Option("covariate", "η at each level", mistake=_ETA_KEPT),
        Option("drift", "The mix of x", "Levels rich in ones grow faster than the others."),
        Option("outcome", "Each class's spread over x"),
    ),
    why="A row is only scaled. This is the workshop's label shift, with x as the report.",
    prediction=True,
)
_FLIPPED = TypedQuestion(
    "flipped",
    f"Predict: level 4 has η = {REFERENCE.eta(3)}. What is it once {TENTH} of each label flips?",
    REFERENCE.flipped(TENTH, TENTH).eta(3),
    "η",
    hint="Count the ones that stay, and the zeros that join them.",
    why="A flip is a channel: η becomes a·η + b·(1 − η).",
    rules=[WrongRule(_ONE_WAY, REFERENCE.eta(3) * (1 - TENTH))],
    prediction=True,
)


def _make(pair: Pair, kind: str, text: str, solution: str) -> Goal:
    met = pair.kind == kind and (kind != "none" or pair.shifts.cspd.fails)
    return Goal(f"made-{kind}", text, met, solution=solution)


def tasks(pair: Pair) -> Sequence[LabTask]:
    return [
        LabTask(
            "sample",
            "Sample by outcome",
            "A study collects extra cases with y = 1, whatever their x.",
            [
                _SURVIVOR,
                _make(
                    pair,
                    "outcome",
                    "Make outcome shift",
                    "Copy the target, then scale the row of ones.",
                ),
            ],
            (
                "Scaling a row leaves that row's proportions alone.",
                "Press “Copy the target”, then “Sample by outcome”, and read the tests.",
            ),
        ),
        LabTask(
            "flip",
            "Flip the labels",
            "The same people, carelessly labelled. Press “Copy the target” to start afresh.",
            [
                _FLIPPED,
                _make(
                    pair,
                    "drift",
                    "Make posterior drift",
                    "Copy the target, then flip a tenth of each label.",
                ),
            ],
            (
                "A flip moves people within a column, so each column keeps its total.",
                "With flip rates f₁ and f₀, η becomes η·(1 − f₁) + (1 − η)·f₀.",
            ),
        ),
        LabTask(
            "combine",
            "Combine, then break",
            "Use the buttons, or type into the cells. Copy the target between tries.",
            [
                _make(
                    pair,
                    "covariate",
                    "Make covariate shift",
                    "Copy the target, then scale one level.",
                ),
                _make(
                    pair,
                    "cspd",
                    "Leave only CSPD standing",
                    "Copy the target, then scale one level and flip a tenth.",
                ),
                _make(
                    pair,
                    "none",
                    "Break all four",
                    "Copy the target, then flip 3/4 of each label, which reverses η.",
                ),
            ],
            (
                "Scaling a column keeps its η. Flipping keeps the order of η, up to a point.",
                "The order turns round once the two flip rates add up to more than 1.",
            ),
        ),
        LabTask(
            MYSTERY_TASK,
            "Name six mystery pairs",
            "Give the narrowest name. The tests stay hidden until you have it.",
            list(MYSTERY_QUESTIONS.values()),
            (
                "First compare the two rows of η. Then compare column totals, and then rows.",
                "Same η: covariate. Totals in proportion: drift. Rows in proportion: outcome.",
            ),
        ),
    ]

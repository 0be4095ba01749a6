"""Name the shift: make a source from a target, and see which assumptions survive."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.population import REFERENCE, Population
from app.core.shifts import Shifts, classify, shared_levels
from app.engine.activity import Refused, State
from app.engine.question import Choice, Mistake, Option, Question, Typed, WrongRule
from app.labs.common.lab import Assignment, Goal, Lab, Setting, Values
from app.parsing.answers import read_probability
from app.parsing.counts import read_amount
from app.parsing.numerals import Unreadable

KINDS = {
    "covariate": ("Covariate shift", "η is the same at every level"),
    "drift": ("Posterior drift", "the same mix of x, and η in the same order"),
    "cspd": ("Both together (CSPD)", "η is in the same order"),
    "outcome": ("Outcome shift", "each class has the same spread over x"),
}
_SINGLE = ("covariate", "drift", "outcome")
TENTH = Fraction(1, 10)


@dataclass(frozen=True)
class Pair:
    p: Population
    q: Population

    @cached_property
    def shifts(self) -> Shifts:
        return classify(self.p, self.q)

    @property
    def link(self) -> list[tuple[int, Fraction, Fraction]]:
        """Each level's η in the target and in the source, in the target's order."""
        points = [(x, self.p.eta(x), self.q.eta(x)) for x in shared_levels(self.p, self.q)]
        return sorted(points, key=lambda point: point[1:])

    @property
    def name(self) -> str:
        """The narrowest description that holds."""
        shifts = self.shifts._asdict()
        holding = [kind for kind in _SINGLE if shifts[kind].holds]
        if len(holding) > 1:
            return "several"
        return holding[0] if holding else "cspd" if shifts["cspd"].holds else "none"


_SMALL = Population.of((10, 20, 30, 40), (90, 60, 30, 10))
_SURE = Population.of((0, 0, 30, 20), (40, 10, 0, 0))
MYSTERIES = {
    "A": Pair(_SMALL, _SMALL.weighted(Fraction(3), Fraction(1, 2))),
    "B": Pair(_SMALL, _SMALL.remixed((1, 2, 3, 1))),
    "C": Pair(_SMALL, _SMALL.flipped(Fraction(4, 5), Fraction(7, 10))),
    "D": Pair(_SMALL, _SMALL.flipped(TENTH, 2 * TENTH)),
    "E": Pair(_SURE, _SURE.weighted(Fraction(4))),
    "F": Pair(_SMALL, _SMALL.flipped(2 * TENTH, TENTH).remixed((2, 1, 1, 3))),
}
_NAMES = {
    **{kind: KINDS[kind][0] for kind in _SINGLE},
    "several": "Several of those three",
    "cspd": "Only CSPD",
    "none": "None, not even CSPD",
}


class Tables(NamedTuple):
    pair: Pair
    values: Values


def _cells(side: str, population: Population) -> dict[str, Fraction]:
    """A table's fields, named by side, y and x."""
    return {
        f"{side}{y}{x + 1}": population.labelled(y)[x] for y in (1, 0) for x in population.levels
    }


def _table(side: str, values: Values) -> Population:
    return Population.of(*([values[f"{side}{y}{x + 1}"] for x in REFERENCE.levels] for y in (1, 0)))


def _mystery(letter: str) -> Choice:
    pair = MYSTERIES[letter]
    shifts = pair.shifts._asdict()

    def feedback(kind: str) -> str:
        if kind in shifts and shifts[kind].fails:
            return f"That fails. {shifts[kind].why}"
        if kind in shifts:
            return "That holds, but it is not the whole story. Test the others too."
        return "Test them one by one: η, the mix of x, each class's spread, the order of η."

    return Choice(
        f"pair-{letter}",
        f"What holds for pair {letter}?",
        pair.name,
        [Option(kind, text, feedback(kind)) for kind, text in _NAMES.items()],
        why="The tests beside the plot show why.",
    )


_MYSTERY_QUESTIONS = [_mystery(letter) for letter in MYSTERIES]
_ETA_KEPT = Mistake(
    "η taken to survive sampling by outcome",
    "what covariate shift would keep",
    "More ones at every level raise η at every level.",
)
_ONE_WAY = Mistake(
    "labels flipped one way only",
    "the ones that keep their label",
    "Some zeros become ones as well.",
)
_SURVIVOR = Choice(
    "survivor",
    "Predict: after sampling by outcome, what will the source share with the target?",
    Pair(REFERENCE, REFERENCE.weighted(Fraction(3))).name,
    (
        Option("covariate", "η at each level", mistake=_ETA_KEPT),
        Option("drift", "The mix of x", "Levels rich in ones grow faster than the others."),
        Option("outcome", "Each class's spread over x"),
    ),
    why="A row is only scaled. This is the workshop's label shift, with x as the report.",
)
_FLIPPED = Typed(
    "flipped",
    f"Predict: level 4 has η = {REFERENCE.eta(3)}. What is it once {TENTH} of each label flips?",
    REFERENCE.flipped(TENTH, TENTH).eta(3),
    "η",
    hint="Count the ones that stay, and the zeros that join them.",
    why="A flip is a channel: η becomes a·η + b·(1 − η).",
    rules=[WrongRule(_ONE_WAY, REFERENCE.eta(3) * (1 - TENTH))],
)


class NameTheShift(Lab[Tables]):
    id = "labs/shift"
    title = "Name the shift"
    blurb = "Label shift is one of four overlapping assumptions. Make each, and tell them apart."
    task = "Labels come from a source q, and are wanted for a target p. What do the two share?"
    typed = {
        **{
            name: Setting(str(amount), read_amount)
            for side in "pq"
            for name, amount in _cells(side, REFERENCE).items()
        },
        "level-factor": Setting("2", read_amount),
        "to-zero": Setting("1/10", read_probability),
        "to-one": Setting("1/10", read_probability),
        "ones-factor": Setting("3", read_amount),
    }
    chosen = {
        "level": {str(x + 1): f"level {x + 1}" for x in REFERENCE.levels},
        "mystery": {letter: letter for letter in MYSTERIES},
    }
    terms = {
        "x, y": "what is seen (one of four levels), and the label",
        "η": "“eta”, the share with y = 1 at one level of x",
        "φ": "“phi”, the link from the target's η to the source's",
        "CSPD": "covariate shift with posterior drift: φ is increasing",
    }
    takeaway = (
        "Each assumption names what stays fixed, and several can hold at once. All three imply "
        "CSPD, the weakest: the source ranks the levels as the target does."
    )

    kinds, mysteries = KINDS, MYSTERIES

    def in_view(self, item: Goal | Question, state: State) -> bool:
        return item not in _MYSTERY_QUESTIONS or item.name == f"pair-{state['mystery']}"

    def experiment(self, values: Values) -> Tables:
        return Tables(Pair(_table("p", values), _table("q", values)), values)

    def command(self, state: State, name: str) -> Mapping[str, object] | None:
        if name not in ("copy", "remix", "flip", "sample"):
            return None
        if (bench := self.bench(state)).errors:
            raise Refused("Mend the marked fields first.")
        pair, values = bench.experiment
        q = pair.q
        factors = [values["level-factor"] if values["level"] == str(x + 1) else 1 for x in q.levels]
        made = {
            "copy": pair.p,
            "remix": q.remixed(factors),
            "flip": q.flipped(values["to-zero"], values["to-one"]),
            "sample": q.weighted(values["ones-factor"]),
        }
        cells = _cells("q", made[name])
        try:
            for amount in cells.values():
                read_amount(str(amount))
        except Unreadable as cause:
            raise Refused(f"A cell would grow too long or too large. {cause}") from cause
        return cells

    def assignments(self, experiment: Tables) -> Sequence[Assignment]:
        pair = experiment.pair

        def make(name: str, text: str, solution: str) -> Goal:
            met = pair.name == name and (name != "none" or pair.shifts.cspd.fails)
            return Goal(f"made-{name}", text, met, solution=f"Copy the target, then {solution}.")

        return [
            Assignment(
                "Sample by outcome",
                "A study collects extra cases with y = 1, whatever their x.",
                [_SURVIVOR, make("outcome", "Make outcome shift", "scale the row of ones")],
                (
                    "Scaling a row leaves that row's proportions alone.",
                    "Press “Copy the target”, then “Sample by outcome”, and read the tests.",
                ),
            ),
            Assignment(
                "Flip the labels",
                "The same people, carelessly labelled. Press “Copy the target” to start afresh.",
                [_FLIPPED, make("drift", "Make posterior drift", "flip a tenth of each label")],
                (
                    "A flip moves people within a column, so each column keeps its total.",
                    "With flip rates f₁ and f₀, η becomes η·(1 − f₁) + (1 − η)·f₀.",
                ),
            ),
            Assignment(
                "Combine, then break",
                "Use the buttons, or type into the cells. Copy the target between tries.",
                [
                    make("covariate", "Make covariate shift", "scale one level"),
                    make("cspd", "Leave only CSPD standing", "scale one level and flip a tenth"),
                    make("none", "Break all four", "flip 3/4 of each label, which reverses η"),
                ],
                (
                    "Scaling a column keeps its η. Flipping keeps the order of η, up to a point.",
                    "The order turns round once the two flip rates add up to more than 1.",
                ),
            ),
            Assignment(
                "Name six mystery pairs",
                "Give the narrowest name. The tests stay hidden until you have it.",
                _MYSTERY_QUESTIONS,
                (
                    "First compare the two rows of η. Then compare column totals, and then rows.",
                    "Same η: covariate. Totals in proportion: drift. Rows in proportion: outcome.",
                ),
            ),
        ]

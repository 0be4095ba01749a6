"""Case-control: sampling by outcome multiplies every level's odds by one constant."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import log

from app.core.population import REFERENCE, Population, from_odds, odds
from app.engine.activity import State
from app.engine.question import Choice, Mistake, Option, Typed, WrongRule
from app.labs.case_control import logistic
from app.labs.common.lab import Assignment, Goal, Lab, Setting, Values
from app.parsing.answers import read_probability, read_value
from app.parsing.counts import read_factor
from app.parsing.numerals import Unreadable

# The odds triple from each level to the next, so a logistic line is exactly right.
STRAIGHT = Population.of((10, 20, 90, 80), (270, 180, 270, 80))
POPULATIONS = {"straight": STRAIGHT, "bent": REFERENCE}
# Men with and without lung cancer: non-smokers, then smokers. Doll and Hill, 1950.
DOLL_HILL = Population.of((2, 647), (27, 622))
WILDEST_REPAIR = 10**5


@dataclass(frozen=True)
class Measures:
    """What a study would report. Ratios set the last level against the first."""

    population: Population

    @property
    def risks(self) -> list[Fraction]:
        return [self.population.eta(x) for x in self.population.levels]

    @property
    def risk_ratio(self) -> Fraction:
        return self.risks[-1] / self.risks[0]

    @property
    def odds_ratio(self) -> Fraction:
        return odds(self.risks[-1]) / odds(self.risks[0])

    @cached_property
    def line(self) -> logistic.Line:
        return logistic.fit(self.population)


@dataclass(frozen=True)
class Study:
    shape: str
    controls: Fraction  # for each case
    assumed: Fraction  # the prevalence of lung cancer that Doll and Hill's table is weighted to

    @cached_property
    def target(self) -> Measures:
        return Measures(POPULATIONS[self.shape])

    @cached_property
    def sample(self) -> Measures:
        return Measures(self.target.population.sampled(from_odds(1 / self.controls)))

    @property
    def weights(self) -> tuple[Fraction, Fraction]:
        """p(y)/q(y) for cases and for controls."""
        p, q = self.target.population.prevalence, self.sample.population.prevalence
        return p / q, (1 - p) / (1 - q)

    @property
    def factor(self) -> Fraction:
        """What the sampling has multiplied the odds by."""
        cases, controls = self.weights
        return controls / cases

    @property
    def offset(self) -> float:
        return log(self.factor)

    @property
    def doll_hill(self) -> tuple[Measures, Measures]:
        return Measures(DOLL_HILL), Measures(DOLL_HILL.sampled(self.assumed))

    def repaired(self, state: State) -> Measures | None:
        """The sample under the student's repair, right or wrong, once it can be read."""
        try:
            if state["task"] == "2":
                cases, controls = Fraction(1), read_value(state["factor"], "k")
            elif state["task"] == "3":
                cases, controls = (read_value(state[name], "w") for name in ("cases", "controls"))
            else:
                return None
        except Unreadable:
            return None
        if all(w * WILDEST_REPAIR >= 1 and w <= WILDEST_REPAIR for w in (cases, controls)):
            return Measures(self.sample.population.weighted(cases, controls))
        return None


def _read_prevalence(text: str, quantity: str) -> Fraction:
    value = read_probability(text, quantity)
    if value in (0, 1):
        raise Unreadable("With no cases or no controls there are no odds. Stay inside (0, 1).")
    return value


_UPSIDE_DOWN = Mistake(
    "ratio upside down",
    "the right ratio, upside down",
    "Ask which class the sample has too much of.",
)
_SHARES_FOR_ODDS = Mistake(
    "shares divided, not odds",
    "a ratio of shares",
    "Compare cases per control, not cases per head.",
)
_RISK_RATIO = Mistake(
    "risk ratio for odds ratio", "the risk ratio", "Odds are cases over controls in one column."
)
_RISK_KEPT = Mistake(
    "sample's risk taken for the population's",
    "true of the sample only",
    "The researchers chose how many cases to collect.",
)
_SURVIVOR = Choice(
    "survivor",
    "Predict: with fewer controls, which will stay the same?",
    "odds ratio",
    (
        Option("risk", "Each level's risk", mistake=_RISK_KEPT),
        Option("risk ratio", "The risk ratio", "Risks cannot pass 1, so they cannot all scale."),
        Option("odds ratio", "The odds ratio"),
    ),
    why="Every level's odds are multiplied by one constant, which cancels in their ratio.",
)
_SLOPE = Choice(
    "slope",
    "Try both populations. When does the fitted slope hold still?",
    "straight",
    (
        Option("always", "Always", "Choose the bent population, and compare the two slopes."),
        Option("straight", "When the log odds are straight in x"),
    ),
    why="A line through bent points is a compromise, and the sample weights it differently.",
)
_SMOKERS = Measures(DOLL_HILL)
_ODDS_RATIO = Typed(
    "smoking",
    "What is the odds ratio of smokers against non-smokers?",
    _SMOKERS.odds_ratio,
    "OR",
    hint="Divide cases by controls in each column, then one column by the other.",
    why="It is the same for every prevalence that you assume.",
    rules=[
        WrongRule(_RISK_RATIO, _SMOKERS.risk_ratio),
        WrongRule(_UPSIDE_DOWN, 1 / _SMOKERS.odds_ratio),
    ],
    probability=False,
)
_RISK = Choice(
    "risk",
    f"Is a smoker's risk of lung cancer {_SMOKERS.risks[-1]}, about a half?",
    "no",
    (
        Option("yes", "Yes: the table says so", mistake=_RISK_KEPT),
        Option("no", "No: that needs the prevalence"),
    ),
    why="Change the assumed prevalence. When it is small, the risk ratio nears the odds ratio.",
)


def _repair(study: Study, name: str, prompt: str, truth: Fraction, why: str) -> Typed:
    rules = [WrongRule(_UPSIDE_DOWN, 1 / truth)]
    if name == "factor":
        rules.append(WrongRule(_SHARES_FOR_ODDS, 1 / study.weights[0]))
    return Typed(
        name,
        prompt,
        truth,
        "k" if name == "factor" else "w",
        hint="The picture shows where your number takes the sample.",
        why=why,
        rules=rules,
        probability=False,
        problem=f"{study.shape}, {study.controls} per case",
    )


class CaseControl(Lab[Study]):
    id = "labs/case-control"
    title = "Case-control studies"
    blurb = (
        "Collect extra cases on purpose. See what moves, what holds still, and how to repair it."
    )
    task = "Cases (y = 1) are scarce, so a study collects extra. Which of its numbers still hold?"
    typed = {
        "ratio": Setting("4", read_factor),
        "assumed": Setting("1/1000", _read_prevalence, "π"),
    }
    chosen = {"shape": {shape: f"{shape} log odds" for shape in POPULATIONS}}
    terms = {
        "level x": "how much of some exposure a person has had",
        "risk": "the share of cases at one level",
        "odds": "cases for each control at one level",
        "logistic fit": "a straight line for the log of the odds",
    }
    takeaway = (
        "Sampling by outcome adds one constant to every log odds. Odds ratios survive it, and so "
        "does the slope of a model that is right. Risks need the true prevalence to be repaired."
    )

    def experiment(self, values: Values) -> Study:
        return Study(values["shape"], values["ratio"], values["assumed"])

    def assignments(self, study: Study) -> Sequence[Assignment]:
        blocked = (
            "" if study.factor != 1 else "Nothing to repair yet. Set “Controls for each case” to 1."
        )
        cases, controls = study.weights
        matched = Goal(
            "matched", "Take one control per case", study.controls == 1, solution="Type 1."
        )
        by_odds = "It is the sample's cases per control over the population's. The offset is −ln k."
        return [
            Assignment(
                "Change the ratio",
                "Controls are drawn at random from those with y = 0.",
                [_SURVIVOR, matched, _SLOPE],
                (
                    "Take one control per case, and compare the table's two columns row by row.",
                    "Every level's odds are multiplied by one constant. What cancels it?",
                ),
            ),
            Assignment(
                "Repair by an offset",
                "Dividing all the odds by k moves the intercept by −ln k, with no new fit.",
                [
                    _repair(
                        study,
                        "factor",
                        "By what k were the odds multiplied?",
                        study.factor,
                        by_odds,
                    )
                ],
                (
                    "Compare cases per control in the sample with the same in the population.",
                    "k is the sample's odds of being a case, over the population's.",
                ),
                blocked,
            ),
            Assignment(
                "Repair by weights",
                "Give each class its importance weight, so that the total stays the same.",
                [
                    _repair(study, "cases", "Weight of a case", cases, "That is p(1)/q(1)."),
                    _repair(
                        study, "controls", "Weight of a control", controls, "That is p(0)/q(0)."
                    ),
                ],
                (
                    "Each class must shrink or grow back to its share of the population.",
                    "A class's weight is its share of the population over its share of the sample.",
                ),
                blocked,
            ),
            Assignment(
                "Read a real study",
                "Doll and Hill matched each lung cancer patient with one other patient.",
                [_ODDS_RATIO, _RISK],
                (
                    "The odds in a column are its cases over its controls.",
                    "Divide the smokers' odds by the non-smokers'. Then ask who chose the totals.",
                ),
            ),
        ]

"""The tasks of the lab on case-control studies."""

from collections.abc import Sequence
from fractions import Fraction

from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.labs.case_control.model import DOLL_HILL, Measures, Study
from app.labs.common.task import Goal, LabTask

OFFSET_TASK = "offset"
WEIGHTS_TASK = "weights"
REAL_STUDY_TASK = "real-study"

# The questions whose answers the picture draws, right or wrong.
FACTOR, CASE_WEIGHT, CONTROL_WEIGHT = "factor", "cases", "controls"

_STUDY = ProblemKind("study", "{shape}, {controls} per case")
_REPAIR_HINT = "The picture shows where your number takes the sample."

_UPSIDE_DOWN = Mistake(
    "ratio-upside-down",
    "ratio upside down",
    "the right ratio, upside down",
    "Ask which class the sample has too much of.",
)
_SHARES_FOR_ODDS = Mistake(
    "shares-for-odds",
    "shares divided, not odds",
    "a ratio of shares",
    "Compare cases per control, not cases per head.",
)
_RISK_RATIO = Mistake(
    "risk-ratio-for-odds-ratio",
    "risk ratio for odds ratio",
    "the risk ratio",
    "Odds are cases over controls in one column.",
)
_RISK_KEPT = Mistake(
    "sample-risk-kept",
    "sample's risk taken for the population's",
    "true of the sample only",
    "The researchers chose how many cases to collect.",
)
_SURVIVOR = ChoiceQuestion(
    "survivor",
    "Predict: with fewer controls, which will stay the same?",
    "odds ratio",
    (
        Option("risk", "Each level's risk", mistake=_RISK_KEPT),
        Option("risk ratio", "The risk ratio", "Risks cannot pass 1, so they cannot all scale."),
        Option("odds ratio", "The odds ratio"),
    ),
    why="Every level's odds are multiplied by one constant, which cancels in their ratio.",
    prediction=True,
)
_SLOPE = ChoiceQuestion(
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
_ODDS_RATIO = TypedQuestion(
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
_RISK = ChoiceQuestion(
    "risk",
    f"Is a smoker's risk of lung cancer {_SMOKERS.risks[-1]}, about a half?",
    "no",
    (
        Option("yes", "Yes: the table says so", mistake=_RISK_KEPT),
        Option("no", "No: that needs the prevalence"),
    ),
    why="Change the assumed prevalence. When it is small, the risk ratio nears the odds ratio.",
)


def _factor_question(study: Study) -> TypedQuestion:
    return TypedQuestion(
        FACTOR,
        "By what k were the odds multiplied?",
        study.factor,
        "k",
        hint=_REPAIR_HINT,
        why="It is the sample's cases per control over the population's. The offset is −ln k.",
        rules=[
            WrongRule(_UPSIDE_DOWN, 1 / study.factor),
            WrongRule(_SHARES_FOR_ODDS, 1 / study.weights[0]),
        ],
        probability=False,
        problem_id=_STUDY.id(shape=study.shape, controls=study.controls),
    )


def _weight_question(
    study: Study, name: str, prompt: str, weight: Fraction, why: str
) -> TypedQuestion:
    return TypedQuestion(
        name,
        prompt,
        weight,
        "w",
        hint=_REPAIR_HINT,
        why=why,
        rules=[WrongRule(_UPSIDE_DOWN, 1 / weight)],
        probability=False,
        problem_id=_STUDY.id(shape=study.shape, controls=study.controls),
    )


def tasks(study: Study) -> Sequence[LabTask]:
    blocked = (
        "" if study.factor != 1 else "Nothing to repair yet. Set “Controls for each case” to 1."
    )
    cases, controls = study.weights
    matched = Goal("matched", "Take one control per case", study.controls == 1, solution="Type 1.")
    return [
        LabTask(
            "ratio",
            "Change the ratio",
            "Controls are drawn at random from those with y = 0.",
            [_SURVIVOR, matched, _SLOPE],
            (
                "Take one control per case, and compare the table's two columns row by row.",
                "Every level's odds are multiplied by one constant. What cancels it?",
            ),
        ),
        LabTask(
            OFFSET_TASK,
            "Repair by an offset",
            "Dividing all the odds by k moves the intercept by −ln k, with no new fit.",
            [_factor_question(study)],
            (
                "Compare cases per control in the sample with the same in the population.",
                "k is the sample's odds of being a case, over the population's.",
            ),
            blocked,
        ),
        LabTask(
            WEIGHTS_TASK,
            "Repair by weights",
            "Give each class its importance weight, so that the total stays the same.",
            [
                _weight_question(
                    study, CASE_WEIGHT, "Weight of a case", cases, "That is p(1)/q(1)."
                ),
                _weight_question(
                    study, CONTROL_WEIGHT, "Weight of a control", controls, "That is p(0)/q(0)."
                ),
            ],
            (
                "Each class must shrink or grow back to its share of the population.",
                "A class's weight is its share of the population over its share of the sample.",
            ),
            blocked,
        ),
        LabTask(
            REAL_STUDY_TASK,
            "Read a real study",
            "Doll and Hill matched each lung cancer patient with one other patient.",
            [_ODDS_RATIO, _RISK],
            (
                "The odds in a column are its cases over its controls.",
                "Divide the smokers' odds by the non-smokers'. Then ask who chose the totals.",
            ),
        ),
    ]

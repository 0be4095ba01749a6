"""The task on Doll and Hill's study of smoking and lung cancer."""

from fractions import Fraction

from app.display.numbers import Notation, as_percent
from app.engine.idea import Idea
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.learn.labs.case_control.fields import ASSUMED
from app.learn.labs.case_control.model import DOLL_HILL, Measures, Study
from app.learn.labs.common.beats import Ask, Goal, LabBeat, Predict
from app.learn.labs.common.task import LabTask, prediction

REAL_STUDY_TASK = "real-study"

UPSIDE_DOWN = Mistake(
    "ratio-upside-down",
    "ratio upside down",
    "the right ratio, upside down",
    "Check which of the two numbers you divide by.",
)
RISK_KEPT = Mistake(
    "sample-risk-kept",
    "sample's risk taken for the population's",
    "true of the study only",
    "The researchers chose how many cases to collect.",
)
_RISK_RATIO = Mistake(
    "risk-ratio-for-odds-ratio",
    "risk ratio for odds ratio",
    "the risk ratio",
    "Odds divide the cases by the controls, and not by everyone.",
)
_SMOKERS = Measures(DOLL_HILL)
_ODDS_RATIO = TypedQuestion(
    "smoking",
    "Divide the odds of lung cancer among smokers by the odds among non-smokers. Give one "
    "decimal place.",
    _SMOKERS.odds_ratio,
    "OR",
    hint="Divide cases by controls for the smokers, and then for the non-smokers.",
    why="This is the study's odds ratio.",
    rules=[
        WrongRule(_RISK_RATIO, _SMOKERS.risk_ratio),
        WrongRule(UPSIDE_DOWN, 1 / _SMOKERS.odds_ratio),
    ],
    probability=False,
    write=Notation.DECIMALS.write,
)
_RARER = prediction(
    "rarer",
    "Predict: half the men in the study were ill. Outside it, few are. What is different there?",
    "risk",
    risk="A smoker's risk",
    ratio="The odds ratio",
    both="Both",
)
_RISK = ChoiceQuestion(
    "risk",
    "About half of the smokers in the study had lung cancer. Is that a smoker's real risk?",
    "no",
    (
        Option("yes", "Yes, the table says so", mistake=RISK_KEPT),
        Option("no", "No, the table cannot say"),
    ),
    idea=Idea.OLD_FORECAST,
    why="For a risk you also need to know how common the illness is.",
)


def real_study_task(study: Study) -> LabTask:
    assume = Goal(
        "assumed-rare",
        "Make the illness rare",
        "Drag the slider, until 1% of all men, or fewer, have lung cancer.",
        picture="assuming",
        met=study.assumed <= Fraction(1, 100),
        feedback=f"You now suppose that {as_percent(study.assumed)} of all men are ill.",
        explanation="The risks shrink, but the odds ratio stays. For a rare illness, it is close "
        "to the risk ratio.",
        start={ASSUMED: ASSUMED.default},
        optional=True,
    )
    hints = ("The smokers' odds are 647/622.", "Divide 647/622 by 2/27.")
    beats: list[LabBeat] = [
        Ask(_ODDS_RATIO, "A real study, from 1950", picture="smokers", hints=hints),
        Predict(_RARER, "Outside the hospital", picture="smokers"),
        assume,
        Ask(
            _RISK,
            "What can the study not tell you?",
            picture="assuming",
            hints=("Who decided that half of the men in the study would be ill?",),
        ),
    ]
    return LabTask(
        REAL_STUDY_TASK, "Read a real study", beats, picture="assuming", settings=[ASSUMED]
    )

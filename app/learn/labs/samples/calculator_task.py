"""The task on a real survey, whose counts can be replaced with one's own."""

from fractions import Fraction

from app.display.numbers import as_percent
from app.engine.question import TypedQuestion
from app.estimation.calculator import SANTA_CLARA
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.samples.fields import COUNT_FIELDS, KNOWN_A, KNOWN_B, RATES, REPORTS
from app.learn.labs.samples.model import Samples

CALCULATOR_TASK = "calculator"
OWN_COUNTS = "own-counts"
SANTA_CLARA_TEXT = {field: field.default for field in (RATES, *COUNT_FIELDS)}

_DOUBLED = Fraction(1, 100)  # about twice the rate of false alarms that was counted
_HITS, _SIZE = SANTA_CLARA.reports
_BAD_COUNTS = Obstacle(
    "One of the counts that you typed has more positives than cases.",
    "Load the Santa Clara survey",
    dict(SANTA_CLARA_TEXT.items()),
    replaces_typed_work=True,
)
_HALVES = prediction(
    "halves",
    f"Predict: in Santa Clara, {_HITS} of {_SIZE:,} people tested positive for COVID-19 "
    "antibodies. If the false alarm rate is 1% and not 0.5%, what happens to the estimate?",
    "halves",
    same="Very little",
    halves="It halves",
    zero="It falls to 0",
)
_FALSE_ALARMS = TypedQuestion(
    "false-alarms",
    f"If nobody in Santa Clara had antibodies, what false alarm rate would give all {_HITS} "
    f"positives among {_SIZE:,} people?",
    SANTA_CLARA.reports.rate,
    "b",
    hint="If nobody has antibodies, every positive is a false alarm.",
    why="When a state is rare, a small error in this rate changes everything.",
)


def calculator_task(samples: Samples) -> LabTask:
    survey = samples.survey
    known = Goal(
        "known",
        "Set the false alarm rate yourself",
        f"Drag the slider to {as_percent(_DOUBLED)}, about twice what was measured in Santa Clara.",
        picture="false_alarms",
        met=survey is not None and not survey.counted and survey.channel.b == _DOUBLED,
        feedback=f"The false alarm rate is not set to {as_percent(_DOUBLED)} yet.",
        explanation="False alarms now explain more of the positives, so fewer are left over.",
        start={RATES: RATES.default} if survey and survey.reports == SANTA_CLARA.reports else {},
        obstacle=None if survey else _BAD_COUNTS,
        hints=("With the numbers shown, choose “known” for a and b, and type b.",),
        solution="Choose “known” for a and b, with b = 0.01.",
    )
    own = Explain(
        OWN_COUNTS,
        "Use your own counts",
        "The Estimate page does this for a survey of your own. It asks for the sensitivity, which "
        "is a, and the specificity, which is 100% minus the false alarm rate.",
        picture="survey_result",
    )
    hints = (
        "With nobody in the state, where does every positive come from?",
        "Divide 50 by 3,330.",
    )
    beats: list[LabBeat] = [
        Predict(_HALVES, "A real survey, from 2020", picture="survey_result"),
        known,
        Ask(_FALSE_ALARMS, "Could they all be false?", picture="false_alarms", hints=hints),
        own,
    ]
    uses = (
        COUNT_FIELDS
        if samples.rates_are_counted
        else (REPORTS.hits, REPORTS.size, KNOWN_A, KNOWN_B)
    )
    title = "Calculator: your own counts"
    return LabTask(
        CALCULATOR_TASK,
        title,
        beats,
        picture="false_alarms",
        settings=[RATES, *uses],
        unusable=None if survey else _BAD_COUNTS,
    )

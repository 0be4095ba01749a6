"""The tasks of the lab on case-control studies."""

from collections.abc import Sequence
from fractions import Fraction
from math import log

from app.core.population import odds
from app.display.numbers import Notation, as_percent, fixed, roughly
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.learn.labs.case_control.fields import CASE_SHARE, DIVISOR, RATIO, SHAPE, ZONE
from app.learn.labs.case_control.model import Study
from app.learn.labs.case_control.real_study import RISK_KEPT, UPSIDE_DOWN, real_study_task
from app.learn.labs.common.beats import Ask, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction

OFFSET_TASK = "offset"
WEIGHTS_TASK = "weights"

# The questions whose answers the picture draws, right or wrong.
FACTOR, CASE_WEIGHT, CONTROL_WEIGHT = "factor", "cases", "controls"

_STUDY = ProblemKind("study", "{shape}, {controls} per case")
_REPAIR_HINT = "The picture shows where your number takes the study."
_NOTHING_TO_REPAIR = Obstacle(
    "This study has the town's own mix, so there is nothing to repair.",
    "Take one control for each case",
    {RATIO: "1"},
)
_NOT_BENT = Obstacle(
    "The difference shows only where the dots bend.",
    "Use the bent town",
    {SHAPE: "curved", RATIO: "1"},
)

_SHARES_FOR_ODDS = Mistake(
    "shares-for-odds",
    "shares divided, not odds",
    "a ratio of shares",
    "Compare the ill with the healthy, and not with everyone.",
)
_OFFSET_FOR_FACTOR = Mistake(
    "offset-for-factor",
    "the offset given for k",
    "the offset, which is how far the line slides",
    "You are asked for k itself. The offset is −ln k.",
)
_SURVIVOR = ChoiceQuestion(
    "survivor",
    "Predict: with far fewer healthy people in the study, which of these will stay the same?",
    "odds ratio",
    (
        Option("risk", "The percent ill in zone 4", mistake=RISK_KEPT),
        Option("risk ratio", "Zone 4's percent ill ÷ zone 1's"),
        Option("odds ratio", "Zone 4's odds ÷ zone 1's"),
    ),
    prediction=True,
)
_SLOPE = ChoiceQuestion(
    "slope",
    "A logit fits a straight line to the dots. Try both towns. When does the study keep the slope?",
    "straight",
    (
        Option("always", "Always", "Compare the two slopes in the bent town."),
        Option("straight", "Only if the dots are in line"),
    ),
    why="A line through bent dots is a compromise, and the study makes a different one.",
)


def _find_zone(study: Study) -> Goal:
    town = study.target
    wanted, here = 1 / odds(town.risks[2]), 1 / odds(town.risks[study.zone])
    return Goal(
        "found-zone",
        "A town with a smoky factory",
        f"Zone 4 gets the most smoke. Drag the line to the zone that has 1 ill person for every "
        f"{roughly(wanted)} healthy.",
        picture="town",
        met=study.zone == 2,
        feedback=f"Zone {study.zone + 1} has 1 ill person for every {roughly(here)} healthy.",
        explanation=f"We say that the odds of illness there are 1 to {roughly(wanted)}.",
        start={ZONE: ZONE.default},
        optional=True,
    )


def _ratio_task(study: Study) -> LabTask:
    matched = Goal(
        "matched",
        "Take one control for each case",
        "The ill are called cases, and the healthy are controls. Drag the slider down to 1, and "
        "watch each zone's odds on the right.",
        picture="sampling",
        met=study.controls == 1,
        feedback=f"The study now has {roughly(study.controls)} controls for each case.",
        explanation="All four dots rose by the same step, so this odds ratio stays.",
        start={RATIO: RATIO.default},
        hints=("The slider sets how many healthy people are taken for each ill one.",),
        solution="Set the controls for each case to 1.",
    )
    hints = ("Compare the two slopes under the picture, in each town.",)
    beats: list[LabBeat] = [
        _find_zone(study),
        Predict(_SURVIVOR, "A study cannot visit everyone", picture="everyone"),
        matched,
        Ask(
            _SLOPE,
            "Does the line keep its slope?",
            picture="slopes",
            hints=hints,
            start={RATIO: "1"},
        ),
    ]
    settings = [RATIO, SHAPE, ZONE]
    return LabTask("ratio", "Change the ratio", beats, picture="sampling", settings=settings)


def _obstacle(study: Study, *, needs_bend: bool = False) -> Obstacle | None:
    if needs_bend and study.shape == "straight":
        return _NOT_BENT
    return _NOTHING_TO_REPAIR if study.factor == 1 else None


def _factor_question(study: Study) -> TypedQuestion:
    healthy, ill = study.target.population.class_sizes
    return TypedQuestion(
        FACTOR,
        f"The town's odds are {ill} to {healthy}. The study's are 1 to {study.controls}. "
        "By what number k did the study multiply the odds?",
        study.factor,
        "k",
        hint=_REPAIR_HINT,
        why=f"So the line must slide by −ln k, which is {fixed(-study.offset, 3)}.",
        rules=[
            WrongRule(UPSIDE_DOWN, 1 / study.factor),
            WrongRule(_SHARES_FOR_ODDS, 1 / study.weights[0]),
            *(WrongRule(_OFFSET_FOR_FACTOR, Fraction(sign * study.offset)) for sign in (1, -1)),
        ],
        probability=False,
        write=Notation.DECIMALS.write,
        problem_id=_STUDY.id(shape=study.shape, controls=study.controls),
    )


def _offset_task(study: Study) -> LabTask:
    guess = prediction(
        "slides",
        "Predict: this town's dots bend. Can you move the study's line down onto the town's?",
        "no",
        yes="Yes, exactly",
        no="No, not quite",
    )
    obstacle = _obstacle(study, needs_bend=True)
    slide = Goal(
        "slid",
        "Slide the line",
        "Drag the handle until the orange dots land on the town's. This slide is called an offset.",
        picture="sliding",
        met=study.divisor == study.factor and not obstacle,
        feedback=f"An offset of {fixed(-log(study.divisor), 2)} leaves the dots too "
        f"{'high' if study.divisor < study.factor else 'low'}.",
        explanation="The dots land exactly. But sliding cannot turn a line, so the slope stays "
        "the study's.",
        start={DIVISOR: DIVISOR.default},
        obstacle=obstacle,
        optional=True,
    )
    hints = (
        "Write each of the two odds as a fraction: the ill over the healthy.",
        "Divide the study's odds by the town's.",
    )
    beats: list[LabBeat] = [
        Predict(guess, "Can the study be repaired?", picture="lines"),
        slide,
        Ask(
            _factor_question(study),
            "How far was that?",
            picture="typed_offset",
            hints=hints,
            obstacle=_obstacle(study),
        ),
    ]
    settings = [RATIO, SHAPE, DIVISOR]
    return LabTask(OFFSET_TASK, "Repair by an offset", beats, picture="sliding", settings=settings)


def _ask_weight(study: Study, name: str, one: str, label: int) -> Ask:
    weight = study.weights[1 - label]
    tables = (study.target.population, study.sample.population)
    in_town, in_study = (as_percent(each.class_sizes[label] / each.total) for each in tables)
    question = TypedQuestion(
        name,
        f"The {one}s are {in_study} of the study, and {in_town} of the town. "
        f"By what weight must each {one} be multiplied?",
        weight,
        "w",
        hint="The weight must turn the study's share into the town's.",
        why="It is the town's share divided by the study's. This is called an importance weight.",
        rules=[WrongRule(UPSIDE_DOWN, 1 / weight)],
        probability=False,
        write=Notation.DECIMALS.write,
        problem_id=_STUDY.id(shape=study.shape, controls=study.controls),
    )
    hints = (
        f"Does the study have too many {one}s, or too few?",
        "Divide their share of the town by their share of the study.",
    )
    title = f"The weight of a {one}"
    return Ask(question, title, picture="typed_weights", hints=hints, obstacle=_obstacle(study))


def _weights_task(study: Study) -> LabTask:
    guess = prediction(
        "refits",
        "Predict: if the cases count for less and you fit again, can you get the town's line?",
        "yes",
        yes="Yes, exactly",
        no="No, not quite",
    )
    obstacle, wanted = _obstacle(study, needs_bend=True), study.target.population.prevalence
    weigh = Goal(
        "weighted",
        "Give the cases their true weight",
        "Drag the handle, until the cases count for as much as they do in the town.",
        picture="weighing",
        met=study.case_share == wanted and not obstacle,
        feedback=f"The cases now count for {as_percent(study.case_share)}. "
        f"In the town they are {as_percent(wanted)}.",
        explanation="The line is fitted again, so its slope comes back too. An offset could not "
        "do that.",
        start={CASE_SHARE: CASE_SHARE.default},
        obstacle=obstacle,
        optional=True,
    )
    beats: list[LabBeat] = [
        Predict(guess, "Another repair: weights", picture="lines"),
        weigh,
        _ask_weight(study, CASE_WEIGHT, "case", 1),
        _ask_weight(study, CONTROL_WEIGHT, "control", 0),
    ]
    settings = [RATIO, SHAPE, CASE_SHARE]
    return LabTask(WEIGHTS_TASK, "Repair by weights", beats, picture="weighing", settings=settings)


def tasks(study: Study) -> Sequence[LabTask]:
    return [_ratio_task(study), _offset_task(study), _weights_task(study), real_study_task(study)]

"""The tasks of the lab on kinds of shift, in which a survey is made from a town."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.core.population import REFERENCE
from app.display.numbers import as_percent
from app.engine.field import Field
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.learn.labs.common.beats import Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.shift.fields import FAIR_SURVEY, OWN_PAIR, TARGET_CELLS
from app.learn.labs.shift.model import AGES, TENTH, Causes, Pair, Tables
from app.learn.labs.shift.mysteries import MYSTERY_TASK

_THREE = Fraction(3)
# For each kind, one way to make it.
_RECIPES = {
    "outcome": Causes(seek=_THREE),
    "drift": Causes(misrecorded=TENTH),
    "covariate": Causes(reach=_THREE),
    "cspd": Causes(reach=_THREE, misrecorded=TENTH),
    "none": Causes(misrecorded=Fraction(4, 5)),
}
_HOW_IT_STANDS = {
    "outcome": "This is outcome shift: those who say yes have the same ages as in the town.",
    "drift": "This is posterior drift: the groups have kept their sizes.",
    "covariate": "This is covariate shift: each group has kept its share of yes.",
    "several": "More than one of the three kinds of shift still holds.",
    "cspd": "Only the order of the groups is still the same.",
    "none": "Nothing is the same now, not even the order of the groups.",
    "unknown": "A group or an answer has nobody in it, so one of the tests cannot tell.",
}
_FIRST_TOWN = Obstacle(
    "The town's table has been changed, and the sliders may not be able to do this with it.",
    "Go back to the first town",
    {**{field: field.default for field in TARGET_CELLS.values()}, **FAIR_SURVEY},
    replaces_typed_work=True,
)
_OTHER_FAULT = Obstacle(
    "The survey still has one of its other faults.", "Start from a fair survey", FAIR_SURVEY
)

_ETA_KEPT = Mistake(
    "eta-kept",
    "η taken to survive sampling by outcome",
    "what covariate shift would keep",
    "More yeses in every group raise the share of yes in every group.",
)
_ONE_WAY = Mistake(
    "flipped-one-way",
    "labels flipped one way only",
    "the yeses that are recorded rightly",
    "Some noes are recorded as yes too.",
)
_SURVIVOR = ChoiceQuestion(
    "survivor",
    "Predict: if the survey looks for extra people with glasses, what will stay as in the town?",
    Pair(REFERENCE, _RECIPES["outcome"].survey_of(REFERENCE)).kind,
    (
        Option("covariate", "Each group's share of yes", mistake=_ETA_KEPT),
        Option("drift", "The sizes of the age groups"),
        Option("outcome", "The ages of those who say yes"),
    ),
    prediction=True,
)


def _start(tables: Tables) -> Mapping[Field, str]:
    return {} if tables.is_edited else FAIR_SURVEY


def _obstacle(tables: Tables, kind: str, others: Causes | None = None) -> Obstacle | None:
    """`others` are the causes that the beat has no slider for."""
    town = tables.pair.p
    if town != REFERENCE and Pair(town, _RECIPES[kind].survey_of(town)).kind != kind:
        return _FIRST_TOWN
    return _OTHER_FAULT if others and others != Causes() and not tables.is_edited else None


def _feedback(pair: Pair) -> str:
    return (
        "The survey is still just like the town." if pair.p == pair.q else _HOW_IT_STANDS[pair.kind]
    )


def _reach(tables: Tables) -> Goal:
    p, q = tables.pair.p, tables.pair.q
    return Goal(
        "reached",
        "A survey of a town",
        "It asks “Do you use reading glasses?”. It visits homes in the daytime, so it meets many "
        "old people. Drag the slider until it has 3 times as many people aged 60+.",
        picture="reaching",
        met=tables.causes.reach >= 3 and not tables.is_edited,
        feedback="So far the survey is a perfect copy of the town."
        if p == q
        else "Move the slider to 3 times, or further.",
        explanation="The survey now finds too many yeses. Yet each age group, taken alone, has "
        "not changed its answer."
        if tables.pair.kind == "covariate"
        else "The survey now has too many of the oldest people.",
        start=_start(tables),
        optional=True,
    )


def _sample_task(tables: Tables) -> LabTask:
    seek = Goal(
        "made-outcome",
        "Look for the yeses",
        "Drag the slider, so that the survey finds extra people with glasses in every group. The "
        "four boxes under the bars say what changes.",
        picture="seeking",
        met=tables.pair.kind == "outcome",
        feedback=_feedback(tables.pair),
        explanation="All the orange bars changed by the same factor. This is called outcome shift.",
        start=_start(tables),
        obstacle=_obstacle(tables, "outcome", tables.causes._replace(seek=Fraction(1))),
        hints=("Move only the slider for the yeses.", "Any value other than 1 will do."),
        solution="Start from a fair survey, and find 3 times as many yeses.",
    )
    predict = Predict(_SURVIVOR, "A survey in an optician's shop", picture="town")
    return LabTask(
        "sample",
        "Sample by outcome",
        [_reach(tables), predict, seek],
        picture="all_causes",
        settings=OWN_PAIR,
    )


def _flip_prediction(tables: Tables) -> Predict:
    town = tables.pair.p if tables.pair.p.amount(3) else REFERENCE
    before, after = town.eta(3), town.flipped(TENTH, TENTH).eta(3)
    group = f"people aged {AGES[3]}" if town is tables.pair.p else "a group"
    question = TypedQuestion(
        "flipped",
        f"Predict: {as_percent(before)} of {group} say yes. If 1 answer in 10 is written down "
        "wrongly, what share is recorded as yes?",
        after,
        "η",
        rules=[WrongRule(_ONE_WAY, before * (1 - TENTH))],
        prediction=True,
    )
    stay, join = as_percent(before * (1 - TENTH)), as_percent((1 - before) * TENTH)
    outcome = f"It is {as_percent(after)}: {stay} are true yeses, and {join} were really noes."
    guesses = ("70%", "75%", "80%", "85%")
    return Predict(question, "A careless clerk", picture="town", outcome=outcome, guesses=guesses)


def _flip_task(tables: Tables) -> LabTask:
    is_other_share = not tables.is_edited and tables.causes.misrecorded not in (0, TENTH)
    flip = Goal(
        "made-drift",
        "Record some answers wrongly",
        "Drag the slider to 10%. Some yeses become noes, and some noes become yeses.",
        picture="misrecording",
        met=tables.pair.kind == "drift" and not is_other_share,
        feedback="Set it to 10%, as in your prediction."
        if is_other_share
        else _feedback(tables.pair),
        explanation="The groups keep their sizes and their order. This is called posterior drift.",
        start=_start(tables),
        obstacle=_obstacle(tables, "drift", tables.causes._replace(misrecorded=Fraction(0))),
        hints=(
            "A wrong record leaves a person in the same age group.",
            "Move the slider one step.",
        ),
        solution="Start from a fair survey, and record 10% of the answers wrongly.",
    )
    beats: list[LabBeat] = [_flip_prediction(tables), flip]
    return LabTask("flip", "Flip the labels", beats, picture="all_causes", settings=OWN_PAIR)


def _combine_task(tables: Tables) -> LabTask:
    pair = tables.pair
    covariate = Goal(
        "made-covariate",
        "Keep each group's share of yes",
        "Change the survey, but leave the percent above each bar as it is.",
        picture="all_causes",
        met=pair.kind == "covariate",
        feedback=_feedback(pair),
        explanation="Only the sizes of the groups changed. This is called covariate shift.",
        start=_start(tables),
        obstacle=_obstacle(tables, "covariate"),
        hints=("Which fault treats a yes and a no alike?", "Move only the first slider."),
        solution="Meet 3 times as many of the oldest people, with no other fault.",
    )
    guess = prediction(
        "two-faults",
        "Predict: the survey meets too many old people, and also records a few answers wrongly. "
        "What will stay the same?",
        "order",
        sizes="The sizes of the age groups",
        order="The order of the percents",
        nothing="Nothing at all",
    )
    cspd = Goal(
        "made-cspd",
        "Use two sliders",
        "Move the first two sliders, and watch the four boxes under the bars.",
        picture="all_causes",
        met=pair.kind == "cspd",
        feedback=_feedback(pair),
        explanation="This weakest kind of shift is called CSPD.",
        obstacle=_obstacle(tables, "cspd"),
        hints=("Each fault alone keeps something more.", "Move the first two sliders a little."),
        solution="Meet 3 times as many of the oldest, and record 10% of the answers wrongly.",
    )
    none = Goal(
        "made-none",
        "Now break the order",
        "Drag the top of an orange bar in the survey, until the percents change their order.",
        picture="single_bars",
        met=pair.kind == "none",
        feedback=_feedback(pair),
        explanation="Now none of the four kinds holds, so no method can count on this survey.",
        start=_start(tables),
        obstacle=_obstacle(tables, "none"),
        hints=("Make a younger group say yes more often than an older one.",),
        solution="Record 80% of the answers wrongly, or lower the last orange bar to 10.",
    )
    symbols = Explain(
        "symbols",
        "The usual names",
        "The town is the target, and the survey is the source. A group's share of yes is η. The "
        "line φ joins each η in the target to its η in the source. CSPD means that this "
        "line only goes up.",
        picture="link",
    )
    return LabTask(
        "combine",
        "Combine, then break",
        [covariate, Predict(guess, "Two faults at once", picture="town"), cspd, none, symbols],
        picture="all_causes",
        settings=OWN_PAIR,
    )


def tasks(tables: Tables) -> Sequence[LabTask]:
    return [_sample_task(tables), _flip_task(tables), _combine_task(tables), MYSTERY_TASK]

"""The three tasks in which samples are drawn from a known factory."""

from dataclasses import replace
from fractions import Fraction

from app.display.numbers import as_percent, percent
from app.engine.field import Field
from app.engine.idea import Idea
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.learn.board.mistakes import CLAMPED, R_FOR_T, SENSITIVITY_AS_INTERVAL
from app.learn.labs.common.beats import Ask, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.samples.fields import DRAWS, DRIFT, LABELS, SAMPLING, SEED, SIZE, A, B, T
from app.learn.labs.samples.model import LABELLED, SMALL_SAMPLE, Sampling
from app.learn.scenarios import INSPECTION

DRAW_TASK = "draw"

FEW = 6  # flagged parts: fewer than any mix gives on average
LARGE, LARGEST = 200, 10_000  # sample sizes
NEAR = Fraction(1, 10)  # for a and b

_FACTORY: dict[Field, str] = {field: field.default for field in (A, B, T, SEED)}
_BLIND = Obstacle(
    "The camera flags both kinds of part equally often, so there is no estimate.",
    "Use the first camera",
    {A: A.default, B: B.default},
)
_DRIFTED = Obstacle("The lens is dusty, and this needs a clean one.", "Clean it", {DRIFT: "no"})
_CLEAN = Obstacle("The lens is clean, and this needs a dusty one.", "Add dust", {DRIFT: "yes"})

_CLAMPED = replace(
    CLAMPED,
    looks_like="an answer that was moved up to 0",
    advice="That would hide how far off the sample is. Give it as it comes out.",
)
_ESTIMATE = TypedQuestion(
    "estimate",
    f"The camera flags {SMALL_SAMPLE.channel.a} of the scratched parts, and "
    f"{SMALL_SAMPLE.channel.b} of the normal ones. It flags {FEW} of {SMALL_SAMPLE.size}. "
    "What is the estimate of the share scratched?",
    SMALL_SAMPLE.estimate(FEW),
    "t",
    hint="8 flags would mean 0%, and 24 would mean 100%. Where does 6 lie on that scale?",
    idea=Idea.POSITIVE_SHARE,
    why="It is (6 − 8)/(24 − 8). An estimate can be negative by luck alone.",
    rules=[
        WrongRule(_CLAMPED, Fraction(0)),
        WrongRule(INSPECTION.reword(R_FOR_T), Fraction(FEW, SMALL_SAMPLE.size)),
    ],
    probability=False,
    is_share=True,
)
_STAYS = "The multiplier depends only on the camera. Watch it as you drag."
_WHICH = ChoiceQuestion(
    "which",
    "Drag the sample size up. What gets smaller: the width of the intervals, or the number that "
    "errors are multiplied by?",
    "interval",
    (
        Option("interval", "The width"),
        Option("sensitivity", "The multiplier", _STAYS),
        Option("both", "Both", _STAYS, SENSITIVITY_AS_INTERVAL),
    ),
    idea=Idea.WEAK_TEST,
    why="The multiplier is the estimate's sensitivity to r, the share that is flagged.",
)
_MORE_DATA = Mistake(
    "more-data",
    "more data taken to cure a wrong channel",
    "true only if the channel is right",
    "More reports pin r down, and the wrong a and b turn it into the wrong t.",
)
_CURE = ChoiceQuestion(
    "cure",
    "Predict: you do not know about the dust. If you take larger samples, will more of the "
    "intervals hold the truth?",
    "lower",
    (Option("restore", "More will", mistake=_MORE_DATA), Option("lower", "Fewer will")),
    prediction=True,
)


def _why_no_stray(sampling: Sampling) -> Obstacle | None:
    if sampling.channel.blind:
        return _BLIND
    if sampling.drift:
        return _DRIFTED
    if replace(sampling, draws=1000).drawn_outside:
        return None
    reason = "With these settings, none of 1,000 samples gives such an estimate."
    return Obstacle(reason, "Use small samples", {**_FACTORY, SIZE: SIZE.default})


def draw_task(sampling: Sampling) -> LabTask:
    enlarge = Goal(
        "enlarged",
        "You see only a sample",
        f"In this factory {as_percent(sampling.t)} of the parts are scratched. A camera flags "
        "some of them, and some normal ones too. You correct for that to get an estimate. Drag "
        f"the sample size up to {LARGE}.",
        picture="one_sample",
        met=sampling.size >= LARGE and not sampling.channel.blind,
        feedback="Watch the estimate on the line as you drag.",
        explanation="A larger sample usually comes closer to the truth.",
        obstacle=_BLIND if sampling.channel.blind else None,
        optional=True,
    )
    guess = prediction(
        "negative",
        "Predict: the camera works as it should. Can a small sample give an estimate below 0%?",
        "yes",
        yes="Yes",
        no="No",
    )
    obstacle = _why_no_stray(sampling)
    stray = Goal(
        "strayed",
        "Draw many samples",
        "Drag the slider, and let the estimates pile up, until one is outside 0% to 100%.",
        picture="piling",
        met=not obstacle and sampling.drawn_outside > 0,
        feedback="So far every estimate is between 0% and 100%.",
        explanation="Nothing is broken. That sample just had an unusual number of flags.",
        start={DRAWS: "1", SIZE: SIZE.default},
        obstacle=obstacle,
        hints=("It happens in only a few samples out of 100, so draw many.",),
        solution="Draw 1,000 samples of 32 parts.",
    )
    hints = (
        "The share flagged is 6/32. Normal parts alone would give 1/4.",
        "The estimate is (r − b)/(a − b), with r = 6/32, a = 3/4 and b = 1/4.",
    )
    beats: list[LabBeat] = [
        enlarge,
        Predict(guess, "Back to small samples", picture="still"),
        stray,
        Ask(_ESTIMATE, "Work one out", picture="few_flags", hints=hints),
    ]
    return LabTask(DRAW_TASK, "Draw samples", beats, picture="piling", settings=SAMPLING)


def interval_task(sampling: Sampling) -> LabTask:
    a, b = sampling.channel
    guess = prediction(
        "widens",
        "Predict: each line is one sample's confidence interval. What will a weaker camera do to "
        "the lines?",
        "longer",
        shorter="Shorten them",
        same="Nothing",
        longer="Stretch them",
    )
    near = b + NEAR if b + NEAR <= 1 else b - NEAR
    weaken = Goal(
        "weakened",
        "Weaken the camera",
        f"It flags {as_percent(b)} of the normal parts. Drag the slider to "
        f"{as_percent(near)}, so that it flags the scratched parts nearly as often.",
        picture="weakening",
        met=0 < abs(a - b) <= NEAR and not sampling.drift,
        feedback="Now it is blind. Move one step away."
        if a == b
        else "The two rates are still far apart.",
        explanation="The same luck in the flags now means a far larger error in the estimate.",
        start={A: A.default, SIZE: SIZE.default} if b == SMALL_SAMPLE.channel.b else {},
        obstacle=_DRIFTED if sampling.drift else None,
        hints=("The two rates must differ, but by 10 points or less.",),
        solution="With 25% of the normal parts flagged, flag 35% of the scratched ones.",
    )
    hints = ("Read both numbers with a sample of 32, and again with one of 1,000.",)
    beats: list[LabBeat] = [
        Predict(guess, "How sure can you be?", picture="wide_intervals"),
        weaken,
        Ask(
            _WHICH,
            "What does more data fix?",
            picture="enlarging",
            hints=hints,
            obstacle=_BLIND if a == b else None,
        ),
    ]
    return LabTask(
        "interval",
        "Weaken the camera",
        beats,
        picture="weakening",
        settings=SAMPLING,
    )


def _is_misled(sampling: Sampling) -> bool:
    return bool(sampling.drift) and not sampling.channel.blind and sampling.coverage < 0.5


def _is_exposed(sampling: Sampling) -> bool:
    """An interval that misses a rate which has not drifted is bad luck, and exposes nothing."""
    checks = sampling.label_checks if sampling.labelled else ()
    return any(check.exposed and check.has_drifted for check in checks)


def _drift_obstacle(sampling: Sampling, is_possible: bool) -> Obstacle | None:
    if not sampling.drift:
        return _CLEAN
    reason = "With this camera and this factory, the dust changes too little to be seen."
    first = Obstacle(reason, "Use the first factory", {**_FACTORY, DRIFT: "yes"})
    return None if is_possible else first


def drift_task(sampling: Sampling) -> LabTask:
    blind = sampling.channel.blind
    dust = Goal(
        "dusty",
        "Dust settles on the lens",
        "Dust makes the camera flag more normal parts, and nobody notices. Add some dust.",
        picture="drifting",
        met=sampling.drift >= Fraction(1, 4) and not blind,
        feedback="Add more, and watch which way the lines move.",
        explanation="The estimates move up, because they still trust the camera's old rates.",
        start={DRIFT: "no", SIZE: SIZE.default, A: A.default, B: B.default},
        obstacle=_BLIND if blind else None,
        optional=True,
    )
    mislead = Goal(
        "misled",
        "Take larger samples",
        "Drag the sample size up, until fewer than half of the intervals hold the truth.",
        picture="misleading",
        met=_is_misled(sampling),
        feedback=""
        if blind
        else f"Over all samples, {percent(sampling.coverage, 0)} would hold it.",
        explanation="The intervals shrink around the wrong value.",
        start={SIZE: SIZE.default},
        obstacle=_drift_obstacle(sampling, _is_misled(replace(sampling, size=LARGEST))),
        hints=("The intervals must get shorter than the error that the dust causes.",),
        solution=f"With dust on the lens, take samples of {LARGEST:,}.",
    )
    most = replace(sampling, labelled=max(LABELLED.values()))
    expose = Goal(
        "exposed",
        "Check some parts by hand",
        "That measures the camera's rates again. Drag the slider until the dust shows.",
        picture="checking",
        met=_is_exposed(sampling),
        feedback="The normal parts still agree with the old rate. Check more of them."
        if sampling.labelled
        else "No part has been checked yet.",
        explanation="The normal parts are flagged more often than the old rate allows.",
        start={LABELS: "no"},
        obstacle=_drift_obstacle(sampling, _is_exposed(most)),
        hints=(
            "Dust changes the rate for normal parts. Its interval must leave out the old rate.",
        ),
        solution=f"With dust on the lens, check {most.labelled:,} parts.",
    )
    beats: list[LabBeat] = [
        dust,
        Predict(_CURE, "Will more data help?", picture="intervals"),
        mislead,
        expose,
    ]
    return LabTask(
        "drift",
        "Let the camera drift",
        beats,
        picture="dust_and_size",
        settings=SAMPLING,
    )

"""The tasks of the lab on learners and weights.

The lab's tests check what these sentences claim against the real fits, for every setting.
"""

from collections.abc import Sequence
from dataclasses import replace

from app.engine.mistake import Mistake
from app.engine.question import ChoiceQuestion, Option
from app.learn.labs.common.beats import Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.learners.fields import (
    KERNEL_C,
    LEARNER,
    OWN_LINE,
    RATIO,
    SETTINGS,
    SHAPE,
    SOFT_C,
    TRAINED_FOR,
)
from app.learn.labs.learners.model import (
    EPOCHS,
    HARD_C,
    LEARNERS,
    LINE_PLACES,
    NETWORKS,
    OVERLAPPING,
    Sorting,
    Trial,
)

HEAVY = 3  # the least weight whose effect is plain to see
SOFT = 0.05  # the greatest C of a straight SVM at which it is

_WEIGHTS_ALWAYS_MATTER = Mistake(
    "weights-always-matter",
    "weights taken to move every learner",
    "true only while some loss is left",
    "A weight scales a point's loss. Ask what happens once every loss can be made zero.",
)
_MOVES = prediction(
    "moves",
    "Predict: in the factory most parts are good. If each good example counts for more, what "
    "will the machine's line do?",
    "intercept",
    intercept="Slide",
    slopes="Turn",
    nothing="Stay",
)
_BENT = prediction(
    "bent",
    "Predict: no straight line suits these clouds. Will weights turn the line more than before?",
    "more",
    more="More",
    less="Less",
)
_MARGIN = ChoiceQuestion(
    "margin",
    "Predict: a hard SVM allows no part near its line. A soft one allows that, with a penalty. "
    "Which will ignore the weights?",
    "hard",
    (
        Option("hard", "The hard one"),
        Option("soft", "The soft one"),
        Option("neither", "Neither", mistake=_WEIGHTS_ALWAYS_MATTER),
    ),
    prediction=True,
)
_FLEXIBLE = prediction(
    "flexible",
    "Predict: a kernel lets an SVM bend round any points. Will it always ignore the weights?",
    "hard",
    always="Always",
    hard="Only if hard",
    never="Never",
)
_TRAINING = ChoiceQuestion(
    "training",
    "Predict: two networks learn from these parts, one with weights. What will long training do "
    "to their disagreement?",
    "fade",
    (
        Option("grow", "It grows", mistake=_WEIGHTS_ALWAYS_MATTER),
        Option("fade", "It shrinks"),
        Option("vanish", "It vanishes"),
    ),
    prediction=True,
)


def _draw_by_hand(sorting: Sorting) -> Goal:
    fewest = min(map(sorting.mistakes, LINE_PLACES))
    return Goal(
        "drawn",
        "Sort good parts from faulty ones",
        "Each dot is a part that was checked by hand. Drag the line, until as few as possible are "
        "on the wrong side.",
        picture="by_hand",
        met=sorting.mistakes(sorting.own_line) == fewest,
        feedback="Another place gives fewer mistakes.",
        explanation="A learning machine draws such a line for you. Next you will meet several.",
        start={OWN_LINE: OWN_LINE.default},
        optional=True,
    )


def _weigh(trial: Trial, id: str, wanted: Trial, title: str, prompt: str, explanation: str) -> Goal:
    """The goal of giving heavy weights to the wanted learner. The other goals are made from it."""
    name, obstacle = LEARNERS[wanted.learner], None
    changes = {LEARNER: wanted.learner, SHAPE: "straight" if wanted.straight else "bent"}
    if trial.learner != wanted.learner:
        obstacle = Obstacle(
            "Another learner is chosen.", f"Choose the {name}", dict(changes.items())
        )
    elif trial.straight != wanted.straight:
        reason = f"This needs clouds of {SHAPE.labels[changes[SHAPE]]}."
        obstacle = Obstacle(reason, "Use those clouds", dict(changes.items()))
    return Goal(
        id,
        title,
        prompt,
        picture="weighing",
        met=not obstacle and trial.ratio >= HEAVY,
        feedback=f"Make each good part count at least {HEAVY} times.",
        explanation=explanation,
        start={RATIO: "1"},
        obstacle=obstacle,
        hints=("Drag the slider under the picture to the right.",),
        solution=f"Choose the {name}, and make each good part count 9 times.",
        fit=wanted.fit_name,
    )


def _predict(question: ChoiceQuestion, title: str, trial: Trial, *shown_by: str) -> Predict:
    """Any weighted fit with one of these names shows the result."""
    is_seen = trial.ratio > 1 and trial.fit_name in shown_by
    return Predict(question, title, picture="unweighted", is_seen=is_seen)


def _learner(name: str, straight: bool = True) -> Trial:
    return Trial(name, 9, 1, straight)


def _right_model(sorting: Sorting) -> list[LabBeat]:
    trial = sorting.trial
    logit = _weigh(
        trial,
        "weighted",
        _learner("logit"),
        "Give the good parts more weight",
        "Drag the slider. The machine, a logit, is fitted again with each weight.",
        "The line slides toward the faulty parts, and keeps its direction.",
    )
    return [
        _draw_by_hand(sorting),
        _predict(_MOVES, "Half of these examples are faulty", trial, *OVERLAPPING),
        replace(logit, optional=True),
        _weigh(
            trial,
            "fit-probit",
            _learner("probit"),
            "Try a probit",
            "A probit is another way to fit a straight line. Drag the weight up again.",
            "It slides in the same way.",
        ),
        _weigh(
            trial,
            "fit-lda",
            _learner("lda"),
            "Try LDA",
            "LDA fits a cloud to each kind of part. Drag the weight up once more.",
            "This line slides too, and hardly turns.",
        ),
        Explain(
            "same-ranking",
            "A slide keeps the ranking",
            "Now each machine throws away the 20% of the factory's parts that it trusts least. "
            "This is a Neyman–Pearson rule. With weights or without, it picks the same parts.",
            picture="budget_rules",
        ),
    ]


def _wrong_model(trial: Trial) -> list[LabBeat]:
    return [
        _predict(_BENT, "Clouds of different shapes", trial, *(f"{it}-bent" for it in OVERLAPPING)),
        _weigh(
            trial,
            "fit-logit",
            _learner("logit", straight=False),
            "Weight a model that is wrong",
            "This is the logit again. Drag the weight up, and watch the direction of its line.",
            "No line is right, so the weights decide where it is least wrong.",
        ),
        Explain(
            "new-ranking",
            "A turn changes the ranking",
            "Again each machine throws away its worst 20%. With a wrong model, even the "
            "Neyman–Pearson rule depends on the weights.",
            picture="budget_rules",
        ),
    ]


def _soft(trial: Trial) -> Goal:
    goal = _weigh(
        trial,
        "fit-soft",
        _learner("soft"),
        "Soften the margin",
        "C is the penalty for each dot that is too near the line. Drag C down to allow some.",
        "Now some dots get a penalty, and the weights make the blue ones count more.",
    )
    return replace(
        goal,
        picture="pricing",
        met=goal.met and trial.c <= SOFT,
        feedback=f"Bring C down to {SOFT} or less." if trial.ratio >= HEAVY else goal.feedback,
        start={RATIO: "9", SOFT_C: str(HARD_C)},
        hints=("Drag the slider for C to the left.",),
        solution=f"Choose the soft-margin SVM, with a weight of 9 and C = {SOFT_C.default}.",
    )


def _kernel(trial: Trial) -> list[LabBeat]:
    goal = _weigh(
        trial,
        "fit-kernel",
        _learner("kernel"),
        "Weight it, and then soften it",
        "First drag the weight up, and look. Then drag C down to 1.",
        "With a hard margin it ignores the weights. With a soft one it follows them.",
    )
    feedback = "With a high C it fits every example, so the weights do little. Bring C down to 1."
    return [
        _predict(_FLEXIBLE, "A machine that can bend", trial, "kernel"),
        replace(
            goal,
            picture="pricing",
            met=goal.met and trial.c == 1,
            feedback=goal.feedback
            if trial.ratio < HEAVY
            else feedback
            if trial.c >= 1000
            else "Bring C down to 1.",
            start={RATIO: "1", KERNEL_C: str(HARD_C)},
            optional=True,
        ),
    ]


def _margins(trial: Trial) -> list[LabBeat]:
    return [
        _predict(_MARGIN, "Parts that a line can separate", trial, "hard", "soft"),
        _weigh(
            trial,
            "fit-hard",
            _learner("hard"),
            "Weight the hard SVM",
            "Drag the weight up, and watch the dashed line.",
            "The line stays. It makes no mistakes, so the weights have nothing to multiply.",
        ),
        _soft(trial),
        *_kernel(trial),
    ]


def _train(trial: Trial, learner: str, title: str, prompt: str, explanation: str) -> Goal:
    goal = _weigh(trial, f"fit-{learner}", _learner(learner), title, prompt, explanation)
    too_light = Obstacle("The weights are too light to see.", "Use a weight of 9", {RATIO: "9"})
    return replace(
        goal,
        picture="training",
        met=goal.met and trial.epochs == EPOCHS[-1],
        feedback=f"Go on to {EPOCHS[-1]:,} epochs.",
        start={RATIO: "9", TRAINED_FOR: "10"},
        obstacle=goal.obstacle or (None if trial.ratio >= HEAVY else too_light),
        solution=f"{goal.solution} Train it for {EPOCHS[-1]:,} epochs.",
    )


def _networks(trial: Trial) -> list[LabBeat]:
    return [
        _predict(
            _TRAINING, "A small neural network", trial, *(NETWORKS if trial.epochs > 30 else ())
        ),
        _train(
            trial,
            "network",
            "Train for longer",
            "An epoch is one pass through the examples. Drag the training time to its end.",
            "As its mistakes die out, so does most of the weights' effect.",
        ),
        _train(
            trial,
            "network-l2",
            "Add an L2 penalty",
            "An L2 penalty stops the network from becoming sure. Train it to the end again.",
            "The network is never fully sure, so the weights still matter.",
        ),
    ]


def tasks(sorting: Sorting) -> Sequence[LabTask]:
    listed = (
        ("right-model", "When the model is right", _right_model(sorting)),
        ("wrong-model", "When the model is wrong", _wrong_model(sorting.trial)),
        ("margins", "Hard and soft margins", _margins(sorting.trial)),
        ("network", "A network, over time", _networks(sorting.trial)),
    )
    return [LabTask(*each, picture="every_handle", settings=SETTINGS) for each in listed]

"""The lab on learners and weights, from its first beat to its last.

The lab's tests check what these sentences claim against the real fits, for every setting.
"""

from collections.abc import Callable, Collection
from functools import partial

from app.engine.mistake import Mistake
from app.engine.question import Option
from app.i18n import N_, Np_, _
from app.learn.labs.common.beat import Changes, LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice
from app.learn.labs.learners.fields import (
    APPARATUS,
    KERNEL_C,
    LEARNER,
    OF_THE_FIT,
    OWN_LINE,
    RATIO,
    SEED,
    SHAPE,
    SOFT_C,
    TRAINED_FOR,
)
from app.learn.labs.learners.model import EPOCHS, HARD_C, LINE_PLACES, OVERLAPPING, Sorting

HEAVY = 3  # the least weight whose effect is plain to see
SOFT = 0.05  # the greatest C of a straight SVM at which it is

_ABOUT = About(
    N_("Which learners notice the weights?"),
    N_("Tell a learning machine that good parts matter more. Some listen, and some do not."),
    N_("Half of the examples are faulty, but in the factory few are. Weights should repair that."),
    N_(
        "If the model is right, weights only slide its line, and it ranks the parts as before. If "
        "it is wrong, they turn the line. A learner that fits every example hardly notices them."
    ),
)
_WEIGHTS_ALWAYS_MATTER = Mistake(
    "weights-always-matter",
    N_("weights taken to move every learner"),
    N_("This may be true only while some loss is left."),
    N_("A weight scales a point's loss. Ask what happens once every loss can be made zero."),
)
_TOO_LIGHT = N_("Make each good part count at least 3 times.")


def _about(
    learners: Collection[str], *, straight: bool = True, weight: int = 1
) -> Callable[[Sorting], str]:
    """The obstacle for a beat whose words are about these learners, clouds and weights."""

    def obstacle(sorting: Sorting) -> str:
        if sorting.trial.learner not in learners:
            return N_("This screen is about another machine than the one in the picture.")
        if sorting.trial.straight != straight:
            return N_("This screen is about other clouds than those in the picture.")
        if sorting.trial.ratio < weight:
            return N_("This screen needs each good part to count at least 3 times.")
        return ""

    return obstacle


_before_weights = partial(LabBeat, picture="unweighted", given=[SEED])
_fitted = partial(LabBeat, picture="weighted", given=[SEED], also=OF_THE_FIT)
_weigh = partial(
    _fitted,
    controls=[RATIO],
    goal=lambda it: it.trial.ratio >= HEAVY,
    feedback=_TOO_LIGHT,
    hints=[N_("Drag the slider under the picture to the right.")],
    solution=N_("Make each good part count 9 times."),
)


def _fewest_mistakes(sorting: Sorting) -> int:
    return min(map(sorting.mistakes, LINE_PLACES))


_RIGHT_MODEL = [
    LabBeat(
        "drawn",
        N_("Sort good parts from faulty ones"),
        N_(
            "Each dot is a part that was checked by hand. Drag the line, until as few as possible "
            "are on the wrong side."
        ),
        picture="by_hand",
        controls=[OWN_LINE],
        given=[SEED],
        goal=lambda it: it.mistakes(it.own_line) == _fewest_mistakes(it),
        feedback=lambda it: _(
            "The best place has only %(fewest)s on the wrong side.", fewest=_fewest_mistakes(it)
        ),
        explanation=N_("A learning machine draws such a line for you. Next you will meet several."),
        optional=True,
    ),
    _before_weights(
        "moves",
        N_("Half of these examples are faulty"),
        N_(
            "Predict: in the factory most parts are good. If each good example counts for more, "
            "what will the machine's line do?"
        ),
        prediction=choice(
            "intercept",
            Option("intercept", Np_("what a line will do", "Slide")),
            Option("slopes", Np_("what a line will do", "Turn")),
            Option("nothing", Np_("what a line will do", "Stay")),
        ),
    ),
    _weigh(
        "weighted",
        N_("Give the good parts more weight"),
        N_("Drag the slider. The machine, a logit, is fitted again with each weight."),
        obstacle=_about(["logit"]),
        explanation=N_("The line slides toward the faulty parts, and keeps its direction."),
        optional=True,
    ),
    _weigh(
        "fit-probit",
        N_("Try a probit"),
        N_("A probit is another way to fit a straight line. Drag the weight up."),
        start={LEARNER: "probit"},
        obstacle=_about(["probit"]),
        explanation=N_("It slides in the same way."),
    ),
    _weigh(
        "fit-lda",
        N_("Try LDA"),
        N_("LDA fits a cloud to each kind of part. Drag the weight up."),
        start={LEARNER: "lda"},
        obstacle=_about(["lda"]),
        explanation=N_("This line slides too, and hardly turns."),
    ),
    _fitted(
        "same-ranking",
        N_("A slide keeps the ranking"),
        N_(
            "Now the machine throws away the 20%% of the factory's parts that it trusts least. "
            "This is a Neyman–Pearson rule. "
            "With weights or without, it picks almost the same parts."
        ),
        picture="budget_rules",
        start={RATIO: "9"},
        obstacle=_about(OVERLAPPING, weight=HEAVY),
    ),
]

_WRONG_MODEL = [
    _before_weights(
        "bent",
        N_("Clouds of different shapes"),
        N_(
            "Predict: no straight line suits these clouds. "
            "Will weights turn the line more than before?"
        ),
        start={SHAPE: "bent"},
        prediction=choice(
            "more",
            Option("more", Np_("how much a line turns", "More")),
            Option("less", Np_("how much a line turns", "Less")),
        ),
    ),
    _weigh(
        "fit-logit",
        N_("Weight a model that is wrong"),
        N_("This is the logit again. Drag the weight up, and watch the direction of its line."),
        start={SHAPE: "bent"},
        obstacle=_about(["logit"], straight=False),
        explanation=N_("No line is right, so the weights decide where it is least wrong."),
    ),
    _fitted(
        "new-ranking",
        N_("A turn changes the ranking"),
        N_(
            "Again the machine throws away its worst 20%%. With a wrong model, even the "
            "Neyman–Pearson rule depends on the weights."
        ),
        picture="budget_rules",
        start={SHAPE: "bent", RATIO: "9"},
        obstacle=_about(OVERLAPPING, straight=False, weight=HEAVY),
    ),
]


def _about_kernel(sorting: Sorting) -> str:
    if sorting.trial.ratio < HEAVY:
        return _TOO_LIGHT
    if sorting.trial.c == HARD_C:
        return _("With this C it fits every example, so the weights do nothing. Bring C down to 1.")
    return _("Bring C down to 1.")


_MARGINS = [
    _before_weights(
        "margin",
        N_("Parts that a line can separate"),
        N_(
            "Predict: a hard SVM allows no part near its line. A soft one allows that, with a "
            "penalty. Which will ignore the weights?"
        ),
        start={LEARNER: "hard"},
        prediction=choice(
            "hard",
            Option("hard", N_("The hard one")),
            Option("soft", N_("The soft one")),
            Option("neither", Np_("of two SVMs", "Neither"), mistake=_WEIGHTS_ALWAYS_MATTER),
        ),
    ),
    _weigh(
        "fit-hard",
        N_("Weight the hard SVM"),
        N_("Drag the weight up, and watch the line that is fitted with weights."),
        start={LEARNER: "hard"},
        obstacle=_about(["hard"]),
        explanation=N_(
            "The line stays. It makes no mistakes, so the weights have nothing to multiply."
        ),
    ),
    _fitted(
        "fit-soft",
        N_("Soften the margin"),
        N_("C is the penalty for each dot that is too near the line. Drag C down, to lower it."),
        start={LEARNER: "soft", RATIO: "9", SOFT_C: str(HARD_C)},
        controls=[RATIO, SOFT_C],
        obstacle=_about(["soft"]),
        goal=lambda it: it.trial.ratio >= HEAVY and it.trial.c <= SOFT,
        feedback=lambda it: (
            _TOO_LIGHT if it.trial.ratio < HEAVY else _("Bring C down to 0.05 or less.")
        ),
        explanation=N_(
            "Now some dots get a penalty, and the weights make the good ones count more."
        ),
        hints=[N_("Keep the weight high, and drag the slider for C to the left.")],
        solution=N_("Make each good part count 9 times, and set C to 0.02."),
    ),
    _before_weights(
        "flexible",
        N_("A machine that can bend"),
        N_(
            "Predict: a kernel lets an SVM bend round any points. "
            "Will it always ignore the weights?"
        ),
        start={LEARNER: "kernel"},
        prediction=choice(
            "hard",
            Option("always", N_("Always")),
            Option("hard", N_("With a hard margin")),
            Option("never", N_("Never")),
        ),
    ),
    _fitted(
        "fit-kernel",
        N_("Weight it, and then soften it"),
        N_("First drag the weight up, and look. Then drag C down to 1."),
        start={LEARNER: "kernel"},
        controls=[RATIO, KERNEL_C],
        obstacle=_about(["kernel"]),
        goal=lambda it: it.trial.ratio >= HEAVY and it.trial.c == 1,
        feedback=_about_kernel,
        explanation=N_(
            "With a hard margin it ignores the weights. With a soft one it follows them."
        ),
        optional=True,
    ),
]

_train = partial(
    _fitted,
    controls=[TRAINED_FOR],
    goal=lambda it: it.trial.epochs == EPOCHS[-1],
    feedback=N_("Go on to 2,000 epochs."),
    hints=[N_("Drag the slider under the picture to the right.")],
    solution=N_("Train it for 2,000 epochs."),
)
_EARLY: Changes = {LEARNER: "network", RATIO: "9", TRAINED_FOR: "10"}
_NETWORK = [
    _before_weights(
        "training",
        N_("A small neural network"),
        N_(
            "Predict: two networks learn from these parts, one with weights. What will long "
            "training do to their disagreement?"
        ),
        start=_EARLY,
        prediction=choice(
            "fade",
            Option("grow", N_("It grows"), mistake=_WEIGHTS_ALWAYS_MATTER),
            Option("fade", N_("It shrinks")),
            Option("vanish", N_("It vanishes")),
        ),
    ),
    _train(
        "fit-network",
        N_("Train for longer"),
        N_("An epoch is one pass through the examples. Drag the number of epochs to its end."),
        start=_EARLY,
        obstacle=_about(["network"], weight=HEAVY),
        explanation=N_(
            "As it learns to make fewer mistakes, the weights lose most of their effect."
        ),
    ),
    _train(
        "fit-network-l2",
        N_("Add an L2 penalty"),
        N_("An L2 penalty stops the network from becoming sure. Train it to the end again."),
        start={**_EARLY, LEARNER: "network-l2"},
        obstacle=_about(["network-l2"], weight=HEAVY),
        explanation=N_("The network is never fully sure, so the weights still matter."),
    ),
    last_beat("by_hand", {OWN_LINE: "0.0"}),
]

LEARNERS = Lab(
    "labs/learners",
    _ABOUT,
    APPARATUS,
    LabTask("right-model", N_("When the model is right"), _RIGHT_MODEL),
    LabTask("wrong-model", N_("When the model is wrong"), _WRONG_MODEL),
    LabTask("margins", N_("Hard and soft margins"), _MARGINS),
    LabTask("network", N_("A network, over time"), _NETWORK),
)

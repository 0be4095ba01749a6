"""The lab on many states, from its first beat to its last."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from app.core.mixture import Keyword
from app.display.numbers import Notation, as_percent, whole_percent
from app.engine.mistake import Mistake
from app.engine.question import Option
from app.estimation.many_states import BlackBox
from app.i18n import N_, Np_, _
from app.learn.labs.common.beat import LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice, typed, wrong
from app.learn.labs.states import fields
from app.learn.labs.states.fields import COLUMNS, DIGITS_METHOD, GRID, TEST, TODAY, texts_for
from app.learn.labs.states.model import (
    FEW_APPLES,
    FRUIT,
    GUESSING,
    INVERTIBLE,
    NOT_YET_FLAT,
    SINGULAR_MANY,
    SINGULAR_UNIQUE,
    ManyStates,
)

_ABOUT = About(
    N_("More than two states"),
    N_("A camera sorts three kinds of fruit, and mixes them up. Find what is in the crate."),
    N_(
        "You know how a classifier confuses its states. From its reports alone, find their new mix."
    ),
    N_(
        "Inside the camera's triangle, one mix fits. Outside it, none does. If it is flat, many "
        "can. With counts, remember that another sample could give another answer."
    ),
)
_DETERMINANT = Mistake(
    "class-from-determinant",
    N_("class read off the determinant"),
    N_("This may be what a singular matrix usually gives."),
    N_("Shares cannot be negative, and on the boundary that can force one mix."),
)
_PLAIN_COUNT = Mistake(
    "reports-as-states",
    N_("reports counted as states"),
    N_("This may be the reports' own share."),
    N_("The camera mixes the reports up. Undo that."),
)
_ANOTHER_CAMERA = N_("This screen is about another camera than the one in the picture.")


def _not_about(example: BlackBox, states: ManyStates, corners: int = 3) -> str:
    """Why the table is not this example's camera, as far as its first corners go."""
    if states.counts or states.names != FRUIT:
        return N_("This screen needs a table of rates for the three kinds of fruit.")
    return "" if states.box.columns[:corners] == example.columns[:corners] else _ANOTHER_CAMERA


def _aim(shares: Sequence[Fraction]) -> str:
    return _(
        "Aim for these reports: %(apples)s apples, %(bananas)s bananas and %(cherries)s cherries.",
        **dict(zip(("apples", "bananas", "cherries"), map(as_percent, shares), strict=True)),
    )


_first_camera = partial(
    LabBeat, picture="triangle", given=GRID, obstacle=partial(_not_about, INVERTIBLE)
)
_SOLVE = [
    _first_camera(
        "found-corner",
        N_("A camera sorts fruit"),
        N_(
            "It makes mistakes, so its reports are not the true mix. Each point is one set of "
            "reports. Drag the point to the inner triangle's corner “bananas”."
        ),
        controls=TODAY[:3],
        goal=lambda it: it.box.reports == it.box.columns[1],
        feedback=lambda it: _aim(it.box.columns[1]),
        explanation=N_(
            "This is what it reports when there are only bananas. Each inner corner is one kind of "
            "fruit alone."
        ),
        optional=True,
    ),
    _first_camera(
        "beyond",
        N_("An odd day"),
        N_("Predict: suppose that one day 90%% of the reports say “apples”. What is in the crate?"),
        prediction=choice(
            "impossible",
            Option("most", N_("Mostly apples")),
            Option("all", N_("Only apples")),
            Option("impossible", N_("No mix fits")),
        ),
    ),
    _first_camera(
        "outside",
        N_("Leave the inner triangle"),
        N_("Drag the point to the bottom left, until 90%% or more of the reports say “apples”."),
        controls=TODAY[:3],
        goal=lambda it: it.box.reports[0] >= Fraction(9, 10),
        feedback=lambda it: _(
            "Now %(share)s of the reports say “apples”.", share=as_percent(it.box.reports[0])
        ),
        explanation=N_(
            "Outside the inner triangle no mix fits. The reports are incompatible with this camera."
        ),
        hints=[N_("Go toward the outer corner where all the reports say “apples”.")],
        solution=N_("Make the reports 90%% apples, 5%% bananas and 5%% cherries."),
    ),
    _first_camera(
        "symbols",
        N_("The usual names"),
        N_(
            "A table of the reports that each state gives alone is called a confusion matrix. "
            "Finding the mix from that table and today's reports is called black box shift "
            "estimation. “Show the numbers” has the table."
        ),
        controls=TODAY[:3],
        obstacle=None,
    ),
    LabBeat(
        "weight",
        N_("Back to a normal day"),
        N_(
            "Apples were 20%% of what the camera learned from, and are 50%% of today's. "
            "To teach it today's mix, you give each old apple a weight. "
            "What number turns the old share into the new one?"
        ),
        picture="old_and_new",
        question=lambda it: typed(
            FEW_APPLES.weights[0],
            "w",
            hint=_("The number must turn the old share into the new one."),
            why=_("This is the importance weight: the new share over the old."),
            probability=False,
            write=Notation.DECIMALS.write,
        ),
        hints=[N_("Divide the new share by the old one.")],
    ),
]


def _cannot_flatten(states: ManyStates) -> str:
    if not (reason := _not_about(NOT_YET_FLAT, states, corners=2)):
        is_same = states.box.reports == NOT_YET_FLAT.reports
        return (
            "" if is_same else N_("This screen is about other reports than those in the picture.")
        )
    return reason


_not_yet_flat = partial(_first_camera, start=texts_for(NOT_YET_FLAT), obstacle=_cannot_flatten)
_flat = partial(
    _first_camera, start=texts_for(SINGULAR_MANY), obstacle=partial(_not_about, SINGULAR_MANY)
)
_SINGULAR = [
    _not_yet_flat(
        "room",
        N_("What if it never says “cherry”?"),
        N_(
            "Predict: this camera gets apples and bananas right. Suppose that it breaks, and then "
            "calls half of the cherries apples, and the rest bananas. If it reports 75%% apples, "
            "what is the most that can be cherries?"
        ),
        prediction=lambda it: typed(
            SINGULAR_MANY.ranges[2][1], rules=wrong({_PLAIN_COUNT: SINGULAR_MANY.reports[2]})
        ),
        guesses=(0, 25, 50, 100),
    ),
    _not_yet_flat(
        "many",
        N_("Flatten the triangle"),
        N_("Drag the corner for cherries down to the middle of the bottom edge."),
        controls=COLUMNS[2][:3],
        goal=lambda it: it.box.columns == SINGULAR_MANY.columns,
        feedback=lambda _it: _aim(SINGULAR_MANY.columns[2]),
        explanation=lambda it: _(
            "Up to %(share)s can be cherries. A flat triangle means a singular matrix, and the mix "
            "is not identified.",
            share=as_percent(it.box.ranges[2][1]),
        ),
        hints=[N_("There, half of the cherries are called apples, and half are called bananas.")],
        solution=N_("Make the reports for cherries 50%% apples, 50%% bananas and 0%% cherries."),
    ),
    _flat(
        "corner",
        N_("Is it always many?"),
        N_(
            "Predict: suppose that this camera reports nothing but apples. How many mixes fit that?"
        ),
        prediction=choice(
            SINGULAR_UNIQUE.kind,
            Option(Keyword.UNIQUE, Np_("how many mixes", "One")),
            Option(Keyword.NOT_IDENTIFIED, Np_("how many mixes", "Many"), mistake=_DETERMINANT),
            Option(Keyword.INCOMPATIBLE, N_("No mix")),
        ),
    ),
    _flat(
        "cornered",
        N_("Go to the end of the line"),
        N_("Drag the point to the corner where all the reports say “apples”."),
        controls=TODAY[:3],
        goal=lambda it: it.box.reports == SINGULAR_UNIQUE.reports,
        feedback=lambda _it: _aim(SINGULAR_UNIQUE.reports),
        explanation=N_(
            "Any other fruit would give some other reports. So a singular matrix can still leave "
            "just one mix."
        ),
        hints=[N_("Go all the way to the left, along the bottom edge.")],
        solution=N_("Make the reports 100%% apples."),
    ),
]


def _apples_by_test() -> dict[str, str]:
    shares = (whole_percent(counts.box.corners[0][0]) for counts in GUESSING)
    return dict(zip(("first", "second", "third"), shares, strict=True))


_COUNTS = [
    LabBeat(
        "guessing",
        N_("What about a broken camera?"),
        N_(
            "Predict: a broken camera only guesses. You test it on 30 fruit of each kind, and "
            "count its answers. Can those counts still give exactly one mix?"
        ),
        picture="first_camera",
        prediction=choice("yes", Option("yes", N_("Yes")), Option("no", N_("No"))),
    ),
    LabBeat(
        "guessed",
        N_("Test the broken camera again"),
        N_(
            "One test gave this tiny triangle, and one mix fits. Drag the slider to test the same "
            "camera two more times."
        ),
        picture="guessing",
        controls=[TEST],
        goal=lambda it: it.guessing is GUESSING[-1],
        feedback=N_("The crate stays the same. Watch the mix under the picture."),
        explanation=N_("Luck made each tiny triangle, and each test gave another mix."),
        optional=True,
    ),
    LabBeat(
        "luck",
        N_("So what is in the crate?"),
        lambda it: _(
            "The three tests give %(first)s, %(second)s and %(third)s apples. Which can you trust?",
            **_apples_by_test(),
        ),
        picture="guessing",
        controls=[TEST],
        question=choice(
            "none",
            Option(
                "first",
                Np_("of three tests", "The first"),
                N_("No test is better than the others."),
            ),
            Option(
                "mean",
                N_("Their average"),
                N_("A camera that guesses gives the same reports for every crate."),
            ),
            Option("none", N_("None of them")),
            why=N_("Counts can give one exact mix even when the camera sees no difference at all."),
        ),
        hints=[N_("Would this camera's reports change if the crate held only apples?")],
    ),
    LabBeat(
        "loaded",
        N_("Use your own counts"),
        N_(
            "The page “Your data” does this for a classifier of your own. You can paste its "
            "confusion matrix there, and it warns you when luck could explain the result."
        ),
        picture="triangle",
        given=[*GRID, *fields.PASTE],
    ),
]

_DIGITS = [
    LabBeat(
        "corrects",
        N_("A real classifier"),
        N_(
            "Predict: a weak program reads handwritten digits. If you correct its counts for its "
            "mistakes, how near the truth will they come?"
        ),
        picture="digits",
        prediction=choice(
            "nearer",
            Option("same", N_("No nearer")),
            Option("nearer", N_("Nearer")),
            Option("exact", N_("Exactly to it")),
        ),
    ),
    LabBeat(
        "corrected",
        N_("Correct the counts"),
        N_("Drag the slider, to solve for the mix as you did with the fruit."),
        picture="digits",
        controls=[DIGITS_METHOD],
        goal=lambda it: it.digits_corrected,
        feedback=N_("These are still the plain counts of its reports."),
        explanation=N_("The correction needed no labels from the new images."),
        optional=True,
    ),
    LabBeat(
        "trust",
        N_("What is left over?"),
        N_("The corrected mix is not exactly the true one. Why not?"),
        picture="digits",
        start={DIGITS_METHOD: "corrected"},
        question=choice(
            "sampling",
            Option("sampling", N_("Its mistakes were counted on a small sample")),
            Option(
                "rounding",
                N_("The numbers were rounded"),
                N_("The correction uses exact fractions."),
            ),
            Option(
                "shift",
                N_("The mix of digits changed"),
                N_("That is the change that it corrects for."),
            ),
            why=N_("A few dozen images of each digit give the confusion matrix only roughly."),
        ),
        hints=[
            N_("The correction needs the program's rates of mistakes. Where did those come from?")
        ],
    ),
    last_beat("triangle", {}),
]

STATES = Lab(
    "labs/states",
    _ABOUT,
    fields.APPARATUS,
    LabTask("solve", N_("Solve, then break it"), _SOLVE),
    LabTask("singular", N_("A singular matrix"), _SINGULAR),
    LabTask("paste", N_("Count a broken camera"), _COUNTS),
    LabTask("digits", N_("A real classifier"), _DIGITS),
)

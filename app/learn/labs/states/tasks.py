"""The tasks of the lab on many states."""

from collections.abc import Sequence

from app.core.mixture import Keyword
from app.display.numbers import Notation, as_percent
from app.engine.field import ChoiceSetting, Field
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.estimation.many_states import BlackBox
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.states import grid as cells
from app.learn.labs.states import paste
from app.learn.labs.states.model import (
    FEW_APPLES,
    GUESSING,
    INVERTIBLE,
    NOT_YET_FLAT,
    SINGULAR_MANY,
    SINGULAR_UNIQUE,
    Grid,
    ManyStates,
)

DIGITS_METHOD = ChoiceSetting(
    "digits-method", {"counting": "not corrected", "corrected": "corrected"}, shared=False
)


PASTE_TASK = "paste"
DIGITS_TASK = "digits"
LOADED = "loaded"  # the goal of having the paste in the grid
DIGITS_FIT = "digits"

_GRID = (cells.SIZE, cells.CELLS_HOLD, *cells.CELL_FIELDS)
_EXAMPLES = (INVERTIBLE.columns, SINGULAR_MANY.columns, NOT_YET_FLAT.columns)

_DETERMINANT = Mistake(
    "class-from-determinant",
    "class read off the determinant",
    "what a singular matrix usually gives",
    "Shares cannot be negative, and on the boundary that can force one mixture.",
)
_PLAIN_COUNT = Mistake(
    "reports-as-states",
    "reports counted as states",
    "the reports' own share",
    "The camera mixes the reports up. Undo that.",
)
_WEIGHT = TypedQuestion(
    "weight",
    f"Apples were {as_percent(FEW_APPLES.source[0])} of what the camera learned from, and are "
    f"{as_percent(FEW_APPLES.corners[0][0])} of today's. To teach it today's mix, you give each "
    "old apple a weight. What number turns the old share into the new one?",
    FEW_APPLES.weights[0],
    "w",
    hint="The number must turn the old share into the new one.",
    why="This is the importance weight, w = t/q: the new share over the old.",
    probability=False,
    write=Notation.DECIMALS.write,
)
_ROOM = TypedQuestion(
    "room",
    "Predict: it gets apples and bananas right. It says “apple” for half of the cherries, and "
    "“banana” for the rest. If it reports 75% apples, what is the most that can be cherries?",
    SINGULAR_MANY.ranges[2][1],
    rules=[WrongRule(_PLAIN_COUNT, SINGULAR_MANY.reports[2])],
    prediction=True,
)
_CORNER = ChoiceQuestion(
    "corner",
    "Predict: the same camera reports nothing but apples. How many mixes fit that?",
    SINGULAR_UNIQUE.kind,
    (
        Option(Keyword.UNIQUE, "One"),
        Option(Keyword.NOT_IDENTIFIED, "Many", mistake=_DETERMINANT),
        Option(Keyword.INCOMPATIBLE, "Not one"),
    ),
    prediction=True,
)
_NEARER = ChoiceQuestion(
    "trust",
    "The corrected mix is not exactly the true one. Why not?",
    "sampling",
    (
        Option("sampling", "The classifier was tested on few images"),
        Option("rounding", "The numbers were rounded", "The correction uses exact fractions."),
        Option("shift", "The mix of digits changed", "That is the change that it corrects for."),
    ),
    why="A few dozen images of each digit give the confusion matrix only roughly.",
)


def can_be_dragged(grid: Grid) -> bool:
    return grid.box is not None and grid.counts is None and len(grid.names) == 3


def _load(grid: Grid, example: BlackBox, reason: str) -> Obstacle:
    """The grid is replaced unasked only if a drag could have made it."""
    box = grid.box if can_be_dragged(grid) else None
    is_own = box is None or not any(box.columns[:2] == each[:2] for each in _EXAMPLES)
    changes = cells.text_for_rates(example)
    return Obstacle(reason, "Load the fruit example", changes, replaces_typed_work=is_own)


def _needs(grid: Grid, example: BlackBox) -> Obstacle | None:
    if can_be_dragged(grid) and grid.box and grid.box.columns == example.columns:
        return None
    return _load(grid, example, "This needs another camera than the one in the picture.")


def _start(obstacle: Obstacle | None, example: BlackBox) -> dict[Field, str]:
    """Where the grid already holds this example, its points go back to their first places."""
    return {} if obstacle else cells.text_for_points(example)


def _unusable(grid: Grid) -> Obstacle | None:
    reason = "The table under “Show the numbers” has an error."
    return None if grid.box else _load(grid, INVERTIBLE, reason)


def _solve_task(grid: Grid) -> LabTask:
    box, obstacle = grid.box, _needs(grid, INVERTIBLE)
    first, second = grid.names[:2]
    find = Goal(
        "found-corner",
        "A camera sorts fruit",
        "It makes mistakes, so its reports are not the true mix. Each point of the triangle is "
        f"one set of reports. Drag the point to the blue corner “{second}”.",
        picture="moving_reports",
        met=not obstacle and box is not None and box.reports == box.columns[1],
        feedback="The point is not on that blue corner yet.",
        explanation=f"This is what it reports when there are only {second}. Each blue corner is "
        "one kind of fruit alone.",
        obstacle=obstacle,
        optional=True,
    )
    guess = prediction(
        "beyond",
        f"Predict: one day 90% of the reports say “{first}”. What is in the crate?",
        "impossible",
        most=f"Mostly {first}",
        all=f"Only {first}",
        impossible="No mix fits",
    )
    outside = Goal(
        "outside",
        "Leave the blue triangle",
        f"Drag the point toward the corner where all the reports say “{first}”.",
        picture="moving_reports",
        met=box is not None and box.invertible and box.kind is Keyword.INCOMPATIBLE,
        feedback="Some mix still gives these reports.",
        explanation="Outside the blue triangle no mix fits. The reports are incompatible with "
        "this camera.",
        start=_start(obstacle, INVERTIBLE),
        obstacle=obstacle,
        hints=("Mixes can give only the points inside the blue triangle.",),
        solution="In the first example, make the reports 9/10, 1/20 and 1/20.",
    )
    symbols = Explain(
        "symbols",
        "The usual names",
        "A table of the reports at the three blue corners is called a confusion matrix. Finding "
        "the mix from that table and today's reports is called black box shift estimation.",
        picture="moving_reports",
    )
    hints = ("Divide the new share by the old one.",)
    beats: list[LabBeat] = [
        find,
        Predict(guess, "An odd day", picture="still"),
        outside,
        symbols,
        Ask(_WEIGHT, "Back to a normal day", picture="old_and_new", hints=hints),
    ]
    return LabTask(
        "solve",
        "Solve, then break it",
        beats,
        picture="moving_reports",
        settings=_GRID,
        unusable=_unusable(grid),
    )


def _why_not_many(grid: Grid) -> Obstacle | None:
    box = grid.box if can_be_dragged(grid) else None
    if box and (box.columns[:2], box.reports) == (NOT_YET_FLAT.columns[:2], NOT_YET_FLAT.reports):
        return None
    return _load(grid, NOT_YET_FLAT, "This needs another camera, and its reports.")


def _singular_task(grid: Grid) -> LabTask:
    box, names = grid.box, grid.names
    flatten = Goal(
        "many",
        "Flatten the triangle",
        f"Drag the corner for {names[-1]} down to the middle of the bottom edge.",
        picture="moving_corners",
        met=box is not None and box.kind is Keyword.NOT_IDENTIFIED,
        feedback="Only one mix fits, or none. Put the corner on the bottom edge.",
        explanation="A flat triangle means a singular matrix. The mix is not identified.",
        start=_start(_why_not_many(grid), NOT_YET_FLAT),
        obstacle=_why_not_many(grid),
        hints=("The three corners and the orange ring must all lie on one line.",),
        solution="Press the example “singular”, or make the last column 1/2, 1/2 and 0.",
    )
    is_flat = box is not None and not box.invertible
    corner = Goal(
        "cornered",
        "Go to the end of the line",
        f"Drag the point to the corner where all the reports say “{names[0]}”.",
        picture="moving_reports",
        met=is_flat and box is not None and box.kind is Keyword.UNIQUE,
        feedback="Go all the way to the corner.",
        explanation="Any other fruit would give some other reports. So a singular matrix can "
        "still leave just one mix.",
        start=_start(_needs(grid, SINGULAR_MANY), SINGULAR_MANY),
        obstacle=_needs(grid, SINGULAR_MANY),
        hints=("Keep the triangle flat, and move only the reports.",),
        solution="In the singular example, make the reports 1, 0 and 0.",
    )
    most = as_percent(SINGULAR_MANY.ranges[2][1])
    beats: list[LabBeat] = [
        Predict(
            _ROOM,
            "What if it never says “cherry”?",
            picture="still",
            outcome=f"With the corner in the middle, it is {most}.",
            guesses=("0%", "25%", "50%", "100%"),
        ),
        flatten,
        Predict(_CORNER, "Is it always many?", picture="still"),
        corner,
    ]
    return LabTask(
        "singular",
        "A singular matrix",
        beats,
        picture="moving_all",
        settings=_GRID,
        unusable=_unusable(grid),
    )


def _paste_task(experiment: ManyStates) -> LabTask:
    grid = experiment.grid
    guess = prediction(
        "guessing",
        "Predict: a broken camera only guesses. You count its answers for 30 fruit of each kind. "
        "Can those counts still give exactly one mix?",
        "yes",
        yes="Yes",
        no="No",
    )
    count = Goal(
        "guessed",
        "Count the broken camera",
        "Press the button under the picture, to solve one such set of counts.",
        picture="counting",
        met=grid.counts == GUESSING,
        feedback="These counts will replace the numbers that are there now.",
        explanation="Luck made a tiny triangle, so this one mix means nothing. Another count "
        "would give another.",
        optional=True,
    )
    load = Goal(
        LOADED,
        "Paste your own counts",
        "Paste them from a spreadsheet or a program, or use the example. Then solve them.",
        picture="pasting",
        met=grid.counts is not None and grid.counts == experiment.paste.counts,
        feedback="Check how they were read, and press “Solve these counts”.",
        explanation="“Show the numbers” gives the exact solution, and its sampling error.",
        hints=(
            "Paste the matrix, say which way round it is, and give the reports.",
            "“Fill in an example” does all three for you.",
        ),
        solution="Press “Fill in an example”, and then “Solve these counts”.",
    )
    beats: list[LabBeat] = [
        Predict(guess, "What about a broken camera?", picture="first_camera"),
        count,
        load,
    ]
    settings = [paste.MATRIX, paste.REPORTS, paste.ORIENTATION]
    return LabTask(PASTE_TASK, "Paste your own counts", beats, picture="pasting", settings=settings)


def _digits_task(experiment: ManyStates) -> LabTask:
    guess = prediction(
        "corrects",
        "Predict: a weak program reads handwritten digits. If you correct its counts for its "
        "mistakes, how near the truth will they come?",
        "nearer",
        same="No nearer",
        nearer="Nearer",
        exact="Exactly to it",
    )
    correct = Goal(
        "corrected",
        "Correct the counts",
        "Drag the slider, to solve for the mix as you did with the fruit.",
        picture="correcting",
        met=experiment.digits_corrected,
        feedback="These are still the plain counts of its reports.",
        explanation="The correction needed no labels from the new images.",
        start={DIGITS_METHOD: DIGITS_METHOD.default},
        optional=True,
        fit=DIGITS_FIT,
    )
    hints = ("The correction needs the program's rates of mistakes. Where did those come from?",)
    beats: list[LabBeat] = [
        Predict(guess, "A real classifier", picture="digits_counted"),
        correct,
        Ask(_NEARER, "What is left over?", picture="digits_corrected", hints=hints),
    ]
    title = "A real classifier"
    return LabTask(DIGITS_TASK, title, beats, picture="correcting", settings=[DIGITS_METHOD])


def tasks(experiment: ManyStates) -> Sequence[LabTask]:
    return [
        _solve_task(experiment.grid),
        _singular_task(experiment.grid),
        _paste_task(experiment),
        _digits_task(experiment),
    ]

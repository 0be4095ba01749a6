"""The tasks of the lab on many states."""

from collections.abc import Sequence

from app.core.mixture import Keyword
from app.display.numbers import Notation, as_percent
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.estimation.many_states import BlackBox
from app.labs.common.beats import Ask, Explain, Goal, LabBeat, Obstacle, Predict
from app.labs.common.task import LabTask, prediction
from app.labs.states import grid as cells
from app.labs.states import paste
from app.labs.states.fields import DIGITS_METHOD
from app.labs.states.model import (
    FEW_APPLES,
    GUESSING,
    INVERTIBLE,
    NOT_YET_FLAT,
    SINGULAR_MANY,
    SINGULAR_UNIQUE,
    Grid,
    ManyStates,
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
    f"{as_percent(FEW_APPLES.corners[0][0])} of today's. To teach it today's mix, how many times "
    "should each old apple count?",
    FEW_APPLES.weights[0],
    "w",
    hint="The number must turn the old share into the new one.",
    why="This is the importance weight, w = t/q: the new share over the old.",
    probability=False,
    write=Notation.DECIMALS.write,
)
_ROOM = TypedQuestion(
    "room",
    "Predict: suppose it calls half of the cherries apples, and half bananas. It reports 75% "
    "apples and 25% bananas. At most, what share can be cherries?",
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
        Option("sampling", "Its mistakes were counted on few images"),
        Option("rounding", "The numbers were rounded", "The solution is exact for its counts."),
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


def _solve_task(grid: Grid) -> LabTask:
    box, obstacle = grid.box, _needs(grid, INVERTIBLE)
    first, second = grid.names[:2]
    find = Goal(
        "found-corner",
        "A camera sorts fruit",
        "It makes mistakes, so its reports are not the true mix. Each point of the triangle is "
        f"one set of reports. Drag the point to a crate that holds only {second}.",
        picture="moving_reports",
        met=not obstacle and box is not None and box.reports == box.columns[1],
        feedback=f"Move toward the blue corner for {second}.",
        explanation="Even then it reports some other fruit. Each blue corner is one fruit alone.",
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
        obstacle=obstacle,
        hints=("Mixes can give only the points inside the blue triangle.",),
        solution="In the first example, make the reports 9/10, 1/20 and 1/20.",
    )
    symbols = Explain(
        "symbols",
        "The same equation as before",
        "The blue corners are the columns of the confusion matrix M. The point is μ, and the mix "
        "is t. Solving M·t = μ is called black box shift estimation.",
        picture="moving_reports",
    )
    hints = ("Divide the new share by the old one.",)
    beats: list[LabBeat] = [
        find,
        Predict(guess, "An odd day", picture="still"),
        outside,
        symbols,
        Ask(_WEIGHT, "Use the mix that you found", picture="old_and_new", hints=hints),
    ]
    return LabTask("solve", "Solve, then break it", beats, picture="moving_reports", settings=_GRID)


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
        feedback="This does not give many mixes yet.",
        explanation="A flat triangle means a singular matrix. The mix is not identified.",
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
        obstacle=_needs(grid, SINGULAR_MANY),
        hints=("Keep the triangle flat, and move only the reports.",),
        solution="In the singular example, make the reports 1, 0 and 0.",
        replaces=_CORNER.name,
    )
    most = as_percent(SINGULAR_MANY.ranges[2][1])
    beats: list[LabBeat] = [
        Predict(
            _ROOM,
            "What if it never says “cherry”?",
            picture="still",
            outcome=f"At most {most} can be cherries.",
            guesses=("0%", "25%", "50%", "100%"),
        ),
        flatten,
        Predict(_CORNER, "Is it always many?", picture="still"),
        corner,
    ]
    return LabTask("singular", "A singular matrix", beats, picture="moving_all", settings=_GRID)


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
        explanation="Luck made a tiny triangle, so the answer means nothing. With counts, always "
        "read the warning.",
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

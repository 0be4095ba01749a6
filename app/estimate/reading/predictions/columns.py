"""Choose the columns of a file that hold its classes."""

import re
from collections.abc import Sequence

from app.estimate.reading.class_names import Axis, axes_named, key
from app.estimate.reading.pasted.cells import is_count
from app.estimate.reading.predictions.sample import Sample
from app.estimate.reading.questions import Questions, Unanswered
from app.parsing.numerals import Unreadable

_HOLDS: dict[Axis, str] = {"states": "the true class", "reports": "the prediction"}
_SWAPPED = "Check that the two files are not swapped."
_CLASS_HEADING = re.compile(r"y|labels?|class|outcome")
_BESIDE_AN_AXIS = {"label", "labels", "class", "value", "ground", "model", "test", "hat"}
_WEIGHT_HEADING = re.compile(r"\b(n|counts?|freq|frequency|cases|size|total|weights?)\b")


def choose_columns(
    sample: Sample, axes: Sequence[Axis], file: str, questions: Questions
) -> list[int]:
    options = {sample.described(n): n for n in sample.used}
    if not any(sample.columns):
        raise Unreadable("This file has headings, and no cases under them.")
    if len(options) < len(axes):
        raise Unreadable(
            f"This file needs a column for the true class, and one for the prediction. {_SWAPPED}"
        )
    if len(options) == 1:
        return list(options.values())
    texts = [f"Which column of {file} holds {_HOLDS[axis]}?" for axis in axes]
    chosen = [
        questions.offer(
            text, options, _SWAPPED * (axis == "states"), guess=_guess(sample, axis, len(axes))
        )
        for text, axis in zip(texts, axes, strict=True)
    ]
    if None in chosen:
        raise Unanswered(texts[chosen.index(None)])
    if len(set(chosen)) < len(chosen):
        raise Unreadable("The true class and the prediction must be two different columns.")
    return [column for column in chosen if column is not None]


def _says(heading: str, axis: Axis) -> bool:
    """“y_true” and “pred_b” name an axis. “true_positive” and “correct_prediction” do not."""
    others = [word for word in key(heading) if not axes_named(word) and len(word) > 1]
    return axes_named(heading)[:1] == [axis] and set(others) <= _BESIDE_AN_AXIS


def _guess(sample: Sample, axis: Axis, wanted: int) -> str:
    """A column is guessed only if no other is as likely."""
    possible = list(filter(sample.could_hold_classes, sample.used))
    plain = [n for n in possible if _CLASS_HEADING.fullmatch(sample.heading(n).lower())]
    named = [n for n in possible if _says(sample.heading(n), axis)]
    if axis == "states":
        named += plain
    elif wanted == 1 and not named and len(sample.used) == 2:  # an id, and one other column
        repeating = [n for n in possible if len(set(sample.columns[n])) < len(sample.columns[n])]
        named = repeating if not any(map(axes_named, sample.headings)) else []
    return sample.described(*named) if len(named) == 1 else ""


def choose_weight(
    sample: Sample, chosen: Sequence[int], file: str, questions: Questions
) -> int | None:
    """The column that says how many cases a row stands for, if the file is already counted."""
    cases = [tuple(row[n : n + 1] for n in chosen) for row in map(tuple, sample.rows) if any(row)]
    are_all_different = len(set(cases)) == len(cases)
    options = {
        f"It is as many cases as column {sample.described(n)} says": n
        for n, cells in enumerate(sample.columns)
        if n not in chosen
        and (are_all_different or _WEIGHT_HEADING.search(" ".join(key(sample.heading(n)))))
        and cells
        and all(map(is_count, cells))
    }
    if not options:
        return None
    text = f"How many cases is each row of {file}?"
    column = questions.ask(text, {"It is one case": -1, **options})
    return None if column < 0 else column

"""Read a classifier's output from lists, NumPy or pandas. Every refusal is a ValueError."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from app.estimate.reading.class_names import FEWEST_CLASSES, listed, places
from app.estimate.reading.predictions import MOST_CLASSES
from app.estimate.reading.predictions.score_columns import rounding
from app.estimate.reading.predictions.score_table import class_named, likely_classes
from app.estimation.arrays import Array
from app.estimation.many_states import ConfusionCounts
from app.estimation.scores import Scores, confusion_counts

CLEAR_GAIN = 0.2  # in each moved class's mean probability, for another order of the columns


def read_arrays(
    truth: Any, labelled: Any, new: Any
) -> tuple[list[Hashable], Scores | ConfusionCounts]:
    """The classes, in scikit-learn's order, and the data."""
    classes, codes = _distinct(_array(truth, "truth"), "truth")
    if not FEWEST_CLASSES <= len(classes) <= MOST_CLASSES:
        raise ValueError(
            f"truth must have from {FEWEST_CLASSES} to {MOST_CLASSES} different classes, and it "
            f"has {len(classes):,}. The arguments are the true classes, the classifier's output on "
            "the same cases, and its output on the new cases."
        )
    arrays = {"labelled": _array(labelled, "labelled"), "new": _array(new, "new")}
    if len(arrays["labelled"]) != len(codes):
        raise ValueError(
            f"truth has {len(codes):,} cases, but labelled has {len(arrays['labelled']):,}. They "
            "must be the same cases, with a row for each."
        )
    _refuse_pandas_slips(truth, labelled, new)
    are_scores = [_holds_scores(array, classes) for array in arrays.values()]
    if not any(are_scores):
        before, after = (_predictions(array, name, classes) for name, array in arrays.items())
        return classes, confusion_counts(codes, before, after, len(classes))
    if not all(are_scores):
        scored, other = list(arrays) if are_scores[0] else list(arrays)[::-1]
        raise ValueError(
            f"{scored} holds probabilities, but {other} holds classes. Give the output of "
            "predict_proba for both, or of predict for both."
        )
    names, orders = list(map(str, classes)), _column_orders(labelled, new, classes)
    before, after = map(_probabilities, arrays.values(), arrays, [classes] * 2, orders)
    likely = likely_classes(codes, before, len(names)) or []
    if len(names) > FEWEST_CLASSES:
        _require_order(codes, before, likely, names)
    # A single column is for the class whose labelled cases score higher, as it is in a file.
    own = likely[1] if arrays["labelled"].ndim == 1 else 1
    new_own = _class_of_column(new, labelled, own, names) if arrays["new"].ndim == 1 else 1
    return classes, Scores(
        codes, before if own else before[::-1], after if new_own else after[::-1]
    )


def _refuse_pandas_slips(truth: Any, labelled: Any, new: Any) -> None:
    """Both would become arrays that look right."""
    first, second = (getattr(it, "axes", [None])[0] for it in (truth, labelled))
    if (
        first is not None
        and second is not None
        and not first.equals(second)
        and set(first) == set(second)
    ):
        raise ValueError(
            "truth and labelled have the same index, but in different orders. To pair the cases "
            "by index, give truth.loc[labelled.index]. To pair them by position, give "
            "truth.to_numpy()."
        )
    if _heading(new) in ("count", "proportion") and len(new) <= MOST_CLASSES:
        raise ValueError(
            "new seems to come from value_counts(). Give the classifier's output for each case."
        )


def _heading(values: Any) -> Any:
    """Of a pandas Series, or of a data frame with one column."""
    columns = getattr(values, "columns", None)
    if columns is None:
        return getattr(values, "name", None)
    return columns[0] if len(columns) == 1 else None


def _class_of_column(new: Any, labelled: Any, own: int, names: Sequence[str]) -> int:
    """The new cases' one column is for the class `own` too, unless it names another class."""
    heading = _heading(new)
    named, named_before = (
        [] if it is None else class_named(str(it), names) for it in (heading, _heading(labelled))
    )
    if named in ([], [own], named_before):
        return own
    if not isinstance(heading, str):  # pandas may have numbered the column
        raise ValueError(
            f"The one column of new is called {heading}, which may be its class or only its place. "
            f"Give both classes' probabilities, or an array with those of class {names[own]}."
        )
    return named[0]


def _require_order(truth: Array, scores: Array, likely: list[int], names: Sequence[str]) -> None:
    """Texts sort as 1, 10, 2, for example, and the classifier may have had numbers."""
    moved = [(row, scores[:, truth == j], j) for row, j in enumerate(likely) if row != j]
    gain = sum(cases[row].mean() - cases[j].mean() for row, cases, j in moved)
    largest_error = sum(1 / cases.shape[1] for _, cases, _ in moved) ** 0.5
    if gain > max(CLEAR_GAIN * len(moved), 3 * largest_error):
        raise ValueError(
            f"The columns of labelled seem to be for {listed([names[j] for j in likely], 20)}, but "
            f"they were taken to be for {listed(names, 20)}. Put the columns of labelled and new "
            "in that second order, or give data frames whose columns are named after the classes."
        )


def _array(values: Any, name: str) -> Array:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} are not all equally long.") from None
    if array.ndim not in (1, 2) or not array.size:
        raise ValueError(
            f"{name} must be a list or an array with a row for each case, and not empty."
        )
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, object)  # NumPy would turn a NaN among texts into “nan”
    return array[:, 0] if array.shape[1:] == (1,) else array


def _distinct(array: Array, name: str) -> tuple[list[Hashable], Array]:
    """The values in order, and each case's place among them."""
    if array.ndim > 1:
        raise ValueError(f"{name} must have one class for each case, and not a row of values.")
    if array.dtype == object:  # sorting only the distinct texts is much faster
        cells = array.tolist()
        try:
            values = sorted(set(cells))
        except TypeError:
            raise ValueError(f"{name} has missing values, or classes of different types.") from None
        codes = np.fromiter(map({it: n for n, it in enumerate(values)}.get, cells), int)
    else:
        unique, codes = np.unique(array, return_inverse=True)
        values = unique.tolist()
    if any(value is None or value != value for value in values):
        raise ValueError(f"{name} has missing values. Leave those cases out.")
    return values, codes


def _holds_scores(array: Array, classes: Sequence[Hashable]) -> bool:
    if array.ndim > 1:
        return True
    if array.dtype.kind != "f":
        return False
    known = array[~np.isnan(array)]
    return not set(np.unique(known[known % 1 != 0])[:100].tolist()) <= set(classes)


def _predictions(array: Array, name: str, classes: Sequence[Hashable]) -> Array:
    values, codes = _distinct(array, name)
    if unknown := [value for value in values if value not in classes]:
        raise ValueError(
            f"{name} predicts {', '.join(map(repr, unknown[:4]))}, but the classes in truth are "
            f"{', '.join(map(repr, classes[:10]))}. Every class needs labelled cases, and must be "
            "written the same way. If these are scores, give them as probabilities."
        )
    return np.array([classes.index(value) for value in values])[codes]


def _column_orders(labelled: Any, new: Any, classes: Sequence[Hashable]) -> list[list[int] | None]:
    """A data frame whose columns are named after the classes is read by those names."""
    before, after = (list(map(str, getattr(it, "columns", ()))) for it in (labelled, new))
    names = list(map(str, classes))
    first, second = (places(names, it) if len(it) == len(names) else None for it in (before, after))
    if (first is None) != (second is None) and (first or second) != sorted(first or second or ()):
        raise ValueError(
            "Only one of labelled and new has columns that are named after the classes, and those "
            "are not in sorted order. So the order of the other's columns is in doubt. Give two "
            "data frames with the same names, or sort the columns."
        )
    if not (first or second) and len(before) == len(names) and sorted(before) == sorted(after):
        second = list(map(after.index, before))
    return [first, second]


def _probabilities(
    array: Array, name: str, classes: Sequence[Hashable], order: list[int] | None
) -> Array:
    """With a row for each class."""
    try:
        scores = np.array(array.T, float, order="C", ndmin=2)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} has several columns, but not all its values are numbers."
        ) from None
    if np.isnan(scores).any():
        row = np.isnan(scores).any(axis=0).argmax()
        raise ValueError(
            f"Row {row} of {name}, counting from 0, has a missing value. Leave such cases out."
        )
    if scores.min() < -1e-6 or scores.max() > 1 + 1e-6:
        raise ValueError(
            f"The values of {name} run from {scores.min():.4g} to {scores.max():.4g}, so they are "
            "not probabilities. If they are logits, pass them through scipy.special.softmax with "
            "axis=1, or through scipy.special.expit if there is one for each case."
        )
    if array.ndim == 1 and len(classes) == FEWEST_CLASSES:
        scores = np.vstack([1 - scores, scores])
    if len(scores) != len(classes):
        raise ValueError(
            f"The number of probabilities for each case in {name} is {len(scores)}, but truth has "
            f"{len(classes)} classes: {listed(list(map(str, classes)), 10)}. Each class needs a "
            "column, and some labelled cases."
        )
    totals = np.abs(scores, out=scores).sum(axis=0)  # rounding may have left a value just below 0
    if (are_off := abs(totals - 1) > rounding(len(scores))).any():
        raise ValueError(
            f"Row {are_off.argmax()} of {name}, counting from 0, adds up to "
            f"{totals[are_off][0]:.4g}, and not to 1. If each class was scored separately, divide "
            "each row by its total."
        )
    scores /= totals
    return scores[order] if order else scores

"""From two files' numbers to each class's probability, with the columns matched to the classes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from app.estimate.reading.class_names import (
    FEWEST_CLASSES,
    ask_any_places,
    library_order,
    listed,
    places,
    quoted,
)
from app.estimate.reading.count_table import LABELLED, NEW
from app.estimate.reading.pasted.headings import mentions
from app.estimate.reading.predictions import MOST_CLASSES
from app.estimate.reading.predictions.class_table import marks_of_no_class, one_spelling
from app.estimate.reading.predictions.counting import Case, require_few_classes
from app.estimate.reading.predictions.sample import SAMPLE_ROWS
from app.estimate.reading.predictions.score_columns import rounding
from app.estimate.reading.predictions.scoring import FileScores
from app.estimate.reading.questions import Questions
from app.estimation.arrays import Array
from app.i18n import N_, _, lazy, local_number, thousands, with_commas
from app.parsing.numerals import Unreadable

FEWEST_FOR_A_SCALE = 10  # cases. Fewer logits could lie between 0 and 1 by chance.
LOGITS = N_("They are logits, or log odds, so 0 is an even chance")
RATINGS = N_("They are ratings or other scores, with no fixed scale")
_LOGITS_OF_EACH = N_("They are logits, so the softmax makes them probabilities")
_PERCENTAGES = N_("They are percentages")
_VOTES = N_("They are votes or separate probabilities, so divide each by the total of its row")
_BOTH = "both"
_NONE_BELOW_HALF = {
    LABELLED: N_("No score in the labelled file is below 0.5. What are the scores?"),
    NEW: N_("No score in the new file is below 0.5. What are the scores?"),
    _BOTH: N_("No score in the files is below 0.5. What are the scores?"),
}
_OUT_OF_RANGE = {
    LABELLED: N_(
        "The scores in the labelled file run from %(low)s to %(high)s, so they are not "
        "probabilities. What are they?"
    ),
    NEW: N_(
        "The scores in the new file run from %(low)s to %(high)s, so they are not probabilities. "
        "What are they?"
    ),
    _BOTH: N_(
        "The scores in the files run from %(low)s to %(high)s, so they are not probabilities. What "
        "are they?"
    ),
}
_NEGATIVE = {
    LABELLED: N_(
        "Some scores in the labelled file are negative, so they are not probabilities. What are "
        "they?"
    ),
    NEW: N_(
        "Some scores in the new file are negative, so they are not probabilities. What are they?"
    ),
    _BOTH: N_(
        "Some scores in the files are negative, so they are not probabilities. What are they?"
    ),
}


class Complete(NamedTuple):
    """The cases of a file that have all their values."""

    headings: Sequence[str]
    values: Array  # a row for each column of the file
    lines: Array
    left_out: int
    is_labelled: bool


def complete_cases(file: FileScores, has_class: Array | bool = True) -> tuple[Complete, Array]:
    """And which of the file's cases they are."""
    kept = np.asarray(~np.isnan(file.values).any(axis=1) & has_class)
    if not kept.any():
        raise Unreadable(_("No row of this file has a value in each chosen column."))
    values = np.ascontiguousarray((file.values if kept.all() else file.values[kept]).T)
    left_out = int((~kept).sum()) + file.empty
    return Complete(file.headings, values, file.lines[kept], left_out, file.is_labelled), kept


def _classes_of(labels: Sequence[str], questions: Questions) -> list[str | None]:
    missing = marks_of_no_class([(label,) for label in labels], questions)
    name = one_spelling([(label,) for label in labels if label not in missing], questions)
    return [None if label in missing else name(0, label) for label in labels]


def true_classes(cases: Iterable[Case], questions: Questions) -> list[str]:
    return library_order(set(filter(None, _classes_of([true for true, _ in cases], questions))))


def labelled_cases(
    file: FileScores, column: int, questions: Questions
) -> tuple[list[str], Array, Complete]:
    """The classes, in scikit-learn's order, and each case's class by its number."""
    require_few_classes(Counter((label,) for label in file.labels), [column])
    spelled = _classes_of(file.labels, questions)
    complete, kept = complete_cases(file, np.array([it is not None for it in spelled])[file.truth])
    truth = file.truth[kept]
    names = library_order({str(spelled[code]) for code in np.unique(truth)})
    if not FEWEST_CLASSES <= len(names) <= MOST_CLASSES:
        raise Unreadable(
            _(
                "The true classes are %(names)s. There must be from %(fewest)s to %(most)s of "
                "them.",
                names=listed(names),
                fewest=FEWEST_CLASSES,
                most=MOST_CLASSES,
            )
        )
    numbers = np.array([names.index(it) if it in names else -1 for it in spelled])
    return names, numbers[truth], complete


def _seem_probabilities(values: Array) -> bool:
    start = values[:, :SAMPLE_ROWS]
    if len(values) == 1:
        return bool(values.min() >= 0 and values.max() <= 1)
    return bool(start.min() >= 0 and np.median(abs(start.sum(axis=0) - 1)) <= rounding(len(values)))


def as_probabilities(
    files: Sequence[Complete], are_logits: bool, questions: Questions
) -> list[Array]:
    """One column becomes two: the other class's, and its own.

    The files share one scale, unless only one of them holds probabilities.
    """
    own = [_seem_probabilities(file.values) for file in files]
    differ = len(set(own)) > 1 and min(len(file.lines) for file in files) >= FEWEST_FOR_A_SCALE
    if differ or len({len(file.values) > 1 for file in files}) > 1:
        pairs = zip(files, own, strict=True)
        return [as_probabilities([it], are_logits and not seem, questions)[0] for it, seem in pairs]
    arrays = [file.values for file in files]
    low, high = min(it.min() for it in arrays), max(it.max() for it in arrays)
    is_single = len(arrays[0]) == 1
    if high == np.inf or any(np.isinf(it.max(axis=0)).any() for it in arrays):
        raise Unreadable(_("Some scores are infinite. Give probabilities, or finite logits."))
    if are_logits:
        return list(map(_from_logits, arrays))
    where = _BOTH if len(files) > 1 else LABELLED if files[0].is_labelled else NEW
    if is_single:
        return list(map(_single_scale(low, high, where, questions), arrays))
    return list(map(_scale_of_each(files, low, where, questions), arrays))


def _from_logits(values: Array) -> Array:
    odds = np.vstack([np.zeros_like(values), values]) if len(values) == 1 else values
    odds = odds - odds.max(axis=0)
    return _divided(np.exp(odds, out=odds))


def _divided(values: Array) -> Array:
    values[:, ~values.any(axis=0)] = 1  # no class is favoured
    values /= values.sum(axis=0)
    return values


def _short(score: float) -> str:
    return lazy(local_number, f"{score:.4g}")


def _single_scale(
    low: float, high: float, where: str, questions: Questions
) -> Callable[[Array], Array]:
    def between(zero: float, one: float) -> Callable[[Array], Array]:
        return lambda values: np.vstack([one - values, values - zero]) / (one - zero)

    if (
        low >= 0.5
        and high <= 1
        and not questions.ask(
            _NONE_BELOW_HALF[where],
            {
                N_("Each is the confidence in the predicted class, whichever that is"): False,
                N_("Each is the probability of the same class"): True,
            },
        )
    ):
        raise Unreadable(
            _(
                "A confidence does not say which class it is for. Choose the column of predicted "
                "classes, or give each class's probability."
            )
        )
    if low >= 0 and high <= 1:
        return between(0, 1)
    margin = (high - low) / 10 or 1  # the highest rating is not certainty
    options = {
        LOGITS: _from_logits,
        **({_PERCENTAGES: between(0, 100)} if low >= 0 and high <= 100 else {}),
        RATINGS: between(low - margin, high + margin),
    }
    return questions.ask(
        N_(_OUT_OF_RANGE[where], low=_short(low), high=_short(high)),
        options,
    )


def _scale_of_each(
    files: Sequence[Complete], low: float, where: str, questions: Questions
) -> Callable[[Array], Array]:
    sums = [file.values.sum(axis=0) for file in files]
    shares = np.concatenate([it / 100 if abs(np.median(it) - 100) < 10 else it for it in sums])
    totals, are_off = np.concatenate(sums), abs(shares - 1) > rounding(len(files[0].values))
    if low >= 0 and not are_off.any():
        return _divided
    first = int(are_off.argmax())
    line = np.concatenate([file.lines for file in files])[first]
    file = files[0] if first < len(files[0].lines) else files[-1]
    return questions.ask(
        N_(
            N_(
                "The scores in line %(line)s of the labelled file add up to %(total)s, so they are "
                "not the probabilities of all the classes. What are the scores?"
            )
            if file.is_labelled
            else N_(
                "The scores in line %(line)s of the new file add up to %(total)s, so they are not "
                "the probabilities of all the classes. What are the scores?"
            ),
            line=lazy(thousands, line),
            total=_short(totals[first]),
        )
        if low >= 0
        else _NEGATIVE[where],
        {_LOGITS_OF_EACH: _from_logits, **({_VOTES: _divided} if low >= 0 else {})},
        N_("Correct the file, or choose the columns again, so that every class has one."),
    )


def rows_of_classes(
    headings: Sequence[str],
    names: Sequence[str],
    likely: Sequence[int] | None,
    positive: str,
    is_labelled: bool,
    questions: Questions,
) -> list[int]:
    """For each class, which row of the probabilities is its own.

    `likely` has the class that each column seems to be for, if anything shows that.
    """
    if len(headings) == 1:
        is_second = _positive_class(headings[0], names, likely, positive, is_labelled, questions)
        return [0, 1] if is_second else [1, 0]
    if len(headings) != len(names):
        raise Unreadable(
            _(
                "There are %(columns)s columns of scores, but %(classes)s true classes: %(names)s. "
                "Each class needs a column of scores, and some labelled cases.",
                columns=len(headings),
                classes=len(names),
                names=listed(names, 10),
            )
        )
    order = places(headings, names) or _ask_classes(headings, names, likely, is_labelled, questions)
    return [list(order).index(n) for n in range(len(names))]


def class_named(heading: str, names: Sequence[str]) -> list[int]:
    """The one class that a heading such as “p_spam” names, if there is one."""
    return found if len(found := mentions(heading, names)) == 1 else []


def _positive_class(
    heading: str,
    names: Sequence[str],
    likely: Sequence[int] | None,
    positive: str,
    is_labelled: bool,
    questions: Questions,
) -> int:
    if len(names) > FEWEST_CLASSES:
        raise Unreadable(
            _(
                "One column of scores can tell only two classes apart, and there are %(classes)s: "
                "%(names)s. Give a score for each class, or a column of predicted classes.",
                classes=len(names),
                names=listed(names),
            )
        )
    if positive:
        if not (found := places([positive], names)):
            raise Unreadable(
                _(
                    "“%(name)s” is not a class. The classes are %(names)s.",
                    name=positive,
                    names=listed(names),
                )
            )
        return found[0]
    seems = likely or class_named(heading, names) or places(["1"], names) or ()
    options = {name: n for n, name in enumerate(quoted(names))}
    text = (
        N_("Which class does a high score in the labelled file stand for?")
        if is_labelled
        else N_("Which class does a high score in the new file stand for?")
    )
    subject = f"Class with high scores in the {'labelled' if is_labelled else 'new'} file"
    guess = quoted(names)[seems[-1]] if seems else ""
    return questions.ask(text, options, guess=guess, subject=subject)


def _ask_classes(
    headings: Sequence[str],
    names: Sequence[str],
    likely: Sequence[int] | None,
    is_labelled: bool,
    questions: Questions,
) -> Sequence[int]:
    in_order = list(range(len(names)))
    options = {
        N_(text, names=lazy(with_commas, [names[n] for n in order])): order
        for order, text in (
            (likely, N_("%(names)s (this order fits the labelled cases best)")),
            (
                in_order if likely != in_order else None,
                N_("%(names)s (sorted, as scikit-learn does)"),
            ),
        )
        if order
    }
    one_by_one = [
        N_("Which is the column “%(heading)s”?", heading=it)
        if it
        else N_("Which is score %(number)s?", number=n)
        for n, it in enumerate(headings, 1)
    ]
    return ask_any_places(
        one_by_one,
        names,
        options,
        questions,
        (
            N_("In which order are the classes in the scores of the labelled file?")
            if is_labelled
            else N_("In which order are the classes in the scores of the new file?")
        ),
        N_("Put the name of each class above its column."),
        guess=next(iter(options)) if likely == in_order else "",
    )


def likely_classes(truth: Array, probabilities: Array, size: int) -> list[int] | None:
    """The class for each row that gives the labelled cases the highest scores for their own."""
    from scipy.optimize import linear_sum_assignment

    if len(probabilities) != size:
        return None
    means = [np.bincount(truth, row, size) / np.bincount(truth) for row in probabilities]
    return list(map(int, linear_sum_assignment(means, maximize=True)[1]))

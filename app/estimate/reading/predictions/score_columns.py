"""Find the columns of a file that may hold scores."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isnan

from app.estimate.reading.class_names import axes_named, is_numeral, key, names_a_score
from app.estimate.reading.predictions.numbers import is_fractional, score_in
from app.estimate.reading.predictions.sample import Sample, says_prediction

Group = tuple[int, ...]


def rounding(columns: int) -> float:
    """How far from 1 probabilities can add up to, if each has two decimals."""
    return min(0.005 * columns + 0.001, 0.1)


def holds_scores(sample: Sample, columns: Sequence[int]) -> bool:
    cells = sample.columns[columns[0]]
    return len(columns) > 1 or any(map(is_fractional, cells))


def _numbers(sample: Sample, column: int) -> list[float] | None:
    """One for each row, if the column holds numbers. A few rows may be titles or totals."""
    cells = [row[column] if column < len(row) else "" for row in sample.rows]
    numbers = list(map(score_in, cells))
    known = [it for it in numbers if it is not None and not isnan(it)]
    is_numeric = len(known) > 4 * numbers.count(None)
    return [float("nan") if it is None else it for it in numbers] if is_numeric else None


def _adds_up(columns: Sequence[list[float]]) -> bool:
    """Whether these are the probabilities of all the classes, as shares or as percentages."""
    totals = [total for total in map(sum, zip(*columns, strict=True)) if not isnan(total)]
    return any(
        sum(abs(total / whole - 1) <= rounding(len(columns)) for total in totals)
        > 0.9 * len(totals)
        for whole in (1, 100)
    )


def _says_score(heading: str) -> bool:
    return names_a_score(heading) or axes_named(heading) == ["reports"]


class ScoreColumns:
    """Of all the columns but the true class's."""

    def __init__(self, sample: Sample, truth: int | None) -> None:
        self.sample, self.others = sample, [n for n in sample.used if n != truth]
        self.truth = truth
        found = {n: _numbers(sample, n) for n in self.others}
        self.numbers = {n: numbers for n, numbers in found.items() if numbers}

    def _is_fractional(self, column: int) -> bool:
        return column in self.numbers and holds_scores(self.sample, [column])

    def _runs(self, columns: Sequence[int]) -> Iterator[Group]:
        for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]):
            if len(group := tuple(column for _, column in run)) > 1:
                yield group

    def _probabilities(self) -> Iterator[Group]:
        """Each group is as wide as it can be, because a class may have only zeros so far."""
        usable = [
            n
            for n, numbers in self.numbers.items()
            if not any(it < 0 or it > 100 for it in numbers)
            and (self._is_fractional(n) or not says_prediction(self.sample.heading(n)))
        ]
        for run in self._runs(usable):
            while len(run) > 1:
                ends = range(len(run), 1, -1)
                end = next((n for n in ends if _adds_up([self.numbers[it] for it in run[:n]])), 0)
                are_named = all(names_a_score(self.sample.heading(n)) for n in run[:end])
                if end and (are_named or any(map(self._is_fractional, run[:end]))):
                    yield run[:end]
                run = run[end or 1 :]

    def groups(self) -> tuple[list[Group], list[Group]]:
        """Sets of columns that may each have a score for one class, and the likeliest of them."""
        if probabilities := list(self._probabilities()):
            return probabilities, probabilities
        fractional = list(filter(self._is_fractional, self.others))
        named = list(self._runs([n for n in fractional if _says_score(self.sample.heading(n))]))
        runs = list(self._runs(fractional))
        is_all = [run for run in runs if len(run) == len(self.others)]
        return list(dict.fromkeys([*named, *runs])), list(filter(self._are_alike, named or is_all))

    def _are_alike(self, group: Group) -> bool:
        """Whether the headings share a word, name true classes, or are only numbers."""
        headings = list(map(self.sample.heading, group))
        classes = set() if self.truth is None else set(self.sample.columns[self.truth])
        words = [set(key(it)) for it in headings]
        shared = set.intersection(*words)
        return (
            bool(shared and shared not in words)  # “score” beside “score_v2” names no class
            or all(map(is_numeral, headings))
            or not classes.isdisjoint(headings)
        )

    def class_with_confidence(self) -> int | None:
        """A column of classes, beside a score that is never below an even share of them."""
        columns = self.sample.columns
        lowest = [
            min(it for it in self.numbers[n] if not isnan(it))
            for n in self.others
            if self._is_fractional(n) and _says_score(self.sample.heading(n))
        ]
        found = [
            n
            for n in filter(self.sample.could_hold_classes, self.others)
            if 1 < len(set(columns[n])) < len(columns[n]) and len(lowest) == 1
            if 1 / len(set(columns[n])) <= lowest[0] <= 1
        ]
        return found[0] if len(found) == 1 else None

    def likely_single(self, prediction: int | None) -> list[Group]:
        """Columns that seem to hold one class's score."""
        columns = [n for n in self.others if holds_scores(self.sample, [n])]
        named = [n for n in columns if _says_score(self.sample.heading(n))]
        is_alone = len(self.others) == 1 or (
            len(self.others) == 2 and not any(map(self.sample.could_hold_classes, self.others))
        )
        return [
            (n,)
            for n in named or (columns if is_alone else ())
            if n in self.numbers and (prediction is None or self._decides(n, prediction))
        ]

    def _decides(self, score: int, prediction: int) -> bool:
        """A score beside a predicted class is often the confidence in that class, whichever it is.

        It is one class's score only if some cut-off gives the predictions.
        """
        by_class: dict[str, list[float]] = {}
        for row, number in zip(self.sample.rows, self.numbers[score], strict=True):
            if not isnan(number) and prediction < len(row) and row[prediction]:
                by_class.setdefault(row[prediction], []).append(number)
        ranges = sorted((min(each), max(each)) for each in by_class.values())
        if len(ranges) == 1:  # the other class may be rare
            return ranges[0][1] < 0.5
        return len(ranges) == 2 and ranges[0][1] <= ranges[1][0] and ranges[0][0] < 0.5

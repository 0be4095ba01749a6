"""Choose the columns of a file that hold its true classes, and its predictions or scores."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import chain
from typing import NamedTuple

from app.estimate.reading.class_names import Axis, axes_named, key, listed, names_a_score
from app.estimate.reading.pasted.cells import is_count, is_numbering
from app.estimate.reading.predictions.sample import Sample
from app.estimate.reading.predictions.score_columns import Group, ScoreColumns, holds_scores
from app.estimate.reading.questions import Questions, Unanswered
from app.i18n import N_, _, sentences
from app.parsing.numerals import Unreadable

_SWAPPED = N_("Check that the two files are not swapped.")
_TRUTH_QUESTION = N_("Which column of the labelled file holds the true class?")
_CLASS_HEADING = re.compile(r"y|labels?|class|outcome")
_BESIDE_AN_AXIS = {"label", "labels", "class", "value", "ground", "model", "test", "hat"}
_WEIGHT_HEADING = re.compile(r"\b(n|counts?|freq|frequency|cases|size|total|weights?)\b")
_MOST_COUNTED_SCORES = 50  # rows, in a table that has a count for each score


class Columns(NamedTuple):
    truth: int | None
    predictions: Group  # one, unless each class has a column of scores
    weight: int | None  # it says how many cases a row stands for


def named_columns(sample: Sample, names: Sequence[str], is_labelled: bool) -> Group:
    """Each name is a heading, a column's number, or a pattern such as p_*."""
    found: list[int] = []
    headings = {n: sample.heading(n) for n in sample.used}
    for name in chain(*([it] if it in sample.headings else it.split(",") for it in names)):
        name = name.strip()
        matches = (
            [n for n, heading in headings.items() if heading == name]
            or [n for n in headings if str(n + 1) == name]
            or [n for n, it in headings.items() if fnmatchcase(it.casefold(), name.casefold())]
        )
        if not matches:
            described = [heading or str(n + 1) for n, heading in headings.items()]
            raise Unreadable(
                _(
                    N_(
                        "No column of the labelled file is called “%(name)s”. Its columns are "
                        "%(columns)s."
                    )
                    if is_labelled
                    else N_(
                        "No column of the new file is called “%(name)s”. Its columns are "
                        "%(columns)s."
                    ),
                    name=name,
                    columns=listed(described, 30),
                )
            )
        found += matches
    return tuple(dict.fromkeys(found))


class ColumnChoice:
    """The columns that one file offers. Nothing is guessed if another choice is as likely."""

    def __init__(self, sample: Sample, is_labelled: bool) -> None:
        self.sample, self.is_labelled = sample, is_labelled
        if not any(sample.columns):
            raise Unreadable(_("This file has headings, and no cases under them."))
        if is_labelled and len(sample.used) < 2:
            raise Unreadable(
                sentences(
                    _("This file needs a column for the true class, and one for the prediction."),
                    _SWAPPED,
                )
            )
        self.truth = self._likely_class("states")
        self.prediction = self._likely_class("reports")
        self.groups: list[Group] = []
        self.scores: Group | None = None
        self.as_labelled: Group = ()

    def _likely_class(self, axis: Axis) -> int | None:
        sample = self.sample
        possible = list(filter(sample.could_hold_classes, sample.used))
        named = [n for n in possible if _says(sample.heading(n), axis)]
        repeating = [n for n in possible if len(set(sample.columns[n])) < len(sample.columns[n])]
        has_axes = any(map(axes_named, sample.headings))
        if axis == "states":
            named += [n for n in possible if _CLASS_HEADING.fullmatch(sample.heading(n).lower())]
            rest = [n for n in sample.used if n not in possible]
            is_beside_scores = all(holds_scores(sample, [n]) for n in rest)
            if not named and self.is_labelled and len(possible) == 1 and is_beside_scores:
                named = possible
        elif not named:
            if not any(holds_scores(sample, [n]) for n in sample.used):  # ratings are whole
                named = [n for n in possible if names_a_score(sample.heading(n))]
            if not (named or self.is_labelled or has_axes) and len(sample.used) == 2:
                named = repeating  # an id, and one other column
        return named[0] if len(named) == 1 else None

    def choose_truth(self, name: str, questions: Questions) -> None:
        """The scores are looked for afterwards, because a column of 0 and 1 could be either."""
        if not self.is_labelled:
            # A new file may have the true classes too.
            self._find_scores(None if self.truth == self.prediction else self.truth)
            self.truth = None
            return
        if name:
            self.truth = named_columns(self.sample, [name], self.is_labelled)[0]
        else:
            options = {self.sample.described(n): n for n in self.sample.used}
            guess = "" if self.truth is None else self.sample.described(self.truth)
            self.truth = questions.offer(
                _TRUTH_QUESTION,
                options,
                _SWAPPED,
                guess,
                subject="True classes in the labelled file",
            )
        self._find_scores(self.truth)

    def _find_scores(self, truth: int | None) -> None:
        found = ScoreColumns(self.sample, truth)
        if self.prediction is None:
            self.prediction = found.class_with_confidence()
        self.groups, likely = found.groups()
        likely = likely or found.likely_single(self.prediction)
        self.scores = likely[0] if len(likely) == 1 else None

    def follow(self, labelled: "ColumnChoice") -> None:
        """Columns with the same headings as the labelled file's scores are likely to be scores."""
        headings = [labelled.sample.heading(n) for n in labelled.scores or ()]
        if not self.scores and headings and {*headings} <= set(filter(None, self.sample.headings)):
            self.scores = tuple(map(self.sample.headings.index, headings))
            self.groups += [self.scores] * (len(headings) > 1 and self.scores not in self.groups)

    def follow_choice(self, headings: Sequence[str]) -> None:
        """The columns that were chosen in the labelled file are the likeliest, if they are here."""
        if all(it and self.sample.headings.count(it) == 1 for it in headings):
            self.as_labelled = tuple(sorted(map(self.sample.headings.index, headings)))

    def _described(self, group: Group) -> str:
        """Another choice in the labelled file changes the words, and so undoes an answer here."""
        if group != self.as_labelled:
            return self._named(group)
        # Translators: an option that follows a whole label, such as “2. guess (cat, dog)”.
        return N_("%(columns)s, as in the labelled file", columns=self._named(group))

    def _named(self, group: Group) -> str:
        if len(group) == 1:
            return self.sample.described(*group)
        first, last = (self.sample.heading(n)[:30] for n in (group[0], group[-1]))
        text = (
            N_("Scores in columns %(start)s to %(end)s (%(first_heading)s to %(last_heading)s)")
            if first and last
            else N_("Scores in columns %(start)s to %(end)s")
        )
        return N_(
            text, start=group[0] + 1, end=group[-1] + 1, first_heading=first, last_heading=last
        )

    def chosen(self, names: Sequence[str], wants_scores: bool, questions: Questions) -> Columns:
        if names:
            columns: Group | None = named_columns(self.sample, names, self.is_labelled)
        elif len(self.sample.used) == 1:
            columns = tuple(self.sample.used)
        else:
            every = [*self.groups, *((n,) for n in self.sample.used)]
            classes = None if self.prediction is None else (self.prediction,)
            likely = (self.scores or classes) if wants_scores else (classes or self.scores)
            likely = self.as_labelled or likely
            text = (
                N_("Which column of the labelled file holds the prediction?")
                if self.is_labelled
                else N_("Which column of the new file holds the prediction?")
            )
            options = {self._described(it): it for it in (*every, self.as_labelled) if it}
            columns = questions.offer(
                text,
                options,
                guess=self._described(likely) if likely else "",
                subject=f"Predictions in the {'labelled' if self.is_labelled else 'new'} file",
            )
        if self.is_labelled and self.truth is None:
            raise Unanswered(_TRUTH_QUESTION)
        if columns is None:
            raise Unanswered(text)
        if self.truth in columns:
            raise Unreadable(_("The true class and the prediction must be two different columns."))
        return Columns(self.truth, columns, self._weight(columns, questions))

    def _weight(self, predictions: Group, questions: Questions) -> int | None:
        sample, chosen = self.sample, [n for n in (self.truth, *predictions) if n is not None]
        cases = [tuple(it[n : n + 1] for n in chosen) for it in map(tuple, sample.rows) if any(it)]
        are_scores = holds_scores(sample, predictions)
        may_be_counted = len(set(cases)) == len(cases) and not (
            are_scores and len(cases) > _MOST_COUNTED_SCORES
        )
        options = {
            N_("It is as many cases as column %(column)s says", column=sample.described(n)): n
            for n, cells in enumerate(sample.columns)
            if n not in chosen
            and cells
            and all(map(is_count, cells))
            and (
                _WEIGHT_HEADING.search(" ".join(key(sample.heading(n))))
                or (may_be_counted and not (are_scores and _is_an_id(sample.heading(n), cells)))
            )
        }
        if not options:
            return None
        text = (
            N_("How many cases is each row of the labelled file?")
            if self.is_labelled
            else N_("How many cases is each row of the new file?")
        )
        column = questions.ask(text, {N_("It is one case"): -1, **options})
        return None if column < 0 else column


def _is_an_id(heading: str, cells: Sequence[str]) -> bool:
    return is_numbering(cells) or key(heading)[-1] in ("id", "index")


def _says(heading: str, axis: Axis) -> bool:
    """“y_true” and “pred_b” name an axis. “true_positive” and “correct_prediction” do not."""
    others = [word for word in key(heading) if not axes_named(word) and len(word) > 1]
    return axes_named(heading)[:1] == [axis] and set(others) <= _BESIDE_AN_AXIS

"""Find the count of each prediction in a paste, and match the counts to a matrix's classes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from app.estimate.reading.class_names import (
    MOST_PERMUTED,
    ask_any_places,
    ask_places,
    is_numeral,
    is_summary,
    listed,
    places,
    sort_key,
    sorted_orders,
    which_is_each,
)
from app.estimate.reading.pasted import headings
from app.estimate.reading.pasted.cells import count_in, is_number, is_numbering
from app.estimate.reading.pasted.lines import cuttings
from app.estimate.reading.pasted.list_layouts import CountList, layouts
from app.estimate.reading.pasted.refusals import why_no_list
from app.estimate.reading.questions import MOST_BUTTONS, Questions
from app.i18n import N_, _, lazy, with_commas
from app.parsing.numerals import Unreadable


class Classes(NamedTuple):
    """The matrix's classes. If it did not name them, `names` stand in."""

    names: Sequence[str]
    are_named: bool
    predictions: Sequence[str]  # what the matrix calls each class as a prediction


def read_list(text: str, classes: Classes, questions: Questions) -> CountList:
    if not text.strip():
        raise Unreadable(_("Give the count of each prediction on the new cases."))
    cut, size = cuttings(text, reads_pairs=True), len(classes.names)
    namings = (classes.predictions, classes.names) if classes.are_named else ((),)
    found = [each for names in dict.fromkeys(map(tuple, namings)) for each in layouts(cut, names)]
    bare = [each for each in found if not each.labels and len(each.cells) == size]
    labelled = [each for each in found if each.labels]
    if bare and re.fullmatch(r"[\d\s,;|()\[\]]*", text):  # 0 300 is two counts, and no name
        labelled = [each for each in labelled if len(each.labels) > 1]
    matched = [placed for each in labelled for placed in _matched(each, classes)]
    matched = [each for each in matched if len(each.cells) == size] or matched
    if not classes.are_named:
        matched = [each for each in matched if _has_one_sorted_order(each, size, text)]
        matched = [
            each for each in matched if is_numbering(sorted(each.labels, key=sort_key))
        ] or matched
    possible = [*(matched or _unmatched(labelled, classes)), *bare]
    if not possible:
        raise Unreadable(why_no_list(cut, size))
    chosen = _chosen(possible, classes, questions)
    if chosen.labels and not chosen.order:
        return replace(chosen, order=_ask_order(chosen, classes, questions))
    return chosen


def _chosen(possible: Sequence[CountList], classes: Classes, questions: Questions) -> CountList:
    distinct: dict[str, CountList] = {}
    for each in possible:
        distinct.setdefault(_described(each, classes), each)
    if len(distinct) == 1:
        return possible[0]
    return questions.ask(
        N_(
            "The counts of the new predictions can be read in more than one way. Which do you mean?"
        ),
        dict(list(distinct.items())[:MOST_BUTTONS]),
        N_("Give the counts alone, on one line, with no mark for thousands."),
    )


def _described(found: CountList, classes: Classes) -> str:
    if found.labels and not found.order:
        pairs = zip(found.labels, found.cells, strict=True)
    else:
        pairs = zip(classes.names, found.by_class(len(classes.names)), strict=True)
    # Translators: a class, and how many new cases were predicted to be of it.
    counts = [N_("“%(name)s” has %(count)s", name=name, count=count_in(it)) for name, it in pairs]
    return lazy(with_commas, counts)


def _ask_order(found: CountList, classes: Classes, questions: Questions) -> Sequence[int]:
    labels = found.labels
    if classes.are_named:
        return ask_places(
            labels,
            classes.names,
            questions,
            N_(
                "The new predictions call the classes %(labels)s, but the matrix calls them "
                "%(names)s. Which is which?",
                labels=listed(labels),
                names=listed(classes.names),
            ),
            N_("Use the same names in both, or give the counts alone, in the order of the matrix."),
        )
    reasons = sorted_orders(labels)
    orders = [*reasons, labels, *(permutations(labels) if len(labels) <= MOST_PERMUTED else ())]
    return ask_any_places(
        which_is_each(labels),
        [N_("Row %(number)s of the matrix", number=n + 1) for n in range(len(labels))],
        {reasons.get(it) or lazy(with_commas, it): list(map(it.index, labels)) for it in orders},
        questions,
        N_(
            "The new predictions call the classes %(labels)s, but the matrix does not name them. "
            "In which order are its rows?",
            labels=listed(labels),
        ),
        N_("Name the rows of the matrix, or give the counts alone, in the order of the matrix."),
    )


def _matched(found: CountList, classes: Classes) -> list[CountList]:
    size = len(classes.names)
    by_name = places(found.labels, classes.predictions) or places(found.labels, classes.names)
    orders = [by_name] if classes.are_named else _sorted(found, size)
    placed = [replace(found, order=order) for order in orders if order]
    return [each for each in placed if len(each.cells) == size or _is_whole(each, classes)]


def _is_whole(found: CountList, classes: Classes) -> bool:
    """Whether a list that leaves a class out has no more counts around it, nor that class."""
    block = found.block
    unread = block.lines[block.span.stop + bool(block.totals) :]
    missing = [name for n, name in enumerate(classes.names) if n not in (found.order or ())]
    return not (
        block.counts_beside
        or any(line.counts for line in unread)
        or any(headings.mentions(line.text, missing) for line in (*unread, *block.above))
    )


def _sorted(found: CountList, size: int) -> list[list[int] | None]:
    """A matrix with no names comes from a program, which sorts its classes.

    A person may have put words in any order, so those are taken only if they come sorted.
    """
    labels = list(found.labels)
    in_order = sorted(labels, key=sort_key)
    if not _has_evident_labels(found) or _has_row_numbers(found):
        return []
    numbered = [places(labels, [str(first + n) for n in range(size)]) for first in (0, 1)]
    if any(numbered) or len(labels) != size:
        return numbered
    are_digits = all(re.fullmatch(r"-?\d(\.0?)?", label) for label in labels)
    are_words = not any(
        is_number(label) or (is_summary(label) and len(labels) == 2) for label in labels
    )
    are_words = are_words and not any(found.block.remarks)  # people write “700 ones”
    if are_digits or (are_words and labels == sorted(labels) == in_order):
        return [[in_order.index(label) for label in labels]]
    return []


def _has_one_sorted_order(found: CountList, size: int, text: str) -> bool:
    """As texts, 10 comes before 2, and c10 before c2. Quotation marks suggest texts."""
    labels = list(found.labels)
    placed = [label for _, label in sorted(zip(found.order or (), labels, strict=True))]
    if placed == sorted(labels) and (len(labels) == size or size < 10):
        return True
    may_be_texts = labels == sorted(labels) != placed or re.search(r"\d['\"]", text)
    return all(map(is_numeral, labels)) and not (may_be_texts and size > 9)


def _unmatched(found: Sequence[CountList], classes: Classes) -> list[CountList]:
    """The likeliest reading whose labels are not the matrix's, if there is one to ask about."""
    size = len(classes.names)
    evident = [each for each in found if len(each.labels) > 1 and _has_evident_labels(each)]
    for each in evident:
        if len(each.labels) > size and (known := places(classes.predictions, each.labels)):
            others = [label for n, label in enumerate(each.labels) if n not in known]
            raise Unreadable(
                _(
                    "The new predictions have %(names)s, which the matrix does not have. Add "
                    "labelled cases for it, or take it out of this list.",
                    names=listed(others),
                )
            )
    fitting = [each for each in evident if len(each.labels) == size]
    return sorted(fitting, key=_unlikeliness)[:1]


def _has_evident_labels(found: CountList) -> bool:
    is_one_word = not any(" " in label for label in found.labels)
    is_distinct = len(set(found.labels)) == len(found.labels)
    return is_distinct and (
        is_one_word or len(found.block.rows) == 1 or headings.has_evident_labels(found.block)
    )


def _has_row_numbers(found: CountList) -> bool:
    starts = [label.partition(" ") for label in found.labels]
    return all(rest for _, _, rest in starts) and is_numbering([first for first, _, _ in starts])


def _unlikeliness(found: CountList) -> tuple[int, int]:
    """Words are likelier labels than numbers are, and small numbers than large ones."""
    return max(count_in(label) or 0 for label in found.labels), _has_row_numbers(found)

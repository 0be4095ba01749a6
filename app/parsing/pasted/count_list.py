"""Find the count of each prediction in a paste, and match the counts to a matrix's classes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.parsing.class_names import ask_places, is_statistic, listed, places, sort_key
from app.parsing.numerals import Unreadable
from app.parsing.pasted import headings
from app.parsing.pasted.blocks import Block, Cells, blocks
from app.parsing.pasted.cells import count_in, is_count, is_number, is_numbering, is_rate, is_sum
from app.parsing.pasted.lines import Line, cuttings
from app.parsing.pasted.refusals import why_no_list
from app.parsing.questions import Questions


class Classes(NamedTuple):
    """The matrix's classes. If it did not name them, `names` stand in."""

    names: Sequence[str]
    are_named: bool


@dataclass(frozen=True)
class CountList:
    """One reading of a block. `order` says which class each count is for, once that is known."""

    block: Block
    cells: Cells
    labels: Cells = ()
    order: Sequence[int] | None = None

    def by_class(self, size: int) -> list[str]:
        """A class that was never predicted is left out of a list, and has 0."""
        placed = dict(zip(self.order or range(size), self.cells, strict=True))
        return [placed.get(n, "0") for n in range(size)]


def read_list(text: str, classes: Classes, questions: Questions) -> CountList:
    if not text.strip():
        raise Unreadable("Give the count of each prediction on the new cases.")
    cut, size = cuttings(text, reads_pairs=True), len(classes.names)
    found = [
        each
        for lines in (*cut, _unwrapped(cut[-1]))
        for block in blocks(lines)
        for each in (*_along_a_line(block, classes), *_down_a_column(block))
    ]
    bare = [each for each in found if not each.labels and len(each.cells) == size]
    labelled = [each for each in found if each.labels]
    matched = [placed for each in labelled if (placed := _matched(each, classes))]
    possible = [*(matched or _unmatched(labelled, classes, has_rival=bool(bare))), *bare]
    if not possible:
        raise Unreadable(why_no_list(cut, size))
    chosen = _chosen(possible, size, questions)
    if chosen.labels and not chosen.order:
        return CountList(
            chosen.block, chosen.cells, chosen.labels, _ask(chosen, classes, questions)
        )
    return chosen


def _chosen(possible: Sequence[CountList], size: int, questions: Questions) -> CountList:
    distinct: dict[object, CountList] = {}
    for each in possible:
        cells = each.cells if each.labels and not each.order else each.by_class(size)
        distinct.setdefault(tuple(map(count_in, cells)), each)
    if len(distinct) == 1:
        return possible[0]
    return questions.ask(
        "The counts of the new predictions can be read in more than one way. Which do you mean?",
        {_described(each): each for each in list(distinct.values())[:6]},
        "Give the counts alone, on one line, with no mark for thousands.",
    )


def _described(found: CountList) -> str:
    counts = [str(count_in(cell)) for cell in found.cells]
    if not found.labels:
        return f"The counts are {', '.join(counts)}"
    return ", ".join(f"“{it}” has {n}" for it, n in zip(found.labels, counts, strict=True))


def _ask(found: CountList, classes: Classes, questions: Questions) -> Sequence[int]:
    of_matrix = (
        f"the matrix calls them {listed(classes.names)}"
        if classes.are_named
        else "the matrix does not name them"
    )
    return ask_places(
        found.labels,
        classes.names,
        questions,
        f"The new predictions call the classes {listed(found.labels)}, but {of_matrix}. "
        "Which is which?",
        "Use the same names in both, or give the counts alone, in the order of the matrix.",
    )


def _unwrapped(lines: Sequence[Line]) -> list[Line]:
    """A console prints a long list as names, counts, more names, more counts."""
    pairs = []
    while len(lines) >= 2 and lines[-1].cells and all(map(is_count, lines[-1].cells)):
        pairs.append(lines[-2:])
        lines = lines[:-2]
    if len(pairs) < 2 or any(line.counts for line in lines):
        return []
    return [
        Line(" ".join(line.text for line in part), sum((line.cells for line in part), ()))
        for part in zip(*reversed(pairs), strict=True)
    ]


def _along_a_line(block: Block, classes: Classes) -> Iterator[CountList]:
    cells = block.rows[0]
    if len(block.rows) > 1 or len(cells) <= block.counts_beside or not all(map(is_count, cells)):
        return
    has_number_as_label = any(map(is_number, block.labels[0]))
    if has_number_as_label and (len(cells) == 1 or not is_numbering(block.labels[0][-1:])):
        return
    found, known = [], classes.names if classes.are_named else ()
    for size in (len(cells), len(cells) - 1)[: 1 + is_sum(cells[-1], cells[:-1])]:
        for heading in headings.headings(block, size, known) if size else ():
            is_heading = (
                places(heading.names, known)
                or headings.is_evident(heading, block)
                or (block.needs_heading and not heading.corner)
            )
            if is_heading and (heading.after or size == len(cells)):
                found.append(CountList(block, cells[:size], heading.names))
    yield from found
    if not (found or block.needs_heading or has_number_as_label or _may_be_headed(block, known)):
        yield CountList(block, cells)


def _may_be_headed(block: Block, names: Sequence[str]) -> bool:
    """Whether a line above may give the counts an order, though it could not be read."""
    if any(line.is_delimited and all(line.cells[-2:]) for line in block.above[:1]):
        return True
    mentioned = (headings.mentions(line, names) for line in block.above)
    return any(order != sorted(order) for order in mentioned)


def _count_columns(block: Block) -> list[Cells]:
    """Percentages beside the counts are told by their decimals, or by their headings."""
    columns = block.columns
    titles = [cell for line in block.above[:1] for cell in line.cells if cell]
    while len(columns) > 1 and titles and is_statistic(titles.pop()):
        columns = columns[:-1]
    while len(columns) > 1 and any(is_rate(cell) or "." in cell for cell in columns[-1]):
        columns = columns[:-1]
    return columns if all(is_count(cell) for column in columns for cell in column) else []


def _down_a_column(block: Block) -> Iterator[CountList]:
    above = block.above[0] if block.needs_heading else None
    has_other_counts = any(is_count(word) for remark in block.remarks for word in remark.split())
    if (above and not _is_heading(above)) or block.counts_beside > 1 or has_other_counts:
        return
    columns, ways = _count_columns(block), headings.row_names(block)
    if block.totals and not any(is_sum(total, each) for total in block.totals for each in columns):
        return
    if len(columns) == 1 and ways:
        yield from (CountList(block, columns[0], names) for names in ways)
    elif len(block.columns) == len(columns) == 1 and headings.has_no_labels(block):
        yield from [CountList(block, columns[0])] if not above and not block.counts_beside else []
    elif len(columns) == 2 and headings.has_no_labels(block) and len(block.rows) > 1:
        yield CountList(block, columns[0], columns[1])  # as `uniq -c` prints them


def _is_heading(line: Line) -> bool:
    """pandas heads a column that has no name with 0. Any other count is part of the list."""
    return [cell for cell in line.cells if cell] in (["0"], ["0", "count"])


def _matched(found: CountList, classes: Classes) -> CountList | None:
    size = len(classes.names)
    order = (
        places(found.labels, classes.names) if classes.are_named else _sorted_places(found, size)
    )
    if order is None:
        return None
    block = found.block
    if len(order) < size:
        is_lone_line = sum(bool(line.cells) for line in block.lines) == 1
        if is_lone_line and is_number(found.labels[0]):  # two counts, such as 0 300
            return None
        unread = [*block.lines[block.span.stop + bool(block.totals) :]]
        missing = [name for n, name in enumerate(classes.names) if n not in order]
        if (
            block.counts_beside
            or any(line.counts for line in unread)
            or any(headings.mentions(line, missing) for line in (*unread, *block.above))
        ):
            return None
    return CountList(block, found.cells, found.labels, order)


def _sorted_places(found: CountList, size: int) -> list[int] | None:
    """A matrix with no names comes from a program, which sorts its classes.

    A person may have put words in any order, so those are taken only if they come sorted.
    """
    labels = list(found.labels)
    in_order = sorted(labels, key=sort_key)
    if not _has_evident_labels(found) or _has_row_numbers(found):
        return None
    if size > 9 and labels == sorted(labels) != in_order:  # 10 comes before 2 if they are texts
        return None
    numberings = ([str(first + n) for n in range(size)] for first in (0, 1))
    if orders := [order for names in numberings if (order := places(labels, names))]:
        return orders[0] if len(orders) == 1 else None
    are_digits = all(re.fullmatch(r"-?\d(\.0?)?", label) for label in labels)
    are_sorted_words = not any(map(is_number, labels)) and labels == sorted(labels) == in_order
    if len(labels) == size and (are_digits or are_sorted_words):
        return [in_order.index(label) for label in labels]
    return None


def _unmatched(found: Sequence[CountList], classes: Classes, has_rival: bool) -> list[CountList]:
    """The likeliest reading whose labels are not the matrix's, if there is one to ask about."""
    size = len(classes.names)
    evident = [each for each in found if len(each.labels) > 1 and _has_evident_labels(each)]
    for each in evident:
        if len(each.labels) > size and (known := places(classes.names, each.labels)):
            others = [label for n, label in enumerate(each.labels) if n not in known]
            raise Unreadable(
                f"The new predictions have {listed(others)}, which the matrix does not have. "
                "Add labelled cases for it, or take it out of this list."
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

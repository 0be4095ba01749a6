"""Find the names of a block's rows, and the heading that names its columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.estimate.reading.class_names import (
    axes_named,
    is_summary,
    key,
    places,
    without_axis,
    words_of,
)
from app.estimate.reading.pasted.blocks import Block, Cells
from app.estimate.reading.pasted.cells import is_count, is_number, is_numbering
from app.estimate.reading.pasted.lines import Line, words

LONGEST_CORNER = 4  # words, in a title such as “True label \\ Predicted label”
_TITLE_WORDS = re.compile(
    r"confusion|matrix|table|results?|model|labels?|class|predict(ed|ions?)|actual|reference|sep"
)


class Heading(NamedTuple):
    line: Line
    corner: Cells  # the cells on the left of the names
    names: Cells
    after: Cells


def row_names(block: Block) -> list[Cells]:
    """Rows may be named by their labels, with or without the first cells, or by their remarks."""
    labels = block.labels
    ways = [[" ".join(filter(None, label)) for label in labels]]
    for _ in range(max(map(len, labels))):
        firsts = [label[0] for label in labels if label and label[0]]
        # A title spans the rows. A frame that has been sorted keeps its row numbers, in any order.
        if len(set(firsts)) > 1 and not all(first.strip(":").isdecimal() for first in firsts):
            break
        labels = tuple(label[1:] for label in labels)
        ways.append([" ".join(filter(None, label)) for label in labels])
        if len(firsts) > 1:
            break
    if len(set(ways[0])) == 1:
        ways.append([re.sub(r"^\w\s+(= )?", "", remark) for remark in block.remarks])
    return [tuple(names) for names in ways if all(names) and len(set(names)) == len(names)]


def has_no_labels(block: Block) -> bool:
    """A label that every row has, such as a log's prefix, names nothing."""
    return len(set(block.labels)) == 1 and not any(map(is_number, block.labels[0]))


def has_evident_labels(block: Block) -> bool:
    """Whether the labels hold no count of the table, even if no heading confirms them."""
    numbered = [label for label in block.labels if label and is_number(label[-1])]
    starts = {"".join(label[:-1]) for label in numbered}
    if len(starts) != 1:
        return not numbered
    if any(map(str.isalpha, starts.pop())):  # as in “Type 1” and “Type 2”
        return len(numbered) > 1
    ends = [label[-1] for label in numbered]
    are_usual = is_numbering(ends) or ends in (["-1", "1"], ["-1", "0", "1"])
    return are_usual and len(numbered) == len(block.labels)


def cells_of(line: Line) -> Cells:
    """Without a separator, two spaces or more end a cell."""
    if line.is_delimited:
        return tuple(filter(None, line.cells))
    parts = (" ".join(words(part)) for part in re.split(r"\s{2,}|\t|\|", line.text))
    return tuple(filter(None, parts))


def _column_ends(block: Block) -> list[int]:
    """Where the labels end, and then each column, if the rows are lined up on the right."""
    width = len(block.rows[0])
    rows = [[it.end() for it in re.finditer(r"\S+", block.lines[n].text)] for n in block.span]
    if any(block.remarks) or any(
        len(row) <= width or row[-width:] != rows[0][-width:] for row in rows
    ):
        return []
    return [max(row[-width - 1] for row in rows), *rows[0][-width:]]


def _above_columns(line: Line, ends: Sequence[int]) -> Cells:
    """The line cut at those places, if each is the end of a word."""
    text = line.text.rstrip()
    word_ends = {it.end() for it in re.finditer(r"\S+", text)}
    if not ends or ends[-1] != len(text) or not word_ends.issuperset(ends[1:]):
        return ()
    first = max((end for end in word_ends if end <= ends[0]), default=0)
    parts = (" ".join(words(text[a:b])) for a, b in pairwise([0, first, *ends[1:]]))
    return tuple(filter(None, parts))


def _cuts(line: Line, names: Sequence[str], column_ends: Sequence[int]) -> Iterator[Cells]:
    """Spaces may stand within a name as well as between two, so such a line has several cuts."""
    wide = cells_of(line)
    if line.is_delimited:
        yield wide
        return
    each, summaries = _split_summaries(words(line.text), names)
    if not summaries or wide[-len(summaries) :] == summaries:
        yield wide
    # The word that comes most often may begin each name, as in “Class 0 Class 1”.
    start = max(each, key=each.count, default="")
    if each.count(start) > 1:
        cuts = sorted({0, len(each), *(n for n, word in enumerate(each) if word == start)})
        yield tuple(" ".join(each[a:b]) for a, b in pairwise(cuts)) + summaries
    yield _above_columns(line, column_ends)
    yield _with_names_joined(each, names) + summaries


def _split_summaries(cells: Cells, names: Sequence[str]) -> tuple[Cells, Cells]:
    """Apart from the rest, the headings at the end that are totals or statistics."""
    for size in (2, 1):
        last = " ".join(cells[-size:])
        if len(cells) > size and is_summary(last) and cells[-1] not in map(without_axis, names):
            rest, summaries = _split_summaries(cells[:-size], names)
            return rest, (*summaries, last)
    return cells, ()


def _with_names_joined(cells: Cells, names: Sequence[str]) -> Cells:
    spellings = {words(each.casefold()) for name in names for each in (name, without_axis(name))}
    wanted = sorted(spellings, key=len, reverse=True)
    folded, joined, end = tuple(cell.casefold() for cell in cells), [], len(cells)
    while end:
        fits = (name for name in wanted if name and folded[max(end - len(name), 0) : end] == name)
        size = len(next(fits, "x"))
        joined.append(" ".join(cells[end - size : end]))
        end -= size
    return tuple(reversed(joined))


def headings(block: Block, size: int, names: Sequence[str]) -> Iterator[Heading]:
    """Every way to take so many names from a line above the block, the most likely first."""
    spare = len(block.rows[0]) - size + len(words(block.remarks[0]))
    column_ends = _column_ends(block)
    for line in block.above[: 1 if block.needs_heading else None]:
        if (block.lines[block.span.start].is_list and not line.is_list) or line.holds_rates:
            continue
        if line.counts > size + 1:  # one more may stand in the corner, as in “Fold 1”
            continue
        for cells in dict.fromkeys(_cuts(line, names, column_ends)):
            for end in range(min(len(cells), size + LONGEST_CORNER), size - 1, -1):
                found = Heading(line, cells[: end - size], cells[end - size : end], cells[end:])
                if _could_head(found, names, spare):
                    yield found


def _could_head(heading: Heading, names: Sequence[str], spare: int) -> bool:
    """No class may be left outside the names, and no count. No total or title may be among them."""
    known = {key(without_axis(name)) for name in names}
    outside = (*heading.corner, *heading.after)
    inside = {key(without_axis(name)) for name in heading.names}
    new = [name for name in heading.names if key(without_axis(name)) not in known]
    are_numbers = all(map(is_number, heading.names))
    return (
        len(set(heading.names)) == len(heading.names)
        and len(heading.after) <= spare
        and not any(map(is_number, " ".join(outside).split() if are_numbers else ()))
        and not any(map(is_count, outside))
        and not (are_numbers and new and heading.after and not is_summary(heading.after[0]))
        and not set(outside) & set(names) - set(heading.names)
        and not {key(without_axis(cell)) for cell in outside} & known - inside
        and not any(name in outside or _TITLE_WORDS.fullmatch(" ".join(key(name))) for name in new)
        and not any(" " in name and all(map(is_count, name.split())) for name in new)
        and not (known and any(map(is_summary, new)))
    )


def is_evident(heading: Heading, block: Block) -> bool:
    """Whether this is a heading, and not a title or counts, though its names confirm nothing."""
    line = heading.line
    if line.is_list and re.search(r"label|class", "".join(heading.corner), re.IGNORECASE):
        return True
    if all(map(is_number, heading.names)):
        lacks_label = not heading.corner and not has_no_labels(block)
        numbered = sorted(heading.names, key=lambda name: (len(name), name))
        return is_numbering(numbered) or lacks_label or (line.is_list and not block.needs_heading)
    if block.needs_heading and any(map(is_count, heading.names)):
        return False
    if line.text.rstrip().endswith(":") or re.search(r"\w\(|<-", line.text):
        return False
    corner = " ".join(heading.corner) if len(heading.corner) <= 2 else ""
    is_laid_out = line.is_delimited or bool(re.search(r"^\s|\s\s|\|", line.text.rstrip()))
    return (
        is_laid_out
        or (line is block.above[0] and len(heading.corner) <= 1)
        or bool(axes_named(corner))
    )


def mentions(text: str, names: Sequence[str]) -> list[int]:
    """Which of the names the text holds, in the order in which it holds them."""
    text, found = f" {' '.join(words_of(text))} ", []
    for n in sorted(range(len(names)), key=lambda n: -len(names[n])):
        name = " ".join(key(without_axis(names[n])))
        if (start := text.find(f" {name} ")) >= 0:
            found.append((start, n))
            text = text.replace(f" {name} ", " " * (len(name) + 2), 1)
    return [n for _, n in sorted(found)]


def agree(rows: Sequence[str], columns: Sequence[str]) -> bool:
    """Whether the shorter list of names is among the longer."""
    fewer, more = sorted((rows, columns), key=len)
    return places(fewer, more) is not None

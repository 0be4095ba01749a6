"""Read counts that are named TP, FP, FN and TN. The names decide, wherever the counts stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from app.estimate.reading.class_names import Axis
from app.estimate.reading.pasted.cells import count_in, is_count, is_number, is_numbering
from app.estimate.reading.pasted.lines import cuttings
from app.estimate.reading.pasted.matrix import Matrix, matrix_of, read_matrix
from app.estimate.reading.questions import Questions
from app.i18n import N_, Np_, _
from app.parsing.numerals import Unreadable

_SPELLINGS = {  # V is for “true” in French, Spanish, Italian and Portuguese
    "TP": r"[tv]ps?|true[ _.-]?pos(?:itives?)?|hits",
    "FP": r"fps?|false[ _.-]?pos(?:itives?)?|false alarms",
    "FN": r"fns?|false[ _.-]?neg(?:atives?)?|misses",
    "TN": r"[tv]ns?|true[ _.-]?neg(?:atives?)?|correct rejections",
}
_NAME = re.compile(
    rf"(?<![^\W_])(?:{'|'.join(f'(?P<{name}>{it})' for name, it in _SPELLINGS.items())})"
    r"(?![^\W\d_]|[ _-]?(?:rate|fraction))",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    rf"(?P<name>{_NAME.pattern})|[^\W\d_][^\W_]*"
    r"|(?P<number>(?:(?<!\w)[-−])?\.?(?:\d{1,3}(?:[,'’\u202f]\d{3})+(?!\d)|\d+)(?:\.\d+)?"
    r"(?:e[-+]?\d+|[km]\b)? ?%?)",
    re.IGNORECASE,
)
_NOISE = re.compile(
    r"\([\d.,]+ ?%\)|</?\w[^<>]*>|\bnp\.\w+|\b(is|are|was|were|count|cases|n)\b", re.IGNORECASE
)
_CLASSES = (Np_("name of a class", "Positive"), Np_("name of a class", "Negative"))
# Translators: the page reads TP, FP, FN and TN, and also VP and VN, but no other letters.
_NOT_ONE_EACH = N_(
    "This names its counts TP, FP, FN and TN, but does not give one count for each of the four. "
    "Write them as in “TP = 64, FP = 17, FN = 9, TN = 131”."
)

Pairs = list[tuple[str, str]]  # a name such as TP, and its count


class _Token(NamedTuple):
    kind: str | None
    text: str
    gap: str  # what stands between the last token and this one


def read_named_cells(text: str) -> Matrix | None:
    """None if the text is to be read as an ordinary matrix."""
    mentioned = {_short(name) for name in _NAME.finditer(text)}
    if len(mentioned) < 2:
        return None
    pairs = _under_headings(text) or _beside_names(text)
    named = dict(pairs)
    try:
        grid = read_matrix(text, Questions())
    except Unreadable:
        grid = None
    if len(mentioned) == 2 and (not pairs or (grid and _has_own_names(grid, named))):
        return None  # “True positive” and “True negative” may be the names of the true classes
    if grid and not _holds_names(grid) and (not pairs or len(grid.cells) > 2):
        return None  # the names are in a key, in code or among the statistics
    if not len(named) == len(set(pairs)) == 4 or re.search("[kKmM]", "".join(named.values())):
        raise Unreadable(_NOT_ONE_EACH)
    if grid and set(chain(*grid.counts)).isdisjoint(map(count_in, named.values())):
        raise Unreadable(
            _("This holds a matrix, and also other counts for TP and FP. Paste only one.")
        )
    return (grid and _as_laid_out(grid, named)) or _placed(named)


def with_named_cells(grid: Matrix, questions: Questions) -> Matrix:
    """True and False beside Positive and Negative may be classes, or may spell TP, FP, FN, TN."""
    named = {
        _short(name): cell
        for side, row in zip(grid.row_names, grid.cells, strict=False)
        for top, cell in zip(grid.column_names, row, strict=False)
        if (name := _NAME.fullmatch(f"{side} {top}") or _NAME.fullmatch(f"{top} {side}"))
    }
    if len(named) == len(grid.cells) ** 2 == 4 and questions.ask(
        # Translators: “True” and “False” are quoted from the table, so keep them in English.
        N_("What do “True” and “False” mean in this table?"),
        {
            N_("They say whether a prediction was right or wrong"): True,
            N_("They are classes"): False,
        },
        N_("Write the counts as in “TP = 64, FP = 17, FN = 9, TN = 131”."),
    ):
        return _placed(named)
    return grid


def _placed(named: dict[str, str]) -> Matrix:
    cells = ((named["TP"], named["FN"]), (named["FP"], named["TN"]))
    return matrix_of(_CLASSES, _CLASSES, cells)


def _short(name: re.Match[str]) -> str:
    return name.lastgroup or ""


def _has_own_names(grid: Matrix, named: dict[str, str]) -> bool:
    """Whether it names its classes, and has each count that is called an error off its diagonal."""
    off = {it for i, row in enumerate(grid.counts) for j, it in enumerate(row) if i != j}
    errors = {count_in(count) for name, count in named.items() if name in ("FP", "FN")}
    return bool(grid.row_names or grid.column_names) and (len(grid.cells) > 2 or errors <= off)


def _holds_names(grid: Matrix) -> bool:
    lines = [grid.block.lines[n].text for n in grid.block.span]
    return bool(_NAME.search(" ".join([*lines, *grid.column_names])))


def _as_laid_out(grid: Matrix, named: dict[str, str]) -> Matrix | None:
    """A table with each count in a proper place keeps its own order, and its classes' names."""
    tp, fp, fn, tn = (count_in(named[name]) for name in ("TP", "FP", "FN", "TN"))
    heading = grid.heading.line.cells if grid.heading else ()
    if _NAME.search(" ".join((*grid.row_names, *heading))):
        return None
    for starts_with_tn, counts in ((False, ((tp, fn), (fp, tn))), (True, ((tn, fp), (fn, tp)))):
        if grid.counts in (counts, tuple(zip(*counts, strict=True))):
            has_names = grid.row_names or grid.column_names
            if not (has_names or starts_with_tn):
                grid = replace(matrix_of(_CLASSES, _CLASSES, grid.cells), has_own_order=True)
            rows_are: Axis = "states" if grid.counts == counts else "reports"
            return replace(grid, rows_are=rows_are, starts_with_tn=starts_with_tn)
    return None


def _under_headings(text: str) -> Pairs:
    """For a table that has a column for each name, and perhaps other columns."""
    for lines in cuttings(text):
        for n, line in enumerate(lines):
            names = [_NAME.fullmatch(cell) for cell in line.cells]
            if sum(map(bool, names)) != 4 or any(map(is_number, line.cells)):
                continue
            # pandas writes no heading above its row numbers.
            rows = [it.cells for it in lines[n + 1 :] if len(it.cells) - len(names) in (0, 1)]
            return [
                (_short(name), cell)
                for row in rows
                if sum(map(is_number, row)) >= 4
                for name, cell in zip(names, row[-len(names) :], strict=True)
                if name
            ]
    return []


def _tokens(text: str) -> Iterator[_Token]:
    text, end, last = _NOISE.sub(" ", text), 0, ""
    for found in _TOKEN.finditer(text):
        name = _NAME.fullmatch(found[0])
        word = _short(name) if name else found[0].strip()
        if not (name and word == last):  # as in “True positives (TP)”
            yield _Token(found.lastgroup, word, text[end : found.start()])
        end, last = found.start() + len(found[0].rstrip()), word


def _beside_names(text: str) -> Pairs:
    """The counts may all follow their names, or all come before them."""
    tokens = list(_tokens(text))
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.kind)]
    after: list[tuple[int, str, str]] = []
    before: list[tuple[int, str, str]] = []
    for first, second in pairwise(runs):
        gap, kinds = second[0].gap, (first[0].kind, second[0].kind)
        if kinds == ("name", "number"):
            is_tied = bool(re.search("[:=]", gap))
            after += _paired(first, second, [it.gap for it in second[1:]], gap, is_tied)
        elif kinds == ("number", "name"):
            gaps = [it.gap for it in first[:0:-1]]
            before += _paired(second[::-1], first[::-1], gaps, gap, "(" in gap)
    if is_numbering([count for _, _, count in before]) and len(after) == len(before):
        before = []  # they number the lines
    worse, better = sorted((after, before), key=_merit)
    if worse and _merit(worse) == _merit(better) and len(better) > 2:
        raise Unreadable(_NOT_ONE_EACH)
    return [(name, count) for _, name, count in better]


def _merit(found: Sequence[tuple[int, str, str]]) -> tuple[int, int]:
    return len({name for _, name, _ in found}), sum(closeness for closeness, _, _ in found)


def _paired(
    names: Sequence[_Token], numbers: Sequence[_Token], gaps: Sequence[str], gap: str, is_tied: bool
) -> list[tuple[int, str, str]]:
    """Both lists run away from the gap between them, or both run towards it."""
    if len(numbers) < len(names):
        return []
    if len(numbers) > len(names):  # the next number must be in another line or column
        apart = r"\n|\t|\||  " if is_tied else r"\n"
        if len(names) > 1 or not re.search(apart, gaps[0]) or "[" in gap:
            return []
    closeness = 2 * is_tied + ("\n" not in gap and "," not in gap)
    pairs = zip(names, numbers, strict=False)
    return [(closeness, name.text, _plain(number.text)) for name, number in pairs]


def _plain(number: str) -> str:
    return str(count_in(number)) if is_count(number) and "." not in number else number

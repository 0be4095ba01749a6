"""Say why a paste in which no table was found is not one."""

import re
from collections import Counter
from collections.abc import Sequence

from app.estimate.reading.class_names import FEWEST_CLASSES, MOST_CLASSES, is_total, names_a_score
from app.estimate.reading.pasted.blocks import MOST_ROWS, runs
from app.estimate.reading.pasted.cells import is_count, is_number, is_rate
from app.estimate.reading.pasted.lines import Line
from app.i18n import N_, _, ngettext, sentences

_SHORTENED = N_(
    "The program left out part of this table, and printed “...” in its place. Print all of it. In "
    "pandas, use print(table.to_string())."
)
IN_PARTS = N_("If the table was printed in parts, make the console wider and print it again.")
# Translators: keep the heading “score” in English, as the page reads it.
_RATES = N_(
    "These are rates or percentages. Paste the counts of cases, which are whole numbers. If they "
    "are the scores of single cases, put the heading “score” above them."
)
_STATISTICS = N_(
    "This is a table of each class's precision and recall, such as scikit-learn's "
    "classification_report. It does not say which class was mistaken for which, so the confusion "
    "matrix is needed. In scikit-learn, paste the output of confusion_matrix(y_true, y_pred)."
)
_NO_COUNTS = N_("No counts were found. Put a space, a tab or a comma between them.")


def is_of_statistics(text: str) -> bool:
    words = set(re.findall(r"[a-z]+", text.lower()))
    return {"precision", "recall"} <= words


def may_be_cases(text: str) -> bool:
    """Whether it could list single cases: it is too long for a table, or its heading says so."""
    lines = [line for line in text.splitlines() if line.strip()] or [""]
    sizes = Counter(len(re.findall(r"[,;\t|]", it)) or len(it.split()) for it in lines)
    decimals = len(re.findall(r"\d\.\d" if "," in lines[0] else r"\d\.\d|\b0,\d", text))
    return (
        max(sizes.values()) > MOST_ROWS
        or (decimals > MOST_ROWS and lines[0].lstrip().startswith("["))
        or (decimals > len(lines) / 2 and any(map(names_a_score, lines[0].split())))
    ) and not (any("..." in line.split() for line in lines) or is_of_statistics(lines[0]))


def _likeliest(cuttings: Sequence[Sequence[Line]]) -> Sequence[Line]:
    """Commas come last, because they also cut decimals in two."""

    def numbers(lines: Sequence[Line]) -> int:
        return sum(
            sum(map(is_number, line.cells))
            for line in lines
            if all(cell.count(";") + cell.count("\t") == 0 for cell in line.cells)
        )

    return max(cuttings, key=numbers)


def _common_cause(lines: Sequence[Line]) -> str:
    cells = [cell for line in lines for cell in line.cells]
    if is_of_statistics(" ".join(line.text for line in lines)):
        return _STATISTICS
    if any(line.counts and {"...", "…"} & set(line.cells) for line in lines):
        return _SHORTENED
    if sum(map(is_rate, cells)) >= max(sum(map(is_count, cells)) / 2, 2):
        return _RATES
    return "" if any(map(is_number, cells)) else _NO_COUNTS


def mistyped(rows: Sequence[Line]) -> str:
    for row in rows:
        for cell in row.cells:
            if (cell[:1].isdigit() or is_number(cell)) and not is_count(cell):
                return _(
                    "“%(cell)s” is not a count. A count is a whole number, such as 120.",
                    cell=cell[:20],
                )
    return ""


def _start(line: Line) -> str:
    text = " ".join(filter(None, line.cells))
    return f"{text[:30]}…" if len(text) > 30 else text


def why_no_matrix(cuttings: Sequence[Sequence[Line]]) -> str:
    lines = _likeliest(cuttings)
    if cause := _common_cause(lines):
        return cause
    span = max(runs(lines), key=lambda run: sum(lines[n].counts for n in run), default=range(0))
    rows = [lines[n] for n in span]
    if (cause := mistyped(rows or lines)) or not rows:
        return cause or _NO_COUNTS
    if any(is_total(cell) for line in lines[: span.stop] for cell in line.cells):
        return _(
            "The totals are not the sums of the counts. Check the counts, or leave the totals out."
        )
    if len(rows) > MOST_CLASSES + 1 or rows[-1].counts > MOST_CLASSES + 1:
        return sentences(
            ngettext(
                "This has %(num)s line of counts, and a matrix can have %(limit)s classes at most. "
                "If you have a line for each case, upload it as a file.",
                "This has %(num)s lines of counts, and a matrix can have %(limit)s classes at "
                "most. If you have a line for each case, upload it as a file.",
                len(rows),
                limit=MOST_CLASSES,
            ),
            IN_PARTS,
        )
    widest = max(rows, key=lambda row: row.counts)
    if short := next((row for row in reversed(rows) if row.counts < widest.counts), None):
        return _(
            "The line “%(shorter)s” has fewer numbers than the line “%(longer)s”. Each row needs a "
            "count for every class. Type 0 where there were none.",
            shorter=_start(short),
            longer=_start(widest),
        )
    return _(
        "This is a table of %(rows)s by %(columns)s numbers. A confusion matrix has as many rows "
        "as columns, for %(fewest)s to %(most)s classes.",
        rows=len(rows),
        columns=widest.counts,
        fewest=FEWEST_CLASSES,
        most=MOST_CLASSES,
    )


def why_no_list(cuttings: Sequence[Sequence[Line]], size: int) -> str:
    lines = _likeliest(cuttings)
    found = sum(line.counts for line in lines)
    return (
        _common_cause(lines)
        or mistyped(lines)
        or _(
            "The matrix has %(classes)s classes, and this does not give one count for each of them "
            "(whole numbers found: %(found)s). Give the counts along one line, or put each class's "
            "name and count on a line of their own.",
            classes=size,
            found=found,
        )
    )

"""Print tables as programs and people do. Each printer takes rows of cells, headings first."""

import csv
import io
import json

import numpy as np


def aligned(rows, gap):
    widths = [max(len(row[n]) for row in rows) for n in range(len(rows[0]))]
    return "\n".join(
        gap.join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )


def delimited(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def markdown(rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def latex(rows):
    body = "".join(f"{' & '.join(row)} \\\\\n\\hline\n" for row in rows)
    return f"\\begin{{tabular}}{{l{'r' * len(rows)}}}\n{body}\\end{{tabular}}"


def html(rows):
    cells = ("".join(f"<td>{it.replace('<', '&lt;')}</td>" for it in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>\n" for row in cells) + "</table>"


TABLES = {
    "R": lambda rows: aligned(rows, " "),
    "pandas": lambda rows: aligned(rows, "  "),
    "knitr": lambda rows: "\n".join(f"## {line}" for line in aligned(rows, " ").split("\n")),
    "tabs": lambda rows: delimited(rows, "\t"),
    "commas": lambda rows: delimited(rows, ","),
    "semicolons": lambda rows: delimited(rows, ";"),
    "Markdown": markdown,
    "LaTeX": latex,
    "HTML": html,
}
ARRAYS = {
    "print": lambda counts: str(np.array(counts)),
    "repr": lambda counts: repr(np.array(counts, dtype="int32")),
    "floats": lambda counts: repr(np.array(counts, dtype=float)),
    "JSON": lambda counts: json.dumps(counts, indent=1 if len(counts) < 6 else None),
}
LISTS = {
    "value_counts": lambda pairs: (
        aligned([["pred", ""], *pairs], "    ") + "\nName: count, dtype: int64"
    ),
    "R's table": lambda pairs: (
        "pred\n" + aligned([["", *it] for it in zip(*pairs, strict=True)], " ")
    ),
    "data frame": lambda pairs: aligned(
        [["", "pred", "Freq"], *([str(n), *pair] for n, pair in enumerate(pairs, 1))], " "
    ),
    "CSV": lambda pairs: delimited([["pred", "count"], *pairs], ","),
    "tabs": lambda pairs: delimited(pairs, "\t"),
    "Markdown": lambda pairs: markdown([["pred", "n"], *pairs]),
    "Counter": lambda pairs: f"Counter({ {name: int(count) for name, count in pairs} })",
    "unique": lambda pairs: repr(
        (np.array([name for name, _ in pairs]), np.array([int(count) for _, count in pairs]))
    ),
}

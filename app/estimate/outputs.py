"""A classifier's result for a program, a terminal or a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from textwrap import fill

import orjson

from app.display.spreadsheet import as_name, to_csv
from app.estimate.classifier_report import ClassifierReport
from app.estimation.arrays import Array

WIDTH = 100  # of a paragraph in a terminal
PLACES, CHUNK = 8, 50_000


def _texts(values: Iterable[object] | None) -> list[str] | None:
    return None if values is None else list(map(str, values))


def as_json(report: ClassifierReport, notes: Sequence[str]) -> dict[str, object]:
    """See docs/interface.md."""
    found = report.estimate
    return {
        "states": found.names,
        "shares": report.mix.shares,
        "share_intervals": report.mix.intervals,
        "share_weights": report.weights,
        "fit_p": report.mix.misfit.p,
        "uses_scores": report.uses_scores,
        "hard_label_shares": found.mix.shares,
        "counts": found.counts.by_state,
        "deployment": found.counts.reports,
        "class": report.kind,
        "t": _texts(found.mixture),
        "residual": _texts(found.residual),
        "intervals": found.intervals,
        "ranges": list(map(_texts, found.box.ranges)) if report.has_ranges else None,
        "confounded": found.confounded,
        "weights": _texts(found.weights),
        "shift_p": found.shift.p,
        "notes": notes,
        "warnings": report.warnings,
        "methods": report.methods,
    }


def _table(report: ClassifierReport) -> list[list[str]]:
    other = "from hard labels" if report.uses_scores else "exact solution"
    return [
        ["class", "corrected share", f"{report.level} interval", "weight", "raw share", other],
        *(
            [
                row.name,
                row.corrected.text or "unknown",
                row.corrected.ends_text,
                row.weight_text,
                row.raw.text,
                it.text or it.ends_text or "none",
            ]
            for row in report.rows
            for it in [row.from_labels if report.uses_scores else row.exact]
        ),
    ]


def as_text(report: ClassifierReport) -> str:
    table = _table(report)
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    lines = (
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table
    )
    paragraphs = (fill(text, WIDTH) for text in (report.fit_finding, *report.cautions))
    return "\n\n".join(["\n".join(lines), *paragraphs])


def as_html(report: ClassifierReport) -> str:
    headings, *rows = ([escape(cell) for cell in row] for row in _table(report))
    head = "".join(f"<th>{cell}</th>" for cell in headings)
    body = "".join(
        f"<tr><th>{name}</th><td><b>{share}</b></td><td>{'</td><td>'.join(rest)}</td></tr>"
        for name, share, *rest in rows
    )
    notes = "".join(f"<p>{escape(text)}</p>" for text in (report.fit_finding, *report.cautions))
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{notes}"


def probabilities_csv(names: Sequence[str], lines: Array, values: Array) -> Iterator[bytes]:
    """A row for each new case, which begins with its line in the new file."""
    yield to_csv([["line", *(as_name(f"probability of {name}") for name in names)]])
    for start in range(0, len(lines), CHUNK):
        part = values[:, start : start + CHUNK].T.round(PLACES).copy()
        # The csv module takes ten times as long to write numbers.
        rows = orjson.dumps(part, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].split(b"],[")
        pairs = zip(lines[start : start + CHUNK].tolist(), rows, strict=True)
        yield b"".join(map(b"%d,%b\r\n".__mod__, pairs))

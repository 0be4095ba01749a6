"""The grid in which a classifier's counts are checked and corrected, and how it is read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from app.engine.entries import Entries, Invalid, Reader
from app.estimate.classifier_report import ClassifierReport
from app.estimate.reading.class_names import FEWEST_CLASSES, MOST_CLASSES
from app.estimate.reading.count_table import CountTable, default_names, written_left_out
from app.estimate.reading.pasted.cells import count_in
from app.estimate.report import read_level
from app.estimation.bootstrap import DEFAULT_SEED
from app.estimation.classifier import ClassifierEstimate
from app.estimation.many_states import ConfusionCounts
from app.i18n import N_, _
from app.parsing.counts import read_count
from app.parsing.numerals import Unreadable
from app.parsing.words import TYPE_A_NAME, read_words

LONGEST_NAME = 60
# The form repeats these three entries, row by row, which keeps a result's address short.
NAME, COUNT, NEW = "name", "count", "new"
LEFT_OUT = {
    "left_out_labelled": N_("Labelled cases left out"),
    "left_out_new": N_("New cases left out"),
}
EMPTY = CountTable(default_names(2), (("", ""), ("", "")), ("", ""))


def name_id(state: int) -> str:
    return f"name-{state}"


def count_id(state: int, report: int) -> str:
    return f"count-{state}-{report}"


def new_id(report: int) -> str:
    return f"new-{report}"


def table_from(lists: Mapping[str, Sequence[str]]) -> CountTable:
    names, counts, deployment = (tuple(lists.get(each, ())) for each in (NAME, COUNT, NEW))
    size = len(names)
    if not 0 < size <= MOST_CLASSES or (len(counts), len(deployment)) != (size**2, size):
        raise Unreadable(_("This address does not hold a whole table. It may have been cut short."))
    rows = tuple(counts[n : n + size] for n in range(0, size**2, size))
    return CountTable(names, rows, deployment, tuple(lists.get(it, [""])[0] for it in LEFT_OUT))


def lists_of(table: CountTable) -> dict[str, Sequence[str]]:
    counts = [cell for row in table.by_state for cell in row]
    left_out = {name: [text] for name, text in zip(LEFT_OUT, table.left_out, strict=True) if text}
    # These come first, so that an address that was cut short cannot lose them unnoticed.
    return {**left_out, NAME: table.names, COUNT: counts, NEW: table.deployment}


def table_of(
    names: Sequence[str], counts: ConfusionCounts, left_out: Sequence[int] = (0, 0)
) -> CountTable:
    rows = [tuple(map(str, row)) for row in (*counts.by_state, counts.reports)]
    return CountTable(tuple(names), tuple(rows[:-1]), rows[-1], written_left_out(left_out))


def changed(table: CountTable, change: str) -> CountTable:
    """After the button for `swap`, `add`, or `remove-` and a class's number."""
    size = len(table.names)
    if change == "swap":
        return replace(table, by_state=tuple(zip(*table.by_state, strict=True)))
    if change == "add" and size < MOST_CLASSES:
        rows = (*((*row, "") for row in table.by_state), ("",) * (size + 1))
        names = (*table.names, default_names(size + 1)[-1])
        return CountTable(names, rows, (*table.deployment, ""), table.left_out)
    kept = [n for n in range(size) if change != f"remove-{n}" or size <= FEWEST_CLASSES]
    if len(kept) == size:
        return table
    smaller = CountTable(
        tuple(table.names[n] for n in kept),
        tuple(tuple(table.by_state[j][i] for i in kept) for j in kept),
        tuple(table.deployment[n] for n in kept),
    )
    lost = [before - after for before, after in zip(_cases(table), _cases(smaller), strict=True)]
    return replace(smaller, left_out=written_left_out(lost))


def _cases(table: CountTable) -> list[int]:
    """How many labelled cases and new ones there are, with those that were left out."""
    labelled, new = table.left_out
    groups = ([labelled, *chain(*table.by_state)], [new, *table.deployment])
    return [sum(count_in(cell.strip()) or 0 for cell in cells) for cells in groups]


def read_counts(table: CountTable) -> tuple[tuple[str, ...], ConfusionCounts]:
    """Raises Invalid, with a message for each cell that is at fault, by the cell's id."""
    errors: dict[str, str] = {}

    def count(id: str, label: str, text: str) -> int:
        try:
            if not text.strip():
                raise Unreadable(_("This is empty. Type 0 if there were none."))
            return read_count(text)
        except Unreadable as cause:
            errors[id] = _("%(label)s: %(cause)s", label=label, cause=cause)
            return 1  # so that its row is not also called empty

    names = _read_names(table.names, errors)
    by_state = tuple(
        tuple(
            count(count_id(j, i), count_label(state, names[i]), text) for i, text in enumerate(row)
        )
        for j, (state, row) in enumerate(zip(names, table.by_state, strict=True))
    )
    reports = tuple(
        count(new_id(i), new_label(names[i]), it) for i, it in enumerate(table.deployment)
    )
    for j in (j for j, row in enumerate(by_state) if not any(row)):
        errors[count_id(j, j)] = _(
            "No labelled case is truly “%(name)s”, so nothing shows how the classifier treats that "
            "class. Add labelled cases of it, or remove the class.",
            name=names[j],
        )
    if not any(reports):
        errors[new_id(0)] = _("There are no new cases, so there is nothing to estimate.")
    if len(names) < FEWEST_CLASSES:
        errors[name_id(0)] = _(
            "There is only one class, “%(name)s”. At least two are needed.", name=names[0]
        )
    if errors:
        raise Invalid(errors)
    return names, ConfusionCounts(by_state, reports)


def count_label(state: str, report: str) -> str:
    return _(
        "Truly “%(true_class)s”, predicted “%(prediction)s”", true_class=state, prediction=report
    )


def new_label(report: str) -> str:
    return _("New cases predicted “%(prediction)s”", prediction=report)


def _read_names(texts: Sequence[str], errors: dict[str, str]) -> tuple[str, ...]:
    names: list[str] = []
    for n, text in enumerate(texts):
        try:
            name = read_words(str(text), LONGEST_NAME, TYPE_A_NAME)
            if name in names:
                raise Unreadable(_("Another class is also called “%(name)s”.", name=name))
        except Unreadable as cause:
            name, errors[name_id(n)] = (
                _("class %(number)s", number=n + 1),
                _("The name of class %(number)s: %(cause)s", number=n + 1, cause=cause),
            )
        names.append(name)
    return tuple(names)


def read_report(table: CountTable, entries: Entries) -> ClassifierReport:
    """Raises Invalid."""
    reader = Reader({**entries, **dict(zip(LEFT_OUT, table.left_out, strict=True))})
    labelled, new = (reader.value(name, read_count, optional=True) or 0 for name in LEFT_OUT)
    level, seed = read_level(reader), reader.value("seed", read_count, optional=True)
    try:
        names, counts = read_counts(table)
    except Invalid as invalid:
        raise Invalid({**invalid.errors, **reader.errors}) from invalid
    reader.require_no_errors()
    estimate = ClassifierEstimate(names, counts, level, DEFAULT_SEED if seed is None else seed)
    return ClassifierReport(estimate, (labelled, new))

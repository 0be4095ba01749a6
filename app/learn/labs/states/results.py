"""The tables that give a solution in full."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from app.core.mixture import Answer, Keyword
from app.display.numbers import percent
from app.display.table import Row, Table, number_cell, percent_cell
from app.engine.keywords import in_words
from app.estimation.many_states import BlackBox, ConfusionCounts
from app.i18n import _, sentences, thousands


def in_percents(name: str, shares: Iterable[Answer]) -> Row:
    return name, [percent_cell(it) if isinstance(it, Fraction) else in_words(it) for it in shares]


def reported_as(name: str) -> str:
    # Translators: A row's heading: what the camera reports.
    return _("says “%(state)s”", state=name)


def of_counts(counts: ConfusionCounts, names: Sequence[str]) -> Table:
    rows = [
        (reported_as(name), [thousands(it[i]) for it in (*counts.by_state, counts.reports)])
        for i, name in enumerate(names)
    ]
    return Table(_("The reports for each true state"), (*names, _("today")), rows)


def solution(box: BlackBox, counts: ConfusionCounts | None, names: Sequence[str]) -> Table:
    notes = [counts.warning] if counts else []
    if box.kind is Keyword.UNIQUE:
        caption = _("One mix fits")
        rows = [
            in_percents(_("the mix"), box.corners[0]),
            (_("importance weight"), list(map(number_cell, box.weights))),
        ]
    elif box.kind is Keyword.NOT_IDENTIFIED:
        caption, (lows, highs) = _("Many mixes fit"), zip(*box.ranges, strict=True)
        rows = [
            *(in_percents(_("at least"), lows), in_percents(_("at most"), highs)),
            in_percents(_("one mix"), box.corners[0]),
            in_percents(_("another mix"), box.corners[-1]),
        ]
    else:
        caption = _("No mix fits")
        rows = [in_percents(_("solution of the equations"), box.raw)] if box.raw else []
        notes.insert(0, box.obstacle(names))
    if counts and counts.margins and box.sensitivity:
        rows.append((_("± 2 standard errors"), [f"≈{percent(it)}" for it in counts.margins]))
        rows.append(
            (_("errors are multiplied by at most"), list(map(number_cell, box.sensitivity)))
        )
    rows.insert(0, in_percents(_("today's reports"), box.reports))
    return Table(caption, names, rows, sentences(*notes))


def matrices(box: BlackBox, names: Sequence[str]) -> Iterable[Table]:
    def matrix(caption: str, entry: Callable[[int, int], Answer], note: str = "") -> Table:
        rows = [
            in_percents(reported_as(name), (entry(i, j) for j in box.states))
            for i, name in enumerate(names)
        ]
        return Table(caption, names, rows, note)

    if box.kind is Keyword.UNIQUE:
        yield matrix(_("The true state behind each of today's reports"), box.posterior)
    note = _("Lipton, Wang and Smola (2018) call this table C.")
    yield matrix(_("Shares of all that the camera learned from"), box.joint, note)

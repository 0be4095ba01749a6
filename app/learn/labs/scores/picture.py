"""Parts by their scores, the ROC curve, EM's guesses, and images of digits."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, groupby
from math import ceil

from app.core.mixture import nearest_whole
from app.display.chart import Axis, Chart, Point, Real, bare_axis
from app.display.handle import Value
from app.display.numbers import as_percent, percent
from app.i18n import _, pgettext, with_commas
from app.learn.labs.scores import model
from app.learn.labs.scores.model import CHANNELS, CUTOFFS, SCORES, Batch, Image

HALF_BAR = 0.42
INKS = (3, 7, 11, 14)  # a pixel gets one more coat for each of these that its ink reaches
IMAGE_WIDTH = 9  # with a gap


def _score_axis() -> Axis:
    return Axis(
        pgettext("a classifier's score", "score"),
        0.5,
        6.5,
        [(score, str(score)) for score in SCORES],
    )


def _halves(label: str, high: float = 1) -> Axis:
    ticks = (0, high / 2, high)
    return Axis(label, 0, high, [(tick, percent(tick, 0)) for tick in ticks])


def _bar(x: float, low: Real, high: Real) -> tuple[Point, Point]:
    return (x - HALF_BAR, low), (x + HALF_BAR, high)


def _listed(counts: Sequence[Real]) -> str:
    return with_commas(nearest_whole(Fraction(count)) for count in counts)


def flag_rule(cutoff: int) -> str:
    if cutoff > SCORES[-1]:
        return _("flag no part")
    return _("flag scores of %(score)s and above", score=cutoff)


def flagging(cutoff: int) -> str:
    if cutoff > SCORES[-1]:
        return _("You flag no part.")
    return _("You flag scores of %(score)s and above.", score=cutoff)


def best_flagging(cutoff: int) -> str:
    if cutoff > SCORES[-1]:
        return _("For the fewest mistakes, flag no part.")
    return _("For the fewest mistakes, flag scores of %(score)s and above.", score=cutoff)


def parts(t: Fraction, count: int, cutoff: int | None) -> Chart:
    """Scratched parts stand above the line, and normal ones hang below it."""
    scratched, normal = zip(*model.parts_by_score(t, count), strict=True)
    top, bottom = (float(max(it)) for it in (scratched, normal))
    margin = (top + bottom) / 7  # for the counts
    summary = _(
        "From score 1 to score 6, the scratched parts number %(scratched)s, and the normal parts "
        "%(normal)s.",
        scratched=_listed(scratched),
        normal=_listed(normal),
    )
    chart = Chart(summary, _score_axis(), bare_axis(-bottom - margin, top + margin))
    sides = (
        (scratched, 1, "second", "above", pgettext("parts", "scratched")),
        (normal, -1, "first", "below", pgettext("parts", "normal")),
    )
    for counts, sign, colour, place, name in sides:
        bars = [_bar(score, 0, sign * it) for score, it in zip(SCORES, counts, strict=True)]
        unflagged = (cutoff or 1) - 1
        chart.boxes(bars[:unflagged], f"{colour} pale")
        chart.boxes(bars[unflagged:], f"{colour} bars", name)
        for score, it in zip(SCORES, counts, strict=True):
            chart.text((score, sign * it), _listed([it]), f"{place} small")
    if cutoff:
        chart.vertical(cutoff - 0.5, "ink dashed", _("flagged from here on"))
    return chart


def roc_curve(cutoff: int) -> Chart:
    summary = _(
        "The curve rises steeply from no flags, and then flattens. Its point is at %(scratched)s "
        "of the scratched parts and %(normal)s of the normal parts.",
        scratched=as_percent(CHANNELS[cutoff].a),
        normal=as_percent(CHANNELS[cutoff].b),
    )
    chart = Chart(
        summary, _halves(_("normal parts flagged")), _halves(_("scratched parts flagged"))
    )
    points = {it: (channel.b, channel.a) for it, channel in CHANNELS.items()}
    chart.line([(0, 0), (1, 1)], "grey thin")
    chart.line(points.values(), "ink thick")
    for point in points.values():
        chart.dot(point, "ink")
    chart.dot(points[cutoff], "ink hollow")
    # The arrow keys go along the curve, which starts at the highest cut-off.
    stops = {Fraction(-it): Value(str(it), flag_rule(it)) for it in CUTOFFS}
    chart.handle(
        "cutoff", _("Cut-off"), stops, Fraction(-cutoff), lambda it: points[-int(it)], is_steep=True
    )
    return chart


def new_parts(guess: float, confidence: Fraction) -> Chart:
    """Each score's bar is shared out by its forecast."""
    counted = model.counted_as_scratched(guess, confidence)
    summary = _(
        "From score 1 to score 6, the new parts number %(parts)s. Of those, the forecasts count "
        "%(counted)s as scratched.",
        parts=_listed(model.NEW_PARTS),
        counted=_listed(counted),
    )
    chart = Chart(summary, _score_axis(), bare_axis(0, 1.15 * max(model.NEW_PARTS)))
    columns = list(zip(SCORES, counted, model.NEW_PARTS, strict=True))
    chart.boxes([_bar(x, low, high) for x, low, high in columns], "first pale", _("the rest"))
    chart.boxes(
        [_bar(x, 0, low) for x, low, _high in columns], "second bars", _("counted as scratched")
    )
    for x, _low, count in columns:
        chart.text((x, count), str(count), "above small")
    return chart


def em_steps(confidence: Fraction, steps: int, shows_truth: bool) -> Chart:
    found = model.guesses(confidence)[: steps + 1]
    summary = _(
        "The guess starts at 50%%. At step %(step)s it is %(guess)s.",
        step=steps,
        guess=percent(found[-1]),
    )
    across = Axis(
        pgettext("a step of EM", "step"), 0, model.MOST_STEPS, [(n, str(n)) for n in (0, 10, 20)]
    )
    chart = Chart(summary, across, _halves(_("the guess"), 0.6))
    if shows_truth:
        chart.horizontal(model.HIDDEN_RATE, "ink dashed", _("the truth"))
    chart.line(enumerate(found), "second thick")
    chart.dot((steps, found[-1]), "second")
    return chart


def _strokes(image: Image, left: int, least: int) -> Iterator[tuple[Point, Point]]:
    """A box for each run of dark pixels in a row."""
    for y, row in enumerate(image.pixels):
        for is_dark, run in groupby(range(len(row)), [ink >= least for ink in row].__getitem__):
            if is_dark:
                columns = list(run)
                yield (left + columns[0], -y), (left + columns[-1] + 1, -y - 1)


def images(shown: Sequence[Image]) -> Chart:
    """In a row, each above what the classifier read."""
    summary = _(
        "Some of the images show %(digits)s. The classifier reads them as %(read)s.",
        digits=_listed([it.digit for it in shown]),
        read=_listed([it.read_as for it in shown]),
    )
    chart = Chart(summary, bare_axis(0, IMAGE_WIDTH * len(shown)), bare_axis(-8, 0))
    for least in INKS:
        chart.boxes(
            (it for n, one in enumerate(shown) for it in _strokes(one, IMAGE_WIDTH * n, least)),
            "ink pale",
        )
    for n, image in enumerate(shown):
        is_right = image.digit == image.read_as
        text = str(image.read_as) if is_right else f"✗{image.read_as}"
        chart.text((IMAGE_WIDTH * n + 4, -8), text, "below small" if is_right else "below second")
    return chart


def digit_mix(batch: Batch, method: str, name: str) -> Chart:
    found = batch.estimates[method]
    summary = _(
        "From digit 0 to digit 9, the true shares are %(truth)s. The estimates are %(found)s.",
        truth=with_commas(percent(it, 0) for it in batch.truth),
        found=with_commas(percent(it, 0) for it in found),
    )
    digits = Axis("", -0.5, 9.5, [(digit, str(digit)) for digit in range(10)])
    top = ceil(5 * max(*batch.truth, *chain(*batch.estimates.values()))) / 5
    chart = Chart(summary, digits, _halves(_("each digit's share of the 900"), top))
    for shares, left, style, label in (
        (batch.truth, -HALF_BAR, "grey", _("the truth")),
        (found, 0, "second", name),
    ):
        bars = [((x + left, 0), (x + left + HALF_BAR, it)) for x, it in enumerate(shares)]
        chart.boxes(bars, f"{style} bars", label)
    return chart

"""What the weights moved."""

from math import log10

from app.display.chart import Axis, Chart, axis_over, unit_axis
from app.display.numbers import percent
from app.labs.learners.model import Comparison, Points, Training


def _plane(fit: Comparison, summary: str, plain: list[Points], weighted: list[Points]) -> Chart:
    x, y = (axis_over(name, (-fit.reach, fit.reach)) for name in ("x₁", "x₂"))
    chart = Chart(summary, x, y)
    chart.scatter(fit.zeros, "first square", "y = 0")
    chart.scatter(fit.ones, "second", "y = 1")
    chart.lines(plain, "grey thick", "no weights")
    chart.lines(weighted, "ink dashed", "weights")
    return chart


def boundaries(fit: Comparison) -> Chart:
    summary = f"The two label {percent(fit.disagreement)} of this picture differently."
    return _plane(fit, summary, fit.plain.boundary, fit.weighted.boundary)


def rules(fit: Comparison) -> Chart:
    summary = f"The two rules treat {percent(fit.reflagged)} of the target differently."
    return _plane(fit, summary, fit.plain.rule, fit.weighted.rule)


def ranking(fit: Comparison) -> Chart:
    chart = Chart(
        f"{percent(fit.swapped)} of the pairs of target cases swap order.",
        unit_axis("rank without weights"),
        unit_axis("rank with weights"),
    )
    chart.line([(0, 0), (1, 1)], "grey thin")
    chart.scatter(zip(fit.plain.ranks, fit.weighted.ranks, strict=True), "ink")
    return chart


def training(runs: Training) -> Chart:
    plain, with_l2 = runs
    epochs = max(plain)
    heights = [100 * share for run in runs for share in run.values()]
    chart = Chart(
        f"The disagreement peaks at {percent(max(plain.values()))}. After {epochs:,} epochs it is "
        f"{percent(plain[epochs])}, or {percent(with_l2[epochs])} with L2.",
        Axis("epochs", 0, log10(epochs), [(power, f"{10**power:,}") for power in range(4)]),
        axis_over("picture labelled differently, %", (0, *heights)),
    )
    for run, style, name in ((plain, "first thick", "no L2"), (with_l2, "second dashed", "L2")):
        chart.line([(log10(epoch), 100 * share) for epoch, share in run.items()], style, name)
    return chart

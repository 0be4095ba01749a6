"""What the weights moved, drawn from `app.fitting.comparison`."""

from collections.abc import Mapping
from math import log10
from typing import Any

from app.drawing.chart import Axis, Chart, axis_over, unit_axis
from app.views.render.notation import percent

Comparison = Mapping[str, Any]


def boundaries(fit: Comparison, which: str) -> Chart:
    """`which` is "boundary", where the model says y = 1, or "rule", its Neyman–Pearson rule."""
    if which == "boundary":
        summary = f"The two label {percent(fit['disagreement'])} of this picture differently."
    else:
        summary = f"The two rules treat {percent(fit['reflagged'])} of the target differently."
    x, y = (axis_over(name, (-fit["reach"], fit["reach"])) for name in ("x₁", "x₂"))
    chart = Chart(summary, x, y)
    zeros, ones = fit["points"]
    chart.scatter(zeros, "first square", "y = 0")
    chart.scatter(ones, "second", "y = 1")
    chart.lines(fit["plain"][which], "grey thick", "no weights")
    chart.lines(fit["weighted"][which], "ink dashed", "weights")
    return chart


def ranking(fit: Comparison) -> Chart:
    chart = Chart(
        f"{percent(fit['swapped'])} of the pairs of target cases swap order.",
        unit_axis("rank without weights"),
        unit_axis("rank with weights"),
    )
    chart.line([(0, 0), (1, 1)], "grey thin")
    chart.scatter(zip(fit["plain"]["ranks"], fit["weighted"]["ranks"], strict=True), "ink")
    return chart


def training(fit: Comparison) -> Chart:
    plain, decayed = fit["training"]["network"], fit["training"]["network-l2"]
    peak, (epochs, last) = max(share for _, share in plain), plain[-1]
    chart = Chart(
        f"The disagreement peaks at {percent(peak)}. After {epochs:,} epochs it is "
        f"{percent(last)}, or {percent(decayed[-1][1])} with L2.",
        Axis("epochs", 0, log10(epochs), [(power, f"{10**power:,}") for power in range(4)]),
        axis_over("picture labelled differently, %", (0, *(100 * s for _, s in plain + decayed))),
    )
    for stages, style, name in ((plain, "first thick", "no L2"), (decayed, "second dashed", "L2")):
        chart.line([(log10(epoch), 100 * share) for epoch, share in stages], style, name)
    return chart

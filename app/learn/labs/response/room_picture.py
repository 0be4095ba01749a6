"""The rate that a class's randomized replies give, with its interval."""

from fractions import Fraction

from app.display.chart import Axis, Chart, bare_axis
from app.display.numbers import as_percent, percent
from app.learn.labs.response.room import COIN, Replies


def _written(share: float | Fraction) -> str:
    return percent(float(share), 0).replace("-", "−")


def estimate_in_words(replies: Replies) -> list[str]:
    """An estimate outside 0% to 100% is reported as it is."""
    survey, (a, b) = replies.survey, COIN.channel
    r, t, interval = survey.reports.rate, survey.estimate, survey.interval
    assert t is not None
    assert interval
    sentences = [
        f"{replies.yes} of {replies.total} replies were yes, which is {as_percent(r)}. "
        f"The coin alone gives {as_percent(b)} if nobody's true answer is yes, and "
        f"{as_percent(a)} if everyone's is.",
        f"Working backwards gives {as_percent(t)} for the share whose true answer is yes. "
        f"The {_written(survey.level)} confidence interval is from {_written(interval.low)} to "
        f"{_written(interval.high)}.",
    ]
    if not interval.inside:
        sentences.append("The whole interval is outside 0% to 100%. Coins seldom do that.")
    elif interval.inside != interval:
        sentences.append(
            "Chance can push these numbers outside 0% to 100%, where no real share can be."
        )
    return sentences


def estimate_chart(replies: Replies) -> Chart:
    survey = replies.survey
    r, t, interval = survey.reports.rate, survey.estimate, survey.interval
    assert t is not None
    assert interval
    ticks = [(Fraction(n, 4), as_percent(Fraction(n, 4))) for n in range(5)]
    across = Axis("", min(0, interval.low), max(1, interval.high), ticks)
    chart = Chart(f"The estimate is {as_percent(t)}.", across, bare_axis(0, 6))
    chart.text((0, 5), f"Replied yes: {as_percent(r)}", "above start")
    chart.boxes([((0, 3.7), (1, 4.9)), ((0, 0.4), (1, 1.6))], "grey faint")
    chart.boxes([((0, 3.7), (r, 4.9))], "grey")
    chart.text((0, 1.7), f"Estimate of the true yeses: {as_percent(t)}", "above start")
    chart.line([(interval.low, 1), (interval.high, 1)], "second thick", "confidence interval")
    chart.dot((t, 1), "second estimate", "estimate")
    return chart

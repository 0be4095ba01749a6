"""The rate that a class's randomized replies give, with its interval."""

from fractions import Fraction

from app.display.chart import Axis, Chart, bare_axis
from app.display.numbers import as_percent, percent
from app.i18n import _, ngettext, pgettext, sentences, thousands
from app.learn.labs.response.room import COIN, Replies


def _written(share: float | Fraction) -> str:
    return percent(float(share), 0).replace("-", "−")


def estimate_in_words(replies: Replies) -> list[str]:
    """An estimate outside 0% to 100% is reported as it is."""
    survey, (a, b) = replies.survey, COIN.channel
    r, t, interval = survey.reports.rate, survey.estimate, survey.interval
    assert t is not None
    assert interval
    heard = ngettext(
        "%(num)s of %(total)s replies was yes, which is %(share)s.",
        "%(num)s of %(total)s replies were yes, which is %(share)s.",
        replies.yes,
        total=thousands(replies.total),
        share=as_percent(r),
    )
    coin = _(
        "The coin alone gives %(low)s if nobody's true answer is yes, and %(high)s if "
        "everyone's is.",
        low=as_percent(b),
        high=as_percent(a),
    )
    estimate = _(
        "Working backwards gives %(share)s for the share whose true answer is yes. "
        "The %(level)s confidence interval is from %(low)s to %(high)s.",
        share=as_percent(t),
        level=_written(survey.level),
        low=_written(interval.low),
        high=_written(interval.high),
    )
    lines = [sentences(heard, coin), estimate]
    if not interval.inside:
        lines.append(_("The whole interval is outside 0%% to 100%%. Coins seldom do that."))
    elif interval.inside != interval:
        lines.append(
            _("Chance can push these numbers outside 0%% to 100%%, where no real share can be.")
        )
    return lines


def estimate_chart(replies: Replies) -> Chart:
    survey = replies.survey
    r, t, interval = survey.reports.rate, survey.estimate, survey.interval
    assert t is not None
    assert interval
    ticks = [(Fraction(n, 4), as_percent(Fraction(n, 4))) for n in range(5)]
    across = Axis("", min(0, interval.low), max(1, interval.high), ticks)
    chart = Chart(_("The estimate is %(share)s.", share=as_percent(t)), across, bare_axis(0, 6))
    chart.text((0, 5), _("Replied yes: %(share)s", share=as_percent(r)), "above start")
    chart.boxes([((0, 3.7), (1, 4.9)), ((0, 0.4), (1, 1.6))], "grey faint")
    chart.boxes([((0, 3.7), (r, 4.9))], "grey")
    chart.text(
        (0, 1.7), _("Estimate of the true yeses: %(share)s", share=as_percent(t)), "above start"
    )
    chart.line([(interval.low, 1), (interval.high, 1)], "second thick", _("confidence interval"))
    chart.dot((t, 1), "second estimate", pgettext("noun", "estimate"))
    return chart

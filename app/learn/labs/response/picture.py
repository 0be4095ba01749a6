"""A school and its coins, a trial rate against the yeses heard, and what privacy costs."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache

from app.core.mixture import HALF, nearest_whole
from app.display.chart import Axis, Chart, Point, axis_over, bare_axis
from app.display.numbers import as_percent, roughly
from app.display.text import read_out
from app.i18n import _, pgettext, sentences
from app.learn.labs.common.handles import steps, values
from app.learn.labs.response.fields import TRIAL, C
from app.learn.labs.response.model import PEOPLE, PROMISE, Coin, Poll

COINS = sorted({*steps(20), Fraction(1, 3), Fraction(2, 3)} - {Fraction(7, 20), Fraction(13, 20)})
_IN_A_ROW = 13  # so the 26 cheats fill two rows
_EDGE = 10


def in_words(c: Fraction) -> str:
    if 1 < c.denominator <= 4:
        # Translators: A chance, such as 3 in 4.
        return _("%(part)s in %(whole)s", part=c.numerator, whole=c.denominator)
    return as_percent(c)


def _rows(summary: str) -> Chart:
    return Chart(summary, bare_axis(-0.5, _IN_A_ROW - 0.4), bare_axis(-7.5, 0.55))


def _add_answers(chart: Chart, noes: Iterable[Point]) -> None:
    chart.scatter(noes, "hole")
    chart.add_to_legend("dot ink", _("says yes"))
    chart.add_to_legend("dot ink hollow", _("says no"))


def school(poll: Poll, *, with_answers: bool) -> Chart:
    people = [((n % _IN_A_ROW, -(n // _IN_A_ROW)), each) for n, each in enumerate(poll.people)]
    liars = [(x + 0.33, y + 0.27) for (x, y), each in people if not each.truthful]
    cheats = [place for place, each in people if each.cheated]
    chart = _rows(_("Of 100 students, 26 have cheated. Told to lie: %(count)s.", count=len(liars)))
    chart.scatter(
        cheats, "second person", pgettext("students who cheated, and who did not cheat", "cheated")
    )
    chart.scatter(
        [place for place, each in people if not each.cheated],
        "first person",
        pgettext("students who cheated, and who did not cheat", "did not"),
    )
    if with_answers:
        _add_answers(chart, [place for place, each in people if not each.says_yes])
        yeses = [each.cheated for each in poll.people if each.says_yes]
        chart.details = _(
            "Cheats who say yes: %(cheats)s. Others who say yes: %(others)s.",
            cheats=sum(yeses),
            others=len(yeses) - sum(yeses),
        )
    chart.scatter(liars, "coin-edge")
    chart.scatter(liars, "coin", _("told to lie"))
    return chart


def yeses_heard(poll: Poll) -> str:
    heard = sum(each.says_yes for each in poll.people)
    expected = roughly(poll.coin.known_school.positive * len(poll.people))
    return _("This time %(heard)s say yes. On average, %(mean)s would.", heard=heard, mean=expected)


def answers_alone(coin: Coin) -> Chart:
    heard = coin.hidden_school.r
    places = [(n % _IN_A_ROW, -(n // _IN_A_ROW)) for n in range(PEOPLE)]
    chart = _rows(_("Here %(share)s say yes. You cannot see the coins.", share=as_percent(heard)))
    chart.scatter(places, "ink person")
    _add_answers(chart, places[nearest_whole(heard * PEOPLE) :])
    return chart


def matching(coin: Coin, trial: Fraction) -> Chart:
    """Three bars: the trial school, the yeses that it would give, and the yeses that were heard."""
    table, heard = coin.channel.table(trial), coin.hidden_school.r
    supposed = _("Suppose that %(share)s cheated", share=as_percent(trial))
    would_say = _("Then %(share)s would say yes", share=as_percent(table.positive))
    said = _("In fact %(share)s said yes", share=as_percent(heard))
    chart = Chart(read_out(supposed, would_say, said), bare_axis(), bare_axis(0, 9))
    chart.text((0, 7.7), supposed, "above start")
    chart.boxes(
        [((0, 6.2), (trial, 7.6))],
        "second",
        pgettext("students who cheated, and who did not cheat", "cheated"),
    )
    chart.boxes(
        [((trial, 6.2), (1, 7.6))],
        "first",
        pgettext("students who cheated, and who did not cheat", "did not"),
    )
    chart.text((0, 4.6), would_say, "above start")
    chart.boxes([((0, 3.1), (1, 4.5)), ((0, 0), (1, 1.4))], "grey faint")
    chart.boxes([((0, 3.1), (table.s_pos, 4.5))], "second")
    chart.boxes([((table.s_pos, 3.1), (table.positive, 4.5))], "first")
    chart.text((0, 1.5), said, "above start")
    chart.boxes([((0, 0), (heard, 1.4))], "grey")
    chart.lines([[(heard, 0), (heard, 1.4)], [(heard, 2.8), (heard, 4.5)]], "ink thick")
    label = _("Share who have cheated")
    chart.handle(TRIAL.name, label, values(steps(20), trial), trial, lambda t: (t, 6.9))
    return chart


@cache
def _curves(side: int) -> tuple[list[Point], list[Point]]:
    """The likelihood ratio and the sensitivity on one side of the fair coin, as far as they fit."""
    coins = [Coin(HALF + side * Fraction(n, 220)) for n in range(111)]

    def drawn(heights: Iterable[Fraction | None]) -> list[Point]:
        listed = zip(coins, heights, strict=True)
        return [(float(coin.c), float(y)) for coin, y in listed if y and y <= _EDGE]

    return drawn(it.likelihood_ratio for it in coins), drawn(it.sensitivity for it in coins)


def _cost_of_privacy(coin: Coin) -> str:
    ratio, sensitivity = coin.likelihood_ratio, coin.sensitivity
    if ratio is None:
        return _("One answer shows who cheated. An error in the yeses does not grow at all.")
    if sensitivity is None:
        return _("An answer says nothing about a person, and nothing about the total either.")
    if coin.c > HALF:
        exposure = _("A cheat is %(ratio)s times as likely to say yes.", ratio=roughly(ratio))
    else:
        exposure = _("A cheat is %(ratio)s times as likely to say no.", ratio=roughly(ratio))
    growth = _("An error in the yeses grows %(factor)s times.", factor=roughly(sensitivity))
    return sentences(exposure, growth)


def trade_off(coin: Coin) -> Chart:
    """The coins that mostly lie mirror the others, so they are drawn only if one is chosen."""
    low, sides = (HALF, [1]) if coin.c >= HALF else (Fraction(0), [-1, 1])
    ticks = [(each, as_percent(each)) for each in steps(10 if low else 4) if each >= low]
    across = Axis(_("chance that the coin says “tell the truth”"), float(low), 1, ticks)
    chart = Chart(_cost_of_privacy(coin), across, axis_over(_("how many times"), (0, _EDGE)))
    # Translators: A curve: how many times as likely a cheat is to say yes.
    chart.lines([_curves(side)[0] for side in sides], "second thick", _("a cheat stands out"))
    chart.lines([_curves(side)[1] for side in sides], "first thick", _("errors grow"))
    chart.horizontal(PROMISE, "second dashed", pgettext("noun, in a legend", "promise"))
    for height, style in ((coin.likelihood_ratio, "second"), (coin.sensitivity, "first")):
        if height and height <= _EDGE:
            chart.dot((coin.c, height), f"{style} hollow")
    coins = values([c for c in COINS if (c >= HALF) == bool(low)], coin.c, in_words)
    chart.handle(C.name, _("Chance of the truth"), coins, coin.c, lambda c: (c, _EDGE), line=100)
    # Morphing cannot move a handle from the coin's slider to this track, so their ids differ.
    chart.handles[0] = replace(chart.handles[0], id="c-line")
    return chart

"""What the lab on randomized response shows."""

from collections.abc import Iterable
from typing import ClassVar

from flask import url_for

from app.display.controls import Button
from app.display.figure import Figure
from app.display.table import Table, listed, number_cell, percent_cell
from app.i18n import N_, _, pgettext
from app.learn.labs.common.handles import number_slider
from app.learn.labs.common.views import Labels, LabView
from app.learn.labs.response import picture
from app.learn.labs.response.fields import FLIP, ROUND, TRIAL, C
from app.learn.labs.response.model import Poll
from app.web.navigation import Link


class ResponseView(LabView[Poll]):
    labels: ClassVar[Labels] = {
        C: N_("Chance of telling the truth"),
        TRIAL: N_("Share of cheats to try"),
        ROUND: N_("Round of coin flips"),
    }

    def _school(self, caption: str, *, with_answers: bool) -> Figure:
        c = self.experiment.coin.c
        return Figure(
            _("100 students. 26 have cheated."),
            [picture.school(self.experiment, with_answers=with_answers)],
            caption,
            sliders=[
                # Translators: Beside a slider, so at most 22 letters.
                number_slider(C, _("Told to be truthful"), picture.COINS, c, picture.in_words)
            ],
            buttons=[Button(FLIP.name, _("Flip every coin, and ask"), repeats=True)],
        )

    def coins(self) -> Figure:
        return self._school("", with_answers=False)

    def answering(self) -> Figure:
        return self._school(picture.yeses_heard(self.experiment), with_answers=True)

    def asking(self) -> Figure:
        if self.experiment.round:
            return self.answering()
        return self._school(_("Nobody has been asked yet."), with_answers=False)

    def heard(self) -> Figure:
        chart = picture.answers_alone(self.experiment.coin)
        return Figure(_("Another school, where you hear only answers"), [chart], chart.summary)

    def matching(self) -> Figure:
        coin = self.experiment.coin
        title = _("Another school, where %(share)s tell the truth", share=picture.in_words(coin.c))
        return Figure(title, [picture.matching(coin, self.experiment.trial)], "", style="roomy")

    def trade_off(self) -> Figure:
        chart = picture.trade_off(self.experiment.coin)
        return Figure(_("What privacy costs"), [chart], chart.summary, style="head")

    def link(self) -> Link | None:
        if self.beat.id != "t" or not self.beat.is_done(self.snapshot):
            return None
        (a, b), r = self.experiment.coin.hidden_school
        return Link(_("See these numbers on the board"), url_for("board.show", a=a, b=b, r=r))

    def tables(self) -> Iterable[Table]:
        poll, (a, b) = self.experiment, self.experiment.coin.channel
        rows = {_("A cheat says yes"): percent_cell(a), _("Anyone else says yes"): percent_cell(b)}
        if self.beat.picture == "trade_off":
            ratio, growth = poll.coin.likelihood_ratio, poll.coin.sensitivity
            rows[pgettext("a row's heading, before a factor", "A cheat stands out by")] = (
                number_cell(ratio) if ratio else _("no limit")
            )
            rows[pgettext("a row's heading, before a factor", "Errors grow by")] = (
                number_cell(growth) if growth else _("no limit")
            )
        elif self.beat.picture in ("heard", "matching"):
            rows[_("In this school, say yes")] = percent_cell(poll.heard)
            if TRIAL in self.beat.fields:
                rows[_("With your share of cheats, would say yes")] = percent_cell(poll.expected)
        else:
            yield self._students()
        yield listed(_("With this coin"), rows)

    def _students(self) -> Table:
        groups = [[it for it in self.experiment.people if it.cheated == x] for x in (True, False)]
        rows = [
            (_("told to be truthful"), [str(sum(it.truthful for it in each)) for each in groups]),
            (_("told to lie"), [str(sum(not it.truthful for it in each)) for each in groups]),
        ]
        return Table(
            _("The 100 students"),
            (
                pgettext("students who cheated, and who did not cheat", "cheated"),
                pgettext("students who cheated, and who did not cheat", "did not"),
            ),
            rows,
        )

"""What the lab on randomized response shows."""

from fractions import Fraction

from app.core.mixture import HALF
from app.display.controls import Button
from app.display.figure import Figure
from app.display.handle import Handle
from app.learn.labs.common.handles import number_slider
from app.learn.labs.common.views import LabView
from app.learn.labs.response import picture
from app.learn.labs.response.fields import C
from app.learn.labs.response.lab import FLIP
from app.learn.labs.response.model import Coin, Poll

_SCHOOL = "100 students. 26 have cheated."
_FLIP = Button(FLIP.name, "Flip every coin, and ask", repeats=True)


class ResponseView(LabView[Poll]):
    @staticmethod
    def cover() -> Figure:
        poll = Poll(Coin(Fraction(3, 4)), 1, HALF)
        return Figure(_SCHOOL, [picture.school(poll, with_answers=True)], picture.yeses_heard(poll))

    @property
    def coin(self) -> Coin:
        return self.experiment.coin

    @property
    def _coin_slider(self) -> Handle:
        return number_slider(C, "Told to be truthful", picture.COINS, self.coin.c, picture.in_words)

    def _coins(self, *sliders: Handle) -> Figure:
        chart = picture.school(self.experiment, with_answers=False)
        return Figure(_SCHOOL, [chart], "", sliders=sliders)

    def coins(self) -> Figure:
        return self._coins(self._coin_slider)

    def still(self) -> Figure:
        return self._coins()

    def students(self) -> Figure:
        """Before a coin has been chosen, nobody is told to lie."""
        poll = self.experiment._replace(coin=Coin(Fraction(1)))
        return Figure(_SCHOOL, [picture.school(poll, with_answers=False)], "")

    def asking(self) -> Figure:
        poll = self.experiment
        return Figure(
            _SCHOOL,
            [picture.school(poll, with_answers=bool(poll.round))],
            picture.yeses_heard(poll) if poll.round else "Nobody has been asked yet.",
            sliders=[] if self.beat else [self._coin_slider],
            buttons=[_FLIP],
        )

    def answering(self) -> Figure:
        chart = picture.school(self.experiment, with_answers=True)
        caption = picture.yeses_heard(self.experiment)
        return Figure(_SCHOOL, [chart], caption, sliders=[self._coin_slider])

    def _matching(self, coin: Coin) -> Figure:
        title = f"Another school, where {picture.in_words(coin.c)} tell the truth"
        return Figure(title, [picture.matching(coin, self.experiment.trial)], "", style="roomy")

    def heard(self) -> Figure:
        chart = picture.answers_alone(self.coin)
        return Figure("Another school, where you hear only answers", [chart], chart.summary)

    def matching(self) -> Figure:
        return self._matching(self.coin)

    def matching_fair(self) -> Figure:
        return self._matching(Coin(HALF))

    def trading(self) -> Figure:
        return self.coins() if self.awaits("blur") else self.trade_off()

    def trade_off(self) -> Figure:
        chart = picture.trade_off(self.coin)
        return Figure("What privacy costs", [chart], chart.summary, style="head")

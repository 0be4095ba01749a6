"""What the lab on randomized response shows."""

from app.display.chart import Chart
from app.display.controls import Button
from app.labs.common.view import LabView, shortcuts
from app.labs.response import picture
from app.labs.response.lab import C
from app.labs.response.model import Coin


class ResponseView(LabView[Coin]):
    @property
    def coin(self) -> Coin:
        return self.experiment

    @property
    def coin_buttons(self) -> list[Button]:
        return shortcuts(C, ("1/6", "1/2", "3/5", "3/4", "9/10", "1"), self.coin.c)

    @property
    def answers_chart(self) -> Chart:
        return picture.answers(self.coin)

    @property
    def trade_off_chart(self) -> Chart:
        return picture.trade_off(self.coin)

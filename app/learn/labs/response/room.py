"""The class itself as the data: a harmless question, answered through a coin on each device."""

from fractions import Fraction
from typing import NamedTuple

from app.estimation.calculator import Survey
from app.estimation.intervals import Count
from app.i18n import N_
from app.learn.labs.response.model import Coin

COIN = Coin(Fraction(3, 4))
FEWEST_REPLIES = 10
# The ids are stored. The coin gives only some privacy, so every question is a harmless one.
QUESTIONS = {
    "asleep": N_("Have you ever fallen asleep in a lecture?"),
    "breakfast": N_("Did you skip breakfast today?"),
    "shower": N_("Do you ever sing in the shower?"),
    "book": N_("Have you ever pretended to have read a book?"),
}


class Replies(NamedTuple):
    """All that is kept of what was said. It is closed for good once it has been shown."""

    yes: int = 0
    total: int = 0
    closed: bool = False

    @property
    def survey(self) -> Survey:
        return Survey(Count(self.yes, self.total), COIN.channel)

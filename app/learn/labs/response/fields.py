"""The settings of the lab on randomized response."""

from app.engine.field import NumberSetting, Values
from app.learn.labs.common.beat import Move
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.response.model import Coin, Poll
from app.parsing.answers import read_probability
from app.parsing.counts import MAX_COUNT, read_count

C = NumberSetting("c", "1", read_probability, "c")
# How many times everyone has been asked. It is also the seed of their coins.
ROUND = NumberSetting("round", "0", read_count, shared=False)
# The share of cheats that the student is trying for the second school.
TRIAL = NumberSetting("trial", "1/2", read_probability, "t", shared=False)


def _poll(values: Values) -> Poll:
    return Poll(Coin(values[C]), values[ROUND], values[TRIAL])


APPARATUS = Apparatus((C, ROUND, TRIAL), _poll)
FLIP = Move("flip", lambda poll, _value: {ROUND: str(poll.round % MAX_COUNT + 1)})

"""The lab on randomized response."""

from collections.abc import Mapping, Sequence

from app.engine.command import Command
from app.engine.field import Field, Values
from app.engine.state import State
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.run import LabSnapshot
from app.learn.labs.common.task import LabTask
from app.learn.labs.response.fields import ROUND, TRIAL, C
from app.learn.labs.response.model import Coin, Poll
from app.learn.labs.response.tasks import tasks
from app.parsing.counts import MAX_COUNT


def _flip_everyone(before: LabSnapshot, _value: str) -> State:
    return before.state.with_text({ROUND: str(before.model.experiment.round % MAX_COUNT + 1)})


FLIP = Command("flip", _flip_everyone)


class ResponseLab(Lab[Poll]):
    id = "labs/response"
    title = "Randomized response"
    blurb = "Ask an awkward question through a coin. No one is exposed, yet you learn the total."
    instruction = (
        "“Have you ever cheated?” Each person's hidden coin says whether to answer truly or lie."
    )
    takeaway = (
        "The coin is a detector whose two rates you chose yourself, so you can work back to the "
        "true share. What hides one person also blurs the total, and a fair coin hides everything."
    )
    settings = (C, ROUND, TRIAL)
    lab_commands = (FLIP,)

    def text_for_the_room(self, beat_id: str) -> Mapping[Field, str]:
        return {C: "3/4"}

    def experiment(self, values: Values) -> Poll:
        return Poll(Coin(values[C]), values[ROUND], values[TRIAL])

    def lab_tasks(self, experiment: Poll) -> Sequence[LabTask]:
        return tasks(experiment)

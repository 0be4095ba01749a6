"""The setting of the lab on randomized response."""

from collections.abc import Sequence

from app.engine.field import NumberSetting
from app.engine.state import Values
from app.labs.common.lab import Lab
from app.labs.common.task import LabTask
from app.labs.response.model import Coin
from app.labs.response.tasks import tasks
from app.parsing.answers import read_probability

C = NumberSetting("c", "9/10", read_probability, "c")


class ResponseLab(Lab[Coin]):
    id = "labs/response"
    title = "Randomized response"
    blurb = "Ask an awkward question through a coin, and trade privacy against sensitivity."
    instruction = (
        "“Have you ever cheated?” Each person's hidden coin says whether to answer truly or lie."
    )
    terms = {
        "t, r": "the share who have cheated, and the share who say yes",
        "a, b": "the chance of a yes from a cheat, and from anyone else",
        "likelihood ratio": "what one answer multiplies the odds on a person by",
        "sensitivity": "how many times an error in r is enlarged in t",
    }
    takeaway = (
        "The coin is a channel whose rates are known by design, so the workshop's inverse finds "
        "the rate. What hides one person also blurs the total. A fair coin hides everything."
    )
    settings = (C,)

    def experiment(self, values: Values) -> Coin:
        return Coin(values[C])

    def lab_tasks(self, experiment: Coin) -> Sequence[LabTask]:
        return tasks(experiment)

"""Invented situations for a problem, each with its own names for S and N."""

from typing import NamedTuple

from app.core.mixture import Problem


class Scenario(NamedTuple):
    s_name: str
    n_name: str
    story: str

    def tell(self, problem: Problem) -> str:
        return self.story.format(a=problem.channel.a, b=problem.channel.b, r=problem.r)


PLAIN = Scenario(
    "",
    "",
    "A detector reports + at rate {a} in state S and at rate {b} in state N. "
    "In a new population its rate of + is {r}.",
)
INSPECTION = Scenario(
    "scratched",
    "normal",
    "On an inspection line, a camera flags (+) scratched parts at rate {a} and normal parts "
    "at rate {b}. In a new supplier's batch it flags at rate {r}.",
)
SCENARIOS = (
    INSPECTION,
    Scenario(
        "spam",
        "normal mail",
        "A filter marks (+) spam at rate {a} and normal mail at rate {b}. "
        "Moved to a new inbox, it marks mail at rate {r}.",
    ),
    Scenario(
        "swift",
        "not a swift",
        "A recorder chimes (+) for swifts at rate {a} and for other birds at rate {b}. "
        "At a new site it chimes for passing birds at rate {r}.",
    ),
)

"""The votes on one question, as the projector and the dashboard count them."""

from collections.abc import Iterable, Sequence
from functools import cache

from app.courses.live.histogram import Bar, Given, histogram, texts_of
from app.courses.live.views.ballot import ROUND_NAMES
from app.courses.live.votes import Ballot
from app.engine.grading import Verdict
from app.engine.record import VOTE
from app.learn.teachable import RoomQuestion


class VoteCount:
    def __init__(self, asked: RoomQuestion, ballots: Iterable[Ballot]) -> None:
        self.asked = asked
        verdict = cache(asked.verdict)
        self._rounds: dict[int, list[Given]] = {number: [] for number in ROUND_NAMES}
        for ballot in ballots:
            if ballot.question == asked.name:
                self._rounds[ballot.round].append(Given(ballot.typed, verdict(ballot.typed)))

    def voters(self, round: int) -> int:
        return len(self._rounds[round])

    @property
    def rounds(self) -> list[int]:
        """The first, and the second if anyone voted in it."""
        return [1, 2] if self.voters(2) else [1]

    def headings(self, rounds: Sequence[int]) -> list[tuple[str, int]]:
        return [(ROUND_NAMES[number], self.voters(number)) for number in rounds]

    def texts(self, round: int) -> list[Bar]:
        return texts_of(self._rounds[round])

    def bars(self, rounds: Sequence[int], *, marked: bool) -> list[Bar]:
        """A prediction is never called wrong, so only what really happens is marked."""
        marked = marked and self.asked.has_answer
        bars = histogram(self.asked.question, [self._rounds[it] for it in rounds], marked=marked)
        if not self.asked.is_prediction:
            return bars
        return [it if it.verdict == Verdict.CORRECT else it._replace(verdict=VOTE) for it in bars]

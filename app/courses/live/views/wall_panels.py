"""What the projector shows of the class: answers, witnesses, votes, or a survey's result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.core.mixture import Table
from app.courses.live import tallies
from app.courses.live.histogram import Bar, Given, histogram, texts_of
from app.courses.live.tallies import Answers
from app.courses.live.views.ballot import INSTRUCTIONS, STAGE_NAMES
from app.courses.live.views.votes import VoteCount
from app.courses.live.votes import Vote
from app.display.figure import Figure
from app.engine.edit import Refused
from app.engine.record import VOTE
from app.i18n import _
from app.learn.guide.problems import BLIND
from app.learn.guide.witnesses import OWN_WITNESS
from app.learn.labs.response import room
from app.learn.labs.response.room_picture import estimate_chart, estimate_in_words
from app.learn.teachable import RoomQuestion

MOST_WITNESSES, MOST_MISTAKES = 9, 3


def _readable(asked: RoomQuestion, texts: Iterable[Mapping[str, str]]) -> Iterator[str]:
    for text in texts:
        with suppress(Refused):
            yield asked.read(text.get(asked.name, ""))


class AnswersPanel:
    """The first answers that students gave to one question on its page."""

    template: ClassVar[str] = "courses/live/projector/_answers.html"

    def __init__(
        self,
        asked: RoomQuestion,
        differs: bool,
        answers: Iterable[Answers],
        texts: Iterable[Mapping[str, str]],
    ) -> None:
        self.prompt = tallies.prompt_for_all(asked, differs)
        own = [it for it in answers if it.question == asked.name and not it.other_problem]
        self.tally = tallies.tally(asked, own, differs) if own and asked.has_answer else None
        # A poll and a short text get no feedback, so their present answers are shown.
        present = [Given(text, VOTE) for text in _readable(asked, texts) if not asked.has_answer]
        self.bars = self.tally.bars if self.tally else histogram(asked.question, [present])
        self.texts = [] if asked.question else [(_("Answers"), len(present), texts_of(present))]
        self.students = sum(bar.counts[0] for bar in self.bars)
        in_story_words = tallies.mistakes_in_words([asked])
        self.mistakes = [
            (in_story_words.get(name, name), students)
            for name, students in tallies.mistakes(own)[:MOST_MISTAKES]
        ]


class PooledWitness(NamedTuple):
    t: Fraction
    table: Table
    students: int


class WitnessPanel:
    """The class's own witnesses for the blind camera. Every student is in one of its counts."""

    template: ClassVar[str] = "courses/live/projector/_witnesses.html"

    def __init__(self, answers: Iterable[Answers], class_size: int) -> None:
        first = [it.first_as_read for it in answers if it.question == OWN_WITNESS]
        chosen = Counter(map(Fraction, first))
        most = MOST_WITNESSES if len(chosen) <= MOST_WITNESSES else MOST_WITNESSES - 1
        self.witnesses = [
            PooledWitness(t, BLIND.problem.channel.table(t), students)
            for t, students in sorted(chosen.most_common(most))
        ]
        self.other_values = len(chosen) - len(self.witnesses)
        self.with_others = len(first) - sum(each.students for each in self.witnesses)
        self.with_one, self.with_none = len(first), class_size - len(first)


@dataclass(frozen=True)
class VotePanel:
    """No votes are shown while a round is open, and none is marked before the reveal."""

    template: ClassVar[str] = "courses/live/projector/_vote.html"

    vote: Vote
    count: VoteCount

    @property
    def stage_name(self) -> str:
        return STAGE_NAMES[self.vote.stage]

    @property
    def instruction(self) -> str:
        return "" if self.vote.is_revealed else INSTRUCTIONS[self.vote.stage]

    @property
    def _rounds(self) -> Sequence[int]:
        return self.count.rounds if self.vote.is_revealed else [1]

    @property
    def headings(self) -> list[tuple[str, int]]:
        return self.count.headings(self._rounds)

    @property
    def bars(self) -> list[Bar]:
        return (
            [] if self.vote.round else self.count.bars(self._rounds, marked=self.vote.is_revealed)
        )

    @property
    def texts(self) -> list[tuple[str, int, list[Bar]]]:
        """Empty unless the question asks for a short text. It has an entry for each round."""
        if self.vote.round or self.vote.question.question:
            return []
        rounds = zip(self.headings, self._rounds, strict=True)
        return [(*heading, self.count.texts(number)) for heading, number in rounds]


class SurveyPanel:
    """The yeses stay out of it until the survey has closed, which takes enough replies."""

    template: ClassVar[str] = "courses/live/projector/_survey.html"
    truthful, fewest = room.COIN.c, room.FEWEST_REPLIES

    def __init__(self, question: str, is_asking: bool, replies: room.Replies) -> None:
        self.prompt, self.is_asking, self.total = room.QUESTIONS[question], is_asking, replies.total
        self.figure = Figure("", [estimate_chart(replies)], "") if replies.closed else None
        self.sentences = estimate_in_words(replies) if replies.closed else []

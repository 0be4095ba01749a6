"""What a class asks of an activity: its questions for the room, its picture and its summary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from app.display.numbers import as_percent
from app.display.text import width
from app.engine.activity import Activity
from app.engine.edit import Refused
from app.engine.field import Values
from app.engine.keywords import in_words
from app.engine.question import ChoiceQuestion, Question
from app.engine.record import VOTE
from app.engine.snapshot import Snapshot
from app.i18n import Language, _, language, sentences
from app.learn.story import Story
from app.learn.summary import Line, PageWork
from app.parsing.numerals import Unreadable
from app.parsing.words import read_words

Model = TypeVar("Model")

MAX_WRITTEN = 500  # characters in a short text
_SHORT_OPTIONS = 24  # letters in all


@dataclass(frozen=True)
class RoomQuestion:
    """A question as it is put to a whole room, where it must stand on its own."""

    name: str
    prompt: str
    question: Question | None  # None for a short text
    context: str = ""  # what is said before it
    story: Story | None = None  # the one whose picture goes with it
    lab: Snapshot[Any] | None = None  # or else the lab, at the beat that asks it
    title: str = ""  # a short name, where the prompt alone would not tell it from the others
    has_answer: bool = True
    explanation: str = ""  # for a question that has no right answer
    opens_its_page: bool = False  # whether a lecture votes on it before the page is worked
    is_guess: bool = False  # whether the first vote is also the student's prediction on its page

    @property
    def options(self) -> Mapping[str, str]:
        """Empty unless it is a choice."""
        options = self.question.options if isinstance(self.question, ChoiceQuestion) else ()
        return {each.value: each.text for each in options}

    @property
    def has_long_options(self) -> bool:
        """Whether they are too long to stand side by side on a phone."""
        return sum(map(width, self.options.values())) > _SHORT_OPTIONS

    @property
    def is_prediction(self) -> bool:
        return bool(self.question and self.question.prediction)

    @property
    def solution(self) -> str:
        """The right answer, if there is one, and the reason."""
        question = self.question
        if question is None or not self.has_answer:
            return self.explanation
        if self.story and self.story.is_in_percents and isinstance(question.truth, Fraction):
            return sentences(_("%(answer)s.", answer=as_percent(question.truth)), question.why)
        return question.solution

    def read(self, text: str) -> str:
        """The vote as it is kept. Raises Refused if it is no answer to the question."""
        try:
            text = read_words(text, MAX_WRITTEN)
        except Unreadable as cause:
            raise Refused(str(cause)) from cause
        if self.options and text not in self.options:
            raise Refused(_("That is not one of the choices."))
        if not text:
            raise Refused(_("Type your answer first."))
        if self.question and not (check := self.question.vote(text)).is_vote:
            raise Refused(check.message)
        return text

    def wording(self, vote: str) -> str:
        return self.options.get(vote, in_words(vote) if self.question else vote)

    def verdict(self, vote: str) -> str:
        return self.question.judge(vote).verdict if self.question and self.has_answer else VOTE


class Scene(NamedTuple):
    """What a still picture is drawn from. It has one of these at most."""

    story: Story | None = None
    lab: Snapshot[Any] | None = None


class Teachable(Activity[Model]):
    """The base of every activity. Each kind overrides what differs for it."""

    opens_with_vote = False  # whether a lecture votes on its own questions before it is worked
    collects_witnesses = False  # whether the projector gathers those that students have kept

    @property
    def set_problem(self) -> Story | None:
        return None

    @property
    def introduction(self) -> Iterable[str]:
        """What the projector says of it."""
        return [self.instruction]

    @property
    def scene(self) -> Scene:
        return Scene()

    def room_question(self, question: Question) -> RoomQuestion:
        return RoomQuestion(
            question.name,
            question.prompt,
            question,
            question.context,
            opens_its_page=self.opens_with_vote,
            is_guess=question.prediction,
        )

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        return map(self.room_question, self.fixed_questions)

    @cached_property
    def _room_questions(self) -> dict[Language, Mapping[str, RoomQuestion]]:
        return {}

    @property
    def room_questions(self) -> Mapping[str, RoomQuestion]:
        """By name, in the order in which the page asks them."""
        if (reader := language.get()) not in self._room_questions:
            order, asked = [beat.answer for beat in self.beats], self.questions_for_the_room()
            in_order = sorted(asked, key=lambda each: order.index(each.name) if order else 0)
            self._room_questions[reader] = {each.name: each for each in in_order}
        return self._room_questions[reader]

    def summary(self, work: PageWork) -> Iterable[Line]:
        return work.lines(self.fixed_questions)


class TextActivity(Teachable[None]):
    """An activity of text and questions, which has no settings to parse."""

    def parse(self, values: Values) -> None:
        return None


AnyTeachable = Teachable[Any]

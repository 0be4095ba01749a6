"""A page's questions as they are put to a whole room, each able to stand on its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from app.display.numbers import as_percent
from app.engine.activity import AnyActivity
from app.engine.beat import BEAT
from app.engine.errors import Refused
from app.engine.question import ChoiceQuestion, Option, Question, TypedQuestion
from app.engine.record import VOTE
from app.labs.common.beats import Ask, Predict
from app.labs.common.lab import AnyLab, Lab
from app.labs.common.run import LabSnapshot
from app.parsing.numerals import Unreadable
from app.parsing.words import read_words
from app.workshop.audit import questions
from app.workshop.authored.numbers import has_inner_answers
from app.workshop.authored.question import ANSWER, MAX_WRITTEN, QuestionPage
from app.workshop.authored.scenario import ScenarioPage, accuracy
from app.workshop.board import BoardActivity
from app.workshop.fields import CLASS_OPTIONS
from app.workshop.guide.opening import Opening
from app.workshop.guide.problems import WORKED
from app.workshop.guide.reversal import DIRECTION
from app.workshop.story import Story

_SHORT_OPTIONS = 24  # characters in all


@dataclass(frozen=True)
class RoomQuestion:
    name: str
    prompt: str
    question: Question | None  # None for a short text
    context: str = ""  # what is said before it
    story: Story | None = None  # the one whose picture goes with it
    lab: LabSnapshot | None = None  # or else the lab, at the beat that asks it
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
        return sum(map(len, self.options.values())) > _SHORT_OPTIONS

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
            return f"{as_percent(question.truth)}. {question.why}".strip()
        return question.solution.strip()

    def read(self, text: str) -> str:
        """The vote as it is kept. Raises Refused if it is no answer to the question."""
        try:
            text = read_words(text, "answer", MAX_WRITTEN, optional=True)
        except Unreadable as cause:
            raise Refused(str(cause)) from cause
        if self.options and text not in self.options:
            raise Refused("That is not one of the choices.")
        if not text:
            raise Refused("Type your answer first.")
        if self.question and not (check := self.question.vote(text)).is_vote:
            raise Refused(check.message)
        return text

    def wording(self, vote: str) -> str:
        return self.options.get(vote, vote)

    def verdict(self, vote: str) -> str:
        return self.question.judge(vote).verdict if self.question and self.has_answer else VOTE


@lru_cache(maxsize=128)
def room_questions(activity: AnyActivity) -> Mapping[str, RoomQuestion]:
    """By name, in the order in which the page asks them."""
    if isinstance(activity, Lab):
        asked = list(_of_lab(activity))
    elif isinstance(activity, QuestionPage):
        asked = [_own(activity)]
    else:
        order = [beat.answer for beat in activity.beats]
        asked = [*_of_board(activity), *(_fixed(activity, it) for it in activity.fixed_questions)]
        asked.sort(key=lambda each: order.index(each.name) if order else 0)
    return {each.name: each for each in asked}


def _own(page: QuestionPage) -> RoomQuestion:
    return RoomQuestion(
        ANSWER,
        page.own.prompt,
        page.question,
        has_answer=page.own.has_right_answer,
        explanation=page.own.explanation,
        opens_its_page=page.question is not None,
    )


def told(activity: BoardActivity) -> str:
    """All that a student must know to work a page's problem."""
    story = activity.story
    if not isinstance(activity, ScenarioPage):
        return story.text
    return f"{story.scenario.setting} {story.text} {accuracy(story)}".strip()


def _of_board(activity: AnyActivity) -> Iterator[RoomQuestion]:
    if not isinstance(activity, BoardActivity):
        return
    kind, t, posterior = questions(activity.story)
    if has_inner_answers(activity.story.problem):
        posterior = replace(posterior, why=activity.story.forecast_in_counts)
    typed = (t, posterior)
    asked: list[Question] = [_as_choice(kind), *(replace(it, keywords=True) for it in typed)]
    for each in asked:
        yield RoomQuestion(each.name, each.prompt, each, told(activity), activity.story)


def _as_choice(kind: TypedQuestion) -> ChoiceQuestion:
    options = [Option(value, f"{text} ({value})") for value, text in CLASS_OPTIONS]
    return ChoiceQuestion(
        kind.name, kind.prompt, str(kind.truth), options, problem_id=kind.problem_id
    )


def _fixed(activity: AnyActivity, question: Question) -> RoomQuestion:
    context, story = question.context, None
    if question is DIRECTION.question or isinstance(activity, Opening):
        story = WORKED
    elif isinstance(activity, BoardActivity):
        context, story = context or told(activity), activity.story
    return RoomQuestion(
        question.name,
        question.prompt,
        question,
        context,
        story,
        opens_its_page=isinstance(activity, Opening | ScenarioPage),
        is_guess=question.prediction,
    )


def _of_lab(lab: AnyLab) -> Iterator[RoomQuestion]:
    opening = lab.snapshot()
    for id, beat in opening.model.beats.items():
        if isinstance(beat, Ask | Predict):
            before = opening.with_text(lab.text_for_the_room(id))
            snapshot = lab.apply(before, BEAT, id, in_beats=True)
            question = next(each for each in lab.questions(snapshot) if each.name == id)
            yield RoomQuestion(
                id,
                question.prompt,
                question,
                question.context or beat.title,
                lab=snapshot,
                title=beat.title,
            )

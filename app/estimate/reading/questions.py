"""Ask the user wherever their data can be read in more than one way."""

import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from itertools import islice
from typing import NamedTuple, TypeVar

from app.i18n import sentences
from app.parsing.numerals import Unreadable

MOST_BUTTONS = 6  # and so the most readings of a paste that are offered
MOST_ANSWERS = 200
_ID = re.compile(r"answer-[0-9a-f]{12}")

Value = TypeVar("Value")


class Question(NamedTuple):
    id: str
    text: str
    options: tuple[str, ...]
    chosen: int | None
    way_round: str  # what to do if no option is right, or if one cannot answer
    is_a_list: bool  # whether a drop-down list saves room, in place of buttons
    subject: str = ""  # what the answer is, in English, for the command's notes


class Unanswered(Unreadable):
    """The message is the question, and then a way round it for someone who cannot answer."""


class Questions:
    """The answers that have been given, by id, and the questions that a reading has come to.

    An id is made from the question's words, so an answer never carries over to another question.
    They must be marked with `N_` or `lazy`: the id then comes from the English in every language.
    """

    def __init__(
        self,
        answers: Mapping[str, str] | None = None,
        answer_now: Callable[[Question], int | None] = lambda question: question.chosen,
    ) -> None:
        """`answer_now` is for a user who can answer while the reading waits."""
        self.answer_now = answer_now
        given = (each for each in (answers or {}).items() if _ID.fullmatch(each[0]))
        self.answers = {id: number[:4] for id, number in islice(given, MOST_ANSWERS)}
        self.asked: list[Question] = []

    def offer(
        self,
        text: str,
        options: Mapping[str, Value],
        way_round: str = "",
        guess: str = "",
        is_a_list: bool = False,
        subject: str = "",
    ) -> Value | None:
        """The value of the option that was chosen, or else of the guess, if there is one."""
        words = "\n".join((text, *options)).encode(errors="replace")
        id, names = f"answer-{sha256(words).hexdigest()[:12]}", tuple(options)
        by_number = {str(number): name for number, name in enumerate(names)}
        name = by_number.get(self.answers.get(id, ""), guess)
        is_a_list = is_a_list or len(names) > (2 if guess else MOST_BUTTONS)
        question = next((each for each in self.asked if each.id == id), None)
        if not question:
            chosen = names.index(name) if name else None
            question = Question(id, text, names, chosen, way_round, is_a_list, subject)
            self.asked.append(question := question._replace(chosen=self.answer_now(question)))
        return None if question.chosen is None else options[names[question.chosen]]

    def ask(
        self,
        text: str,
        options: Mapping[str, Value],
        way_round: str = "",
        guess: str = "",
        subject: str = "",
    ) -> Value:
        if (value := self.offer(text, options, way_round, guess, subject=subject)) is None:
            raise Unanswered(sentences(text, way_round))
        return value

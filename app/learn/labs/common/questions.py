"""The labs' questions. A beat gives each its name and its prompt."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from app.core.mixture import Answer
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion

typed = partial(TypedQuestion, "", "")


def wrong(answers: Mapping[Mistake, Answer | None]) -> list[WrongRule]:
    return [WrongRule(mistake, answer) for mistake, answer in answers.items()]


def choice(
    truth: str | Callable[[Any], str], *options: Option, why: str = "", idea: str = ""
) -> Callable[[Any], ChoiceQuestion]:
    def question(experiment: Any) -> ChoiceQuestion:
        right = truth if isinstance(truth, str) else truth(experiment)
        return ChoiceQuestion("", "", right, options, why=why, idea=idea)

    return question

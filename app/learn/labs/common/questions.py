"""The labs' questions. A beat gives each its name and its prompt."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from app.core.mixture import Answer
from app.engine.mistake import Mistake, WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.i18n import _

typed = partial(TypedQuestion, "", "")


def _translated(mistake: Mistake) -> Mistake:
    return replace(mistake, looks_like=_(mistake.looks_like), advice=_(mistake.advice))


def wrong(answers: Mapping[Mistake, Answer | None]) -> list[WrongRule]:
    """For mistakes whose texts are marked with `N_`."""
    return [WrongRule(_translated(mistake), answer) for mistake, answer in answers.items()]


def choice(
    truth: str | Callable[[Any], str], *options: Option, why: str = "", idea: str = ""
) -> Callable[[Any], ChoiceQuestion]:
    """For texts that are marked with `N_`."""

    def question(experiment: Any) -> ChoiceQuestion:
        listed = [
            Option(value, _(text), feedback and _(feedback), mistake and _translated(mistake))
            for value, text, feedback, mistake in options
        ]
        right = truth if isinstance(truth, str) else truth(experiment)
        return ChoiceQuestion("", "", right, listed, why=why and _(why), idea=idea)

    return question

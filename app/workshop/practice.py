"""Mastery by skill, and the choice of the next problem."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.record import REVEAL_EVENT, Entry, Record
from app.workshop.exercise import Exercise
from app.workshop.fields import ANSWERS, CLASS, POSTERIOR, T
from app.workshop.generator import Case, case_of, generate, seed_for
from app.workshop.guide import UNSEEN, unseen_seed

STREAK = 2
PREFIX = "practice/"
ALSO_PRACTICE = (UNSEEN,)  # activities that count toward mastery, beside those with the prefix


class Skill(NamedTuple):
    name: str
    cases: Sequence[Case]
    answers: Sequence[Field] = ANSWERS


_CLASS_AND_T = (CLASS, T)
SKILLS = (
    Skill("Recover t", [Case.UNIQUE], _CLASS_AND_T),
    Skill("Carry the forecast", [Case.UNIQUE, Case.REVERSED, Case.BETWEEN_MARKERS], [POSTERIOR]),
    Skill("Reversed channel", [Case.REVERSED], _CLASS_AND_T),
    Skill("Between markers", [Case.BETWEEN_MARKERS], _CLASS_AND_T),
    Skill("Endpoints", [Case.ENDPOINT]),
    Skill("Many solutions", [Case.NOT_IDENTIFIED]),
    Skill("Total out of reach", [Case.OUT_OF_REACH]),
    Skill("Blind, and no fit", [Case.BLIND_NO_FIT]),
    Skill("No positives", [Case.ZERO_MASS]),
)


class PracticeProblem(Exercise):
    def __init__(self, seed: int) -> None:
        problem, _, scenario = generate(seed)
        super().__init__(f"{PREFIX}{seed}", "Practice", problem, scenario)
        self.seed = seed


def seed_of(activity_id: str) -> int:
    return int(activity_id.removeprefix(PREFIX))


def is_over(record: Record) -> bool:
    """Whether the student has finished a problem, or has given up on it."""
    return record.credited or record.revealed


class PastProblem(NamedTuple):
    seed: int
    right_at_first: Mapping[str, bool]  # by question, for those answered before any reveal
    revealed: bool


def history(learner: str, first_entries: Iterable[Entry]) -> list[PastProblem]:
    """The problems in the order they were started."""
    results: dict[str, dict[str, bool]] = {}
    for entry in first_entries:
        if not entry.after_reveal:
            right = entry.verdict == Verdict.CORRECT
            results.setdefault(entry.activity, {})[entry.question] = right
    return [
        PastProblem(
            unseen_seed(learner) if id == UNSEEN else seed_of(id), firsts, REVEAL_EVENT in firsts
        )
        for id, firsts in results.items()
    ]


@dataclass
class Mastery:
    skill: Skill
    streak: int = 0
    # When the skill was last tested, counted in problems. 0 is never.
    tested: int = 0

    @property
    def mastered(self) -> bool:
        return self.streak >= STREAK

    @property
    def missed(self) -> bool:
        return bool(self.tested) and not self.streak


def mastery(past_problems: Iterable[PastProblem]) -> list[Mastery]:
    """For each skill, its current run of problems that were right at the first Check."""
    skills = [Mastery(skill) for skill in SKILLS]
    for when, past in enumerate(past_problems, 1):
        tested = (each for each in skills if case_of(past.seed) in each.skill.cases)
        for each in tested:
            results = [past.right_at_first.get(answer.name) for answer in each.skill.answers]
            if all(results):
                each.streak, each.tested = each.streak + 1, when
            elif False in results or past.revealed:
                each.streak, each.tested = 0, when
    return skills


def next_seed(skills: Sequence[Mastery], salt: str) -> int:
    """A problem for the skill missed last. With none missed, any skill not yet mastered."""
    if missed := [each for each in skills if each.missed]:
        targets = [max(missed, key=lambda each: each.tested)]
    else:
        targets = [each for each in skills if not each.mastered] or list(skills)
    return seed_for(salt, [case for each in targets for case in each.skill.cases])

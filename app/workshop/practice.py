"""Mastery by skill, and the choice of the next problem."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.workshop.board import ANSWERS
from app.workshop.exercise import Exercise
from app.workshop.generator import Case, case_of, seed_for

STREAK = 2
PREFIX = "practice/"


class Skill(NamedTuple):
    name: str
    cases: Sequence[Case]
    answers: Sequence[str] = ANSWERS


_T = ("class", "t")
SKILLS = (
    Skill("Recover t", [Case.UNIQUE], _T),
    Skill("Carry the forecast", [Case.UNIQUE, Case.REVERSED, Case.BETWEEN_MARKERS], ["posterior"]),
    Skill("Reversed channel", [Case.REVERSED], _T),
    Skill("Between markers", [Case.BETWEEN_MARKERS], _T),
    Skill("Endpoints", [Case.ENDPOINT]),
    Skill("Many solutions", [Case.NOT_IDENTIFIED]),
    Skill("Total out of reach", [Case.OUT_OF_REACH]),
    Skill("Blind, and no fit", [Case.BLIND_MISS]),
    Skill("No positives", [Case.ZERO_MASS]),
)


class Tried(NamedTuple):
    """One problem's first attempts: right or wrong by field, of those made before any reveal."""

    seed: int
    firsts: Mapping[str, bool]
    revealed: bool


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


def practice_problem(seed: int) -> Exercise:
    problem = Exercise.from_seed(f"{PREFIX}{seed}", "Practice", seed)
    problem.sheet = "practice/problem"
    return problem


def mastery(history: Iterable[Tried]) -> list[Mastery]:
    """Each skill's run of problems answered right at the first Check, from oldest to newest."""
    standing = [Mastery(skill) for skill in SKILLS]
    for when, tried in enumerate(history, 1):
        for each in (each for each in standing if case_of(tried.seed) in each.skill.cases):
            marks = [tried.firsts.get(answer) for answer in each.skill.answers]
            if all(marks):
                each.streak, each.tested = each.streak + 1, when
            elif False in marks or tried.revealed:
                each.streak, each.tested = 0, when
    return standing


def next_seed(standing: Sequence[Mastery], salt: str) -> int:
    """A problem for the skill missed last. With none missed, any skill not yet mastered."""
    missed = [each for each in standing if each.missed]
    if missed:
        aims = [max(missed, key=lambda each: each.tested)]
    else:
        aims = [each for each in standing if not each.mastered] or list(standing)
    return seed_for(salt, [case for each in aims for case in each.skill.cases])

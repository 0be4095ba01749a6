"""Mastery by skill, and the choice of the next problem."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from app.core.mixture import Problem
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.record import HINT_EVENT, REVEAL_EVENT, Entry, Record
from app.workshop.exercise import Exercise
from app.workshop.fields import ANSWERS, CLASS, POSTERIOR, T
from app.workshop.generator import Case, generate, seed_for
from app.workshop.guide import UNSEEN, unseen_seed

STREAK = 2
RECENT = 10  # problems, whose numbers earn no mastery if they come up again
MAX_DRAWS = 200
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


@dataclass
class Mastery:
    skill: Skill
    streak: int = 0
    # When the skill was last tested, counted in entries of the record. 0 is never.
    tested: int = 0

    @property
    def mastered(self) -> bool:
        return self.streak >= STREAK

    @property
    def missed(self) -> bool:
        return bool(self.tested) and not self.streak


@dataclass
class PastProblem:
    """A problem that the student has checked an answer to, or has seen the solution of."""

    case: Case
    is_repeat: bool  # its numbers were those of a recent problem, so it can only be missed
    right_at_first: dict[str, bool] = field(default_factory=dict)  # by question
    revealed: bool = False
    # By name, each skill that it has tested, and whether the student got that right.
    results: dict[str, bool] = field(default_factory=dict)

    def result_for(self, skill: Skill) -> bool | None:
        """None while it does not count either way."""
        answers = [self.right_at_first.get(answer.name) for answer in skill.answers]
        if all(answers):
            return None if self.is_repeat else True
        return False if self.revealed or False in answers else None


class History:
    """A student's practice. Each skill moves at the moment when an answer or a reveal tests it."""

    def __init__(self, learner: str, first_entries: Iterable[Entry]) -> None:
        self.skills = [Mastery(skill) for skill in SKILLS]
        self.past: dict[str, PastProblem] = {}  # by activity id
        self._seen: dict[Problem, None] = {}  # the one worked on last is last
        for when, entry in enumerate(first_entries, 1):
            if entry.verdict != HINT_EVENT and not entry.after_reveal:
                is_unseen = entry.activity == UNSEEN
                self._add(
                    entry, unseen_seed(learner) if is_unseen else seed_of(entry.activity), when
                )

    def _is_recent(self, problem: Problem) -> bool:
        return problem in islice(reversed(self._seen), RECENT)

    def _add(self, entry: Entry, seed: int, when: int) -> None:
        problem, case, _ = generate(seed)
        past = self.past.setdefault(entry.activity, PastProblem(case, self._is_recent(problem)))
        self._seen.pop(problem, None)
        self._seen[problem] = None
        if entry.verdict == REVEAL_EVENT:
            past.revealed = True
        else:
            past.right_at_first[entry.question] = entry.verdict == Verdict.CORRECT
        for each in self.skills:
            if case not in each.skill.cases or each.skill.name in past.results:
                continue
            if (right := past.result_for(each.skill)) is not None:
                past.results[each.skill.name] = right
                each.streak, each.tested = each.streak + 1 if right else 0, when

    def _wanted_cases(self) -> list[Case]:
        """Those of the skill missed last. With none missed, of any skill not yet mastered."""
        if missed := [each for each in self.skills if each.missed]:
            targets = [max(missed, key=lambda each: each.tested)]
        else:
            targets = [each for each in self.skills if not each.mastered] or self.skills
        return [case for each in targets for case in each.skill.cases]

    def next_seed(self, salt: str) -> int:
        """A problem with new numbers. Some cases have few, and then the oldest comes back."""
        cases, last_seen = self._wanted_cases(), {each: n for n, each in enumerate(self._seen)}
        repeats = {}
        for draw in range(MAX_DRAWS):
            seed = seed_for(f"{salt} {len(self.past)} {draw}", cases)
            if (problem := generate(seed).problem) not in last_seen:
                return seed
            repeats[last_seen[problem]] = seed
        return repeats[min(repeats)]

"""Mastery by skill, and the choice of the next problem."""

import re
from collections.abc import Iterable, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from app.core.mixture import Problem
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.record import HINT_EVENT, REVEAL_EVENT, Entry, Record
from app.i18n import N_
from app.learn.board.exercise import Exercise
from app.learn.board.fields import ANSWERS, CLASS, POSTERIOR, T
from app.learn.generator import ALL_SEEDS, Case, Generated, generate, realistic_seed_for, seed_for
from app.learn.guide import UNSEEN, unseen_seed
from app.learn.scenarios import PLAIN

STREAK = 2
RECENT = 10  # problems, whose numbers earn no mastery if they come up again
MAX_DRAWS = 200
# To name an edge case is to give its answers. So a student can only choose all of them, mixed.
SPECIAL = "special"
PRACTICE, PREFIX = "practice", "practice/"  # its page in a plan, and the start of a problem's id
PROBLEMS_TO_SOLVE = 3  # before that page is done
_PROBLEM_ID = re.compile(f"{PREFIX}(0|[1-9][0-9]{{0,9}})")
ALSO_PRACTICE = (UNSEEN,)  # activities that count toward mastery, beside those with the prefix


class Level(IntEnum):
    """Practice stays at a level until its skills are mastered."""

    REALISTIC = auto()
    HARDER = auto()
    EDGE_CASES = auto()


class Skill(NamedTuple):
    id: str
    name: str
    level: Level
    cases: Sequence[Case]
    answers: Sequence[Field] = ANSWERS

    @property
    def choice(self) -> str:
        """What a student chooses, in order to practise it."""
        return SPECIAL if self.level is Level.EDGE_CASES else self.id


_CLASS_AND_T = (CLASS, T)
_INNER_ANSWERS = (Case.UNIQUE, Case.REVERSED, Case.BETWEEN_MARKERS)
SKILLS = (
    Skill("base-rate", N_("Find the base rate"), Level.REALISTIC, [Case.UNIQUE], _CLASS_AND_T),
    Skill("forecast", N_("Find the forecast"), Level.REALISTIC, _INNER_ANSWERS, [POSTERIOR]),
    Skill("reversed", N_("A reversed detector"), Level.HARDER, [Case.REVERSED], _CLASS_AND_T),
    Skill("between", N_("Other fractions"), Level.HARDER, [Case.BETWEEN_MARKERS], _CLASS_AND_T),
    Skill("endpoint", N_("All in one state"), Level.EDGE_CASES, [Case.ENDPOINT]),
    Skill("many", N_("Many mixes match"), Level.EDGE_CASES, [Case.NOT_IDENTIFIED]),
    Skill("out-of-reach", N_("A count out of reach"), Level.EDGE_CASES, [Case.OUT_OF_REACH]),
    Skill("blind-no-fit", N_("Blind, with no match"), Level.EDGE_CASES, [Case.BLIND_NO_FIT]),
    Skill("no-flags", N_("Nothing is flagged"), Level.EDGE_CASES, [Case.ZERO_MASS]),
)
SPECIAL_SKILLS = tuple(skill for skill in SKILLS if skill.choice == SPECIAL)


class PracticeProblem(Exercise):
    page_id = PRACTICE

    def __init__(self, seed: int) -> None:
        super().__init__(f"{PREFIX}{seed}", N_("Practice"), generate(seed).story)
        self.seed = seed


practice_problem = lru_cache(maxsize=1024)(PracticeProblem)


def is_problem_id(id: str) -> bool:
    return bool(_PROBLEM_ID.fullmatch(id)) and seed_of(id) < ALL_SEEDS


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
    first_mastered_at: float | None = None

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
    # By id, each skill that it has tested, and whether the student got that right.
    results: dict[str, bool] = field(default_factory=dict)

    def result_for(self, skill: Skill) -> bool | None:
        """None while it does not count either way."""
        answers = [self.right_at_first.get(answer.name) for answer in skill.answers]
        if all(answers):
            return None if self.is_repeat else True
        return False if self.revealed or False in answers else None


class History:
    """A student's practice. Each skill moves at the moment when an answer or a reveal tests it."""

    def __init__(self, learner: str, first_entries: Iterable[Entry] = ()) -> None:
        self.learner, self.entries = learner, 0
        self.skills = [Mastery(skill) for skill in SKILLS]
        self.past: dict[str, PastProblem] = {}  # by activity id
        self._seen: dict[Problem, int] = {}  # when each was last worked on, in that order
        self._add_all(first_entries)

    def followed_by(self, first_entries: Sequence[Entry]) -> "History":
        """A copy that goes on with these entries, and so need not go through the earlier ones."""
        later = copy(self)
        later.skills = list(map(copy, self.skills))
        later.past, later._seen = dict(self.past), dict(self._seen)
        for id in {entry.activity for entry in first_entries} & self.past.keys():
            later.past[id] = deepcopy(self.past[id])
        later._add_all(first_entries)
        return later

    def _add_all(self, first_entries: Iterable[Entry]) -> None:
        for entry in first_entries:
            self.entries += 1
            if entry.verdict != HINT_EVENT and not entry.after_reveal:
                is_unseen = entry.activity == UNSEEN
                seed = unseen_seed(self.learner) if is_unseen else seed_of(entry.activity)
                self._add(entry, seed, self.entries)

    def _is_recent(self, problem: Problem) -> bool:
        return problem in islice(reversed(self._seen), RECENT)

    def _add(self, entry: Entry, seed: int, when: int) -> None:
        story, case = generate(seed)
        problem = story.problem
        past = self.past.setdefault(entry.activity, PastProblem(case, self._is_recent(problem)))
        self._seen.pop(problem, None)
        self._seen[problem] = when
        if entry.verdict == REVEAL_EVENT:
            past.revealed = True
        else:
            past.right_at_first[entry.question] = entry.verdict == Verdict.CORRECT
        for each in self.skills:
            if case not in each.skill.cases or each.skill.id in past.results:
                continue
            if (right := past.result_for(each.skill)) is not None:
                past.results[each.skill.id] = right
                each.streak, each.tested = each.streak + 1 if right else 0, when
                if each.mastered and each.first_mastered_at is None:
                    each.first_mastered_at = entry.at

    @property
    def mastery_times(self) -> list[float]:
        """When each skill that was ever mastered was first mastered, earliest first."""
        return sorted(at for each in self.skills if (at := each.first_mastered_at) is not None)

    def _wanted_skills(self, chosen: str) -> list[Skill]:
        """The skill missed last. With none missed, those of the easiest level that is left."""
        among = [each for each in self.skills if each.skill.choice == chosen]
        if not among and self.past.keys() <= {*ALSO_PRACTICE}:
            return [SKILLS[0]]  # the first problem is easy, whatever came before
        among = among or self.skills
        if missed := [each for each in among if each.missed]:
            return [max(missed, key=lambda each: each.tested).skill]
        left = [each.skill for each in among if not each.mastered]
        easiest = [skill for skill in left if skill.level is left[0].level]
        return easiest or [each.skill for each in among]

    def next_seed(self, salt: str, chosen: str = "") -> int:
        """A problem with new numbers. Some cases have few, and then the oldest comes back."""
        skills: Sequence[Skill] = self._wanted_skills(chosen)
        is_mixed = seed_for(f"{salt} {len(self.past)}") % 2
        if is_mixed and all(skill.choice == SPECIAL for skill in skills):
            skills = SPECIAL_SKILLS  # so that what is left to master does not tell the answer
        repeats = {}
        for draw in range(MAX_DRAWS):
            seed = _seed_to_practise(skills, f"{salt} {len(self.past)} {draw}")
            if (problem := generate(seed).problem) not in self._seen:
                return seed
            repeats[problem] = seed
        return repeats[min(repeats, key=self._seen.__getitem__)]


def _seed_to_practise(skills: Sequence[Skill], name: str) -> int:
    if all(skill.level is Level.REALISTIC for skill in skills):
        return realistic_seed_for(name)
    cases = [case for skill in skills for case in skill.cases]
    seeds = (seed_for(f"{name} {draw}", cases) for draw in count())
    return next(seed for seed in seeds if _is_easy_to_picture(generate(seed)))


def _is_easy_to_picture(generated: Generated) -> bool:
    """It has a story and small counts. Only one case needs a rate of 0 or 1."""
    story, case = generated
    is_extreme = (
        any(rate in (0, 1) for rate in story.problem.channel) and case is not Case.ZERO_MASS
    )
    return story.scenario is not PLAIN and story.size <= 1000 and not is_extreme


def page_of(activity_id: str) -> str:
    """Each practice problem is an activity of its own, and all of them make one page."""
    return PRACTICE if is_problem_id(activity_id) else activity_id

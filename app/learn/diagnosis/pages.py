"""The pages on which forward problems are worked: one with a story, or three for practice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from hashlib import sha256
from random import Random

from app.core.diagnosis import Diagnosis
from app.core.mixture import Channel
from app.engine.beat import Text
from app.engine.field import HINT, ChoiceSetting
from app.engine.question import ChoiceQuestion
from app.i18n import N_, _, with_commas
from app.learn.board.forecast_guess import guess_at_chance
from app.learn.diagnosis.case import Case, Topic
from app.learn.diagnosis.questions import POSITIVE_VALUE, Part, lucky_mistakes, parts_of
from app.learn.generator import pick
from app.learn.labs.common.beat import Changes, LabBeat, LabSnapshot, LabTask
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.common.lab import About, Lab
from app.learn.scenarios import DIAGNOSTIC, Scenario
from app.learn.teachable import RoomQuestion

GUESS = "guess"
# The number of a beat's problem on its page.
_CASE = ChoiceSetting("case", dict.fromkeys("123", ""), shared=False)
_PRACTICE_TITLES = (N_("Problem 1"), N_("Problem 2"), N_("Problem 3"))
_TAKEAWAYS = {
    Topic.PREDICTIVE_VALUES: N_(
        "Sensitivity and specificity belong to the test. The predictive values also depend on the "
        "prevalence, so they change from place to place."
    ),
    Topic.LIKELIHOOD_RATIOS: N_(
        "A likelihood ratio does not depend on the prevalence, so you can take it to a new place. "
        "It multiplies the odds, and not the probability."
    ),
    Topic.SECOND_TEST: N_(
        "The second test starts from what the first one showed. This needs the two results to be "
        "independent, given the true state. A test that repeats its own mistakes adds nothing."
    ),
}


def _saying(message: str, case: Case) -> str:
    return case.say(message)


def _beat(part: Part, number: str = "") -> LabBeat:
    return LabBeat(
        f"{part.id}-{number}" if number else part.id,
        part.title,
        partial(_saying, part.prompt),
        picture=part.picture,
        start={_CASE: number or _CASE.default},
        question=part.question,
        hints=[partial(_saying, hint) for hint in part.hints],
    )


def _telling(case: Case, title: Text, number: str = "") -> LabBeat:
    return LabBeat(
        f"story-{number}" if number else "story",
        title,
        lambda it: it.statement,
        picture="first_test",
        start={_CASE: number or _CASE.default},
        story=case.words.setting,
    )


class DiagnosisPage(Lab):
    """Each task is a run of questions about one case."""

    def __init__(self, id: str, cases: Sequence[Case], *tasks: LabTask) -> None:
        self.cases, self.topic = cases, cases[0].topic
        blurb = N_("Practise the usual problems of a diagnostic test, with new numbers each time.")
        about = About("", blurb, "", _TAKEAWAYS[self.topic])
        apparatus = Apparatus([_CASE], lambda values: cases[int(values[_CASE]) - 1])
        start: Changes = {_CASE: str(len(cases))}
        end = LabBeat("takeaway", N_("What you found"), "", picture="results", start=start)
        *earlier, last = tasks
        super().__init__(id, about, apparatus, *earlier, last._replace(beats=[*last.beats, end]))

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.topic.label

    @property
    def instruction(self) -> str:  # type: ignore[override]
        return ""

    @property
    def introduction(self) -> Iterable[str]:
        """The problem, and what is asked about it."""
        case = self.cases[0]
        asked = with_commas(part.heading for part in parts_of(case))
        return [case.words.setting, case.statement, _("Work out: %(asked)s.", asked=asked)]

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        """Away from its page, a question must also name what it asks for."""
        for each in super().questions_for_the_room():
            if each.is_prediction:
                yield replace(each, is_guess=True, opens_its_page=True)
            else:
                yield replace(
                    each,
                    prompt=_("%(title)s: %(question)s", title=each.title, question=each.prompt),
                )

    def beat_for(self, part: Part, case: Case) -> LabBeat | None:
        """The beat that asks that about that case, if one does."""
        number = self.cases.index(case) + 1
        return self.beat_with_id.get(part.id) or self.beat_with_id.get(f"{part.id}-{number}")


def _guess(case: Case) -> ChoiceQuestion:
    chance = case.diagnosis.positive_value
    assert isinstance(chance, Fraction)
    return replace(guess_at_chance(chance), context=case.statement)


class ToldCase(DiagnosisPage):
    """It opens with the instructor's story and a guess. Each question is a task."""

    def __init__(self, id: str, case: Case) -> None:
        opening = [_telling(case, lambda _case: self.title)]
        if isinstance(case.diagnosis.positive_value, Fraction):
            prompt = partial(_saying, POSITIVE_VALUE.prompt)
            title = N_("Make a quick guess")
            opening.append(LabBeat(GUESS, title, prompt, picture="first_test", prediction=_guess))
        first, *others = (LabTask(it.id, it.title, [_beat(it)]) for it in parts_of(case))
        super().__init__(id, [case], first._replace(beats=[*opening, *first.beats]), *others)

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.cases[0].words.title or self.topic.label

    def apply(
        self, before: LabSnapshot, name: str, value: str, *, committed: bool = True
    ) -> LabSnapshot:
        """The guess closes when its answer, or help toward it, has been seen."""
        after = super().apply(before, name, value, committed=committed)
        guess, answer = self.beat_with_id.get(GUESS), after.checks[POSITIVE_VALUE.id]
        can_see = answer.passed or after.solution_shown or after.state[HINT]
        return guess.bet(before).close(before, after) if guess and can_see else after

    def task_helped_by(self, help_id: str) -> str:
        """The counts that help with one question also answer the others."""
        return ""


@lru_cache(maxsize=1024)
def random_case(topic: Topic, name: str, words: Scenario = DIAGNOSTIC[0]) -> Case:
    """Round percents at which no wrong rule is right. A name always gives the same numbers."""
    rng = Random(sha256(name.encode()).digest())
    while True:
        choices = ((70, 75, 80, 85, 90, 95), (2, 4, 5, 10, 15, 20), (1, 2, 4, 5, 10, 20))
        a, b, t = (Fraction(pick(rng, percents), 100) for percents in choices)
        case = Case(words, Diagnosis(Channel(a, b), t), topic)
        if not any(lucky_mistakes(case)):
            return case


def practice_id(topic: Topic) -> str:
    return f"diagnosis/{topic}"


@lru_cache(maxsize=1024)
def practice_page(topic: Topic, id: str, learner: str = "") -> DiagnosisPage:
    cases = [random_case(topic, f"{learner} {id} {words.id}", words) for words in DIAGNOSTIC]
    tasks = (
        LabTask(
            f"problem-{number}",
            title,
            [_telling(case, title, number), *(_beat(it, number) for it in parts_of(case))],
        )
        for number, title, case in zip("123", _PRACTICE_TITLES, cases, strict=True)
    )
    return DiagnosisPage(id, cases, *tasks)


told_case = lru_cache(maxsize=512)(ToldCase)

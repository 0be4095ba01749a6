"""The eight kinds of short question. Every answer and every wrong option comes from the core.

Stored answers depend on which numbers a student has, so the lists of numbers never change.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from typing import ClassVar

from app.core.mixture import HALF, Answer, Channel, Keyword, Problem, solve
from app.digests import digest
from app.display.numbers import whole_percent
from app.engine.idea import Idea
from app.engine.mistake import Mistake
from app.engine.problem_id import ProblemKind
from app.engine.question import ChoiceQuestion, Option
from app.i18n import ENGLISH, _, local_number, ngettext, sentences, thousands, using
from app.learn.board import mistakes
from app.learn.ideas.stories import Story

UNKNOWN = "unknown"  # the value of “I do not know”
GAP = Fraction(4, 100)  # at least, between any two options

_SHORT = ProblemKind("short", "{numbers}")

Numbers = Mapping[str, Fraction]
WrongShares = Sequence[tuple[Answer, Mistake | None]]


def _percents(*values: int) -> list[Fraction]:
    return [Fraction(value, 100) for value in values]


def _share(answer: Answer) -> Fraction:
    assert isinstance(answer, Fraction)
    return answer


def _channel(numbers: Numbers) -> Channel:
    return Channel(numbers["a"], numbers["b"])


def _value(answer: Answer) -> str:
    """It is what the option says in English, so that the markup cannot tell which one is right."""
    if not isinstance(answer, Fraction):
        return answer
    with using(ENGLISH):
        return whole_percent(answer)


def _points_value(share: Fraction) -> str:
    return f"{float(100 * share):g}"


def _points(share: Fraction) -> str:
    return local_number(_points_value(share))


def _by_points(share: Fraction) -> str:
    # A number with decimals takes the plural.
    count = int(100 * share) if (100 * share).denominator == 1 else 2
    return ngettext(
        "By %(points)s percentage point",
        "By %(points)s percentage points",
        count,
        points=_points(share),
    )


class ShortProblem:
    """A kind of question. It has no words until it is asked."""

    name: ClassVar[str]
    idea: ClassVar[Idea]

    def candidates(self) -> Iterator[Numbers]:
        raise NotImplementedError

    @cached_property
    def versions(self) -> Sequence[Numbers]:
        return list(self.candidates())

    def ask(self, name: str, story: Story, numbers: Numbers) -> ChoiceQuestion:
        shown = {key: whole_percent(value) for key, value in numbers.items()}
        question = self.question(lambda text: _(text, **shown), story, numbers)
        listed = ", ".join(f"{key} = {_value(value)}" for key, value in numbers.items())
        problem_id = _SHORT.id(story=story.id, numbers=listed)

        def place(option: Option) -> tuple[bool, str]:
            """In any fixed order, the right answer would nearly always be in the same place."""
            return option.value in list(Keyword), digest(f"{problem_id} {option.value}")

        return ChoiceQuestion(
            name,
            question.prompt,
            question.truth,
            (*sorted(question.options, key=place), Option(UNKNOWN, _("I do not know"))),
            hint=question.hint,
            why=question.why,
            context=sentences(_(story.rates, **shown), question.context),
            problem_id=problem_id,
            idea=self.idea,
        )

    def question(self, say: Callable[[str], str], story: Story, numbers: Numbers) -> ChoiceQuestion:
        """`say` translates one of the story's sentences, and puts the numbers into it."""
        raise NotImplementedError


class _ShareProblem(ShortProblem):
    """Its answer is a share. All such questions offer the same two words, so these are no clue."""

    def truth(self, numbers: Numbers) -> Answer:
        raise NotImplementedError

    def wrong_shares(self, numbers: Numbers) -> WrongShares:
        raise NotImplementedError

    def told(self, story: Story) -> Sequence[str]:
        """The last one asks the question."""
        raise NotImplementedError

    def hint(self) -> str:
        raise NotImplementedError

    def why(self, numbers: Numbers) -> str:
        raise NotImplementedError

    def _shares(self, numbers: Numbers) -> dict[Fraction, Mistake | None]:
        answers = ((self.truth(numbers), None), *self.wrong_shares(numbers))
        return {share: mistake for share, mistake in answers if isinstance(share, Fraction)}

    @cached_property
    def versions(self) -> Sequence[Numbers]:
        def are_apart(numbers: Numbers) -> bool:
            shares = self._shares(numbers)
            is_told = _value(self.truth(numbers)) in map(_value, numbers.values())
            gaps = (abs(x - y) for x, y in combinations(shares, 2))
            return len(shares) == 4 and min(gaps) >= GAP and not is_told

        return list(filter(are_apart, self.candidates()))

    def question(self, say: Callable[[str], str], story: Story, numbers: Numbers) -> ChoiceQuestion:
        truth, (*told, prompt) = self.truth(numbers), map(say, self.told(story))
        shares = [
            Option(
                _value(share),
                _("About %(share)s", share=whole_percent(share)),
                self.hint(),
                mistake,
            )
            for share, mistake in self._shares(numbers).items()
        ]
        swapped = None if isinstance(truth, Fraction) else mistakes.SWAPPED
        words = {
            Keyword.NOT_IDENTIFIED: _("Many different shares are possible"),
            Keyword.INCOMPATIBLE: _("No share is possible with these numbers"),
        }
        return ChoiceQuestion(
            self.name,
            prompt,
            _value(truth),
            (*shares, *(Option(word, text, self.hint(), swapped) for word, text in words.items())),
            hint=self.hint(),
            why=self.why(numbers),
            context=sentences(*told),
        )


_HITS, _FALSE_ALARMS = _percents(70, 75, 80, 85, 90, 95), _percents(5, 10, 15, 20)
_RARE = _percents(2, 4, 5, 8, 10)


class Forecast(_ShareProblem):
    name, idea = "forecast", Idea.POSITIVE_RESULT

    def candidates(self) -> Iterator[Numbers]:
        return ({"a": a, "b": b, "t": t} for a, b, t in product(_HITS, _FALSE_ALARMS, _RARE))

    def truth(self, numbers: Numbers) -> Answer:
        return _channel(numbers).table(numbers["t"]).posterior

    def wrong_shares(self, numbers: Numbers) -> WrongShares:
        a, b = _channel(numbers)
        return (
            (a, mistakes.A_FOR_POSTERIOR),
            (numbers["t"], mistakes.T_FOR_POSTERIOR),
            (a - b, mistakes.DIFFERENCE),
        )

    def told(self, story: Story) -> Sequence[str]:
        return story.base_rate, story.ask_forecast

    def hint(self) -> str:
        return _("Imagine 10,000 cases. How many are picked out rightly, and how many wrongly?")

    def why(self, numbers: Numbers) -> str:
        table = _channel(numbers).table(numbers["t"])
        true, false = (thousands(int(10_000 * each)) for each in (table.s_pos, table.n_pos))
        return _(
            "Of 10,000 cases, %(true)s are picked out rightly and %(false)s wrongly. "
            "So the right ones are about %(share)s of all that are picked out.",
            true=true,
            false=false,
            share=whole_percent(_share(table.posterior)),
        )


class MovedForecast(Forecast):
    name, idea = "moved", Idea.OLD_FORECAST

    def candidates(self) -> Iterator[Numbers]:
        for numbers, source in product(super().candidates(), _percents(30, 40, 60)):
            forecast = _share(_channel(numbers).table(source).posterior)
            yield {**numbers, "source": source, "forecast": forecast}

    def wrong_shares(self, numbers: Numbers) -> WrongShares:
        return (
            *super().wrong_shares(numbers)[:2],
            (numbers["forecast"], mistakes.SOURCE_POSTERIOR),
        )

    def told(self, story: Story) -> Sequence[str]:
        return story.old_forecast, *super().told(story)

    def hint(self) -> str:
        return _(
            "The two places have different mixes. Start again from the true share in the new one."
        )


class BaseRate(_ShareProblem):
    name, idea = "base-rate", Idea.POSITIVE_SHARE

    def candidates(self) -> Iterator[Numbers]:
        rates = product(
            _percents(60, 70, 80, 90), _percents(20, 30), _percents(10, 20, 30, 60, 70, 80)
        )
        return ({"a": a, "b": b, "r": Channel(a, b).forward(t)} for a, b, t in rates)

    def truth(self, numbers: Numbers) -> Answer:
        return solve(Problem(_channel(numbers), numbers["r"])).t

    def wrong_shares(self, numbers: Numbers) -> WrongShares:
        (a, b), r = _channel(numbers), numbers["r"]
        return (
            (r, mistakes.R_FOR_T),
            (r - b, mistakes.UNSCALED),
            (r / a, mistakes.NO_FALSE_POSITIVES),
        )

    def told(self, story: Story) -> Sequence[str]:
        return story.observed, story.ask_base_rate

    def hint(self) -> str:
        return _("What share would you observe if the true share were 0%%? And at 100%%?")

    def why(self, numbers: Numbers) -> str:
        return _(
            "At a true share of 0%% you would observe %(b)s, and at 100%% you would observe %(a)s. "
            "The observed %(r)s lies %(t)s of the way between these.",
            t=whole_percent(_share(self.truth(numbers))),
            **{name: whole_percent(value) for name, value in numbers.items()},
        )


class Blind(BaseRate):
    name, idea = "blind", Idea.BLIND_TEST

    def candidates(self) -> Iterator[Numbers]:
        return (dict.fromkeys("abr", rate) for rate in _percents(*range(10, 95, 5)))

    def wrong_shares(self, numbers: Numbers) -> WrongShares:
        others = (Fraction(0), numbers["r"], Fraction(1))
        return (*((it, mistakes.ONE_WITNESS) for it in others), (HALF, mistakes.BLIND_HALF))

    def why(self, numbers: Numbers) -> str:
        return _("The two rates are equal, so you observe the same at every true share.")


class Impossible(BaseRate):
    name, idea = "impossible", Idea.IMPOSSIBLE_COUNT

    def candidates(self) -> Iterator[Numbers]:
        rates = product(_HITS, _percents(25, 30, 35, 40), _percents(5, 10, 15, 20))
        return ({"a": a, "b": b, "r": r} for a, b, r in rates)

    def wrong_shares(self, numbers: Numbers) -> WrongShares:
        clamped = ((Fraction(end), mistakes.CLAMPED) for end in (0, 1))
        return (*clamped, (numbers["r"], mistakes.R_FOR_T), (HALF, None))

    def why(self, numbers: Numbers) -> str:
        return _(
            "Even at a true share of 0%% you would observe %(b)s, so no share gives as little as "
            "%(r)s. One of the given numbers must be wrong.",
            b=whole_percent(numbers["b"]),
            r=whole_percent(numbers["r"]),
        )


class Rise(ShortProblem):
    name, idea = "rise", Idea.WEAK_TEST

    def candidates(self) -> Iterator[Numbers]:
        for b, gap, step in product(
            _percents(20, 30, 40), _percents(10, 20, 25), _percents(2, 3, 4)
        ):
            r = b + gap / 5
            numbers = {"a": b + gap, "b": b, "r": r, "higher": r + step}
            if step / gap not in numbers.values():  # or copying a number would be right
                yield numbers

    def question(self, say: Callable[[str], str], story: Story, numbers: Numbers) -> ChoiceQuestion:
        (a, b), step = _channel(numbers), numbers["higher"] - numbers["r"]
        move = _share(_channel(numbers).sensitivity(step) or Fraction())
        hint = _("How far does the observed share move if the true one goes from 0%% to 100%%?")
        rises = {step * (a - b): mistakes.DELTA_R_MULTIPLIED, step: mistakes.DELTA_R_FOR_DELTA_T}
        offered = {**rises, move: None, 2 * move: None}
        options = [
            Option(_points_value(it), _by_points(it), hint, mistake)
            for it, mistake in offered.items()
        ]
        why = _(
            "The whole way from 0%% to 100%% moves the observed share by only %(gap)s percentage "
            "points. So a rise of %(step)s in the observed share is a rise of %(move)s in the "
            "true one.",
            gap=_points(a - b),
            step=_points(step),
            move=_points(move),
        )
        prompt, context = say(story.ask_rise), say(story.rise)
        return ChoiceQuestion(
            self.name, prompt, _points_value(move), options, hint=hint, why=why, context=context
        )


class Meaning(Rise):
    name = "meaning"

    def question(self, say: Callable[[str], str], story: Story, numbers: Numbers) -> ChoiceQuestion:
        step = numbers["higher"] - numbers["r"]
        move = _points(_channel(numbers).sensitivity(step) or Fraction())
        hint = _("Was anything sampled here, or did we only ask “what if”?")
        sure = _(
            "We can be 95%% sure that the true share is within %(move)s percentage points of our "
            "answer.",
            move=move,
        )
        options = (
            Option("interval", sure, hint, mistakes.SENSITIVITY_AS_INTERVAL),
            Option(
                "what-if",
                _("Any error in the observed share is made larger in our answer."),
            ),
            Option("bias", _("Our answer is %(move)s percentage points too high.", move=move)),
        )
        context = _(
            "We work out the true share from this observed share. If the observed share were "
            "%(step)s percentage points higher, our answer would be %(move)s percentage points "
            "higher.",
            step=_points(step),
            move=move,
        )
        return ChoiceQuestion(
            self.name,
            _("What does that tell you?"),
            "what-if",
            options,
            hint=hint,
            why=_("It says what an error would do. It does not say how large an error is likely."),
            context=sentences(say(story.observed), context),
        )


class Proof(ShortProblem):
    name, idea = "proof", Idea.FIT

    def candidates(self) -> Iterator[Numbers]:
        return BaseRate().candidates()

    def question(self, say: Callable[[str], str], story: Story, numbers: Numbers) -> ChoiceQuestion:
        hint = _("Could other rates, with another true share, give the same observed share?")
        options = (
            Option("yes", _("Yes, because the match is exact."), hint, mistakes.FIT_AS_PROOF),
            Option("if-many", _("Yes, if very many were counted."), hint, mistakes.FIT_AS_PROOF),
            Option("no", _("No, however many were counted.")),
        )
        fits = _(
            "A true share of %(t)s gives exactly that result. "
            "The two rates were measured a year earlier.",
            t=whole_percent(_share(BaseRate().truth(numbers))),
        )
        return ChoiceQuestion(
            self.name,
            _("Does the match prove that the two rates have not changed?"),
            "no",
            options,
            hint=hint,
            why=_(
                "Other rates with another true share give the same result. "
                "Only checking some cases can tell."
            ),
            context=sentences(say(story.observed), fits),
        )


PROBLEMS: Sequence[ShortProblem] = (
    *(Forecast(), BaseRate(), MovedForecast(), Blind()),
    *(Impossible(), Rise(), Meaning(), Proof()),
)

"""The story, from its first beat to its last."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from app.core.mixture import HALF
from app.display.numbers import whole_count, whole_percent
from app.engine.question import ChoiceQuestion, Option
from app.i18n import N_, _, lazy, sentences
from app.learn.board.forecast_guess import guess_at_chance
from app.learn.labs.common.beat import Changes, LabBeat, LabTask
from app.learn.start.town import COUNTED, REPEATS, SICK, TEST, Town

_NEW_TOWN: Changes = {COUNTED: "280"}
_NEW_TOWN_SOLVED: Changes = {**_NEW_TOWN, SICK: "200"}
_FIRST_COIN_TRIAL = 200


@dataclass(frozen=True, eq=False, kw_only=True)
class StoryBeat(LabBeat):
    onward: str = ""  # the words on the button that leaves it
    reveals: Callable[[Town], Fraction] | None = None  # the chance that the beat before asked for


def _positives(town: Town) -> dict[str, str]:
    counts = town.counts
    return {"sick": whole_count(counts.s_pos), "positive": whole_count(counts.positive)}


def _who_is_sick(town: Town) -> str:
    return _("Of the %(positive)s people who test positive, %(sick)s are sick.", **_positives(town))


def _guess_at_first_result(town: Town) -> ChoiceQuestion:
    return guess_at_chance(town.chance, lazy(_who_is_sick, town))


FIRST_FACTS = N_(
    "One person in 100 has the illness. The test is right 95 times in 100, for the sick and for "
    "the healthy."
)
FIRST_QUESTION = N_("How likely is it that you are sick?")
FIRST_GUESS = StoryBeat(
    "guess",
    N_("You tested positive. Are you sick?"),
    lazy(sentences, FIRST_FACTS, FIRST_QUESTION),
    picture="hundred",
    prediction=_guess_at_first_result,
)
FIRST_ANSWER = StoryBeat(
    "sorted",
    "",
    N_(
        "Imagine that a whole town takes the test. You are one of the 118 who are positive, and "
        "only 19 of them are sick. The other 99 had a false alarm."
    ),
    picture="positives",
    reveals=lambda town: town.chance,
    onward=N_("Why so many false alarms?"),
)
_SURPRISE = [
    FIRST_GUESS,
    FIRST_ANSWER,
    StoryBeat(
        "why",
        N_("Almost everyone is healthy"),
        N_(
            "The test makes a mistake for just 5 in every 100 healthy people. But there are 1,980 "
            "of them, so that is 99 false alarms. There are only 19 true ones."
        ),
        picture="everyone",
        onward=N_("What if the illness were common?"),
    ),
    StoryBeat(
        "common",
        N_("Make the illness more common"),
        N_("The test stays the same. Drag the slider until most of the positive people are sick."),
        picture="positives",
        controls=[SICK],
        goal=lambda town: town.chance > HALF,
        feedback=lambda town: _(
            "Only %(chance)s of the positive people are sick. Keep going until it is over 50%%.",
            chance=whole_percent(town.chance),
        ),
        explanation=lambda town: _(
            "A positive result now means a %(chance)s chance. So you must know how common the "
            "illness is in the town. That is called the base rate.",
            chance=whole_percent(town.chance),
        ),
        solution=N_("Make more than 5 people in 100 sick."),
        onward=N_("Would a second test help?"),
    ),
]

_SECOND_TEST = [
    StoryBeat(
        "again",
        N_("You take a second test"),
        N_(
            "The illness is rare again. These 118 people take a different test, which is just as "
            "good. You are positive again. How likely is it now that you are sick?"
        ),
        picture="positives",
        prediction=lambda town: guess_at_chance(
            town.second_chance, N_("About 23 people are positive twice, and about 18 are sick.")
        ),
    ),
    StoryBeat(
        "retested",
        "",
        N_(
            "The faded people are now negative. Almost all the sick are positive again. But few "
            "healthy people are unlucky twice, so most of the false alarms are gone."
        ),
        picture="retested",
        reveals=lambda town: town.second_chance,
        onward=N_("Does that always work?"),
    ),
    StoryBeat(
        "repeats",
        N_("What if both tests make the same mistakes?"),
        N_(
            "Suppose that one medicine causes the false alarms in both tests. Drag the slider "
            "until the second result is always the same as the first."
        ),
        picture="retested",
        controls=[REPEATS],
        goal=lambda town: town.repeats == 1,
        feedback=lambda town: _(
            "Now two positive results mean %(chance)s.", chance=whole_percent(town.second_chance)
        ),
        explanation=lambda town: _(
            "You are back at %(chance)s. A second test helps only if it makes different mistakes.",
            chance=whole_percent(town.second_chance),
        ),
        solution=N_("Drag the slider to its right end."),
        onward=N_("How do we know the base rate?"),
    ),
]


def _guess_at_the_sick(town: Town) -> ChoiceQuestion:
    options = [Option(count, count) for count in ("20", "100", "200", "280", "400")]
    # Translators: “They” are the sick people.
    why = N_("They give 190 of the positive results, and the healthy people give the other 90.")
    return ChoiceQuestion("", "", str(town.really_sick), options, why=why)


def _gap(town: Town) -> str:
    numbers = {"positive": whole_count(town.counts.positive), "gap": whole_count(town.surplus)}
    if town.surplus > 0:
        return _("That gives %(positive)s positive results, which is %(gap)s too many.", **numbers)
    return _("That gives %(positive)s positive results, which is %(gap)s too few.", **numbers)


LAST_GUESS = StoryBeat(
    "forecast",
    N_("You test positive in this town"),
    N_(
        "In the first town, a positive result meant 16%%. The test is the same here. How likely "
        "is it that you are sick?"
    ),
    picture="everyone",
    start=_NEW_TOWN_SOLVED,
    prediction=_guess_at_first_result,
)
LAST_ANSWER = StoryBeat(
    "told",
    "",
    N_(
        "The illness is more common here, so you cannot use the first town's 16%%. Each town needs "
        "its own answer."
    ),
    picture="positives",
    start=_NEW_TOWN_SOLVED,
    reveals=lambda town: town.chance,
    onward=N_("Can you always work backwards?"),
)
_BACKWARDS = [
    StoryBeat(
        "town",
        N_("In a new town, nobody knows how many are sick"),
        N_(
            "All 2,000 people take the same test as before, and 280 are positive. How many of the "
            "2,000 do you think are really sick?"
        ),
        picture="unsorted",
        start=_NEW_TOWN,
        prediction=_guess_at_the_sick,
    ),
    StoryBeat(
        "matched",
        N_("Work backwards"),
        N_(
            "Start with 20 sick people, as in the first town. Drag the slider until the positive "
            "people fill the space up to the line, at 280."
        ),
        picture="matching",
        start=_NEW_TOWN,
        controls=[SICK],
        goal=lambda town: not town.surplus,
        feedback=_gap,
        explanation=N_(
            "The answer is 200, because no other number gives this count. You found the base rate, "
            "10 in 100, from the results alone."
        ),
        solution=N_("Make 200 people sick."),
        onward=N_("What does my result mean here?"),
    ),
    LAST_GUESS,
    LAST_ANSWER,
]

_LIMITS = [
    StoryBeat(
        "coin",
        N_("A test that is only a coin toss"),
        N_(
            "With this test, half of the sick people are positive, and so are half of the healthy "
            "people. It gave 1,000 positives. Drag the slider. Do other numbers fit too?"
        ),
        picture="matching",
        start={TEST: "coin", COUNTED: "1000", SICK: str(_FIRST_COIN_TRIAL)},
        controls=[SICK],
        goal=lambda town: town.sick != _FIRST_COIN_TRIAL,
        feedback=N_("With 200 sick people, the count fits."),
        explanation=N_(
            "Every number fits. This test cannot find the base rate, however many people take it."
        ),
        solution=N_("Move the slider to any other number."),
        onward=N_("One last town"),
    ),
    StoryBeat(
        "impossible",
        N_("An impossible count"),
        N_(
            "This town uses the good test, and reports only 40 positives. Drag the slider, and "
            "get as near to 40 as you can."
        ),
        picture="matching",
        start={COUNTED: "40", SICK: "100"},
        controls=[SICK],
        goal=lambda town: not town.sick,
        feedback=_gap,
        explanation=N_(
            "Even with nobody sick, you expect 100 false alarms. No number fits, so either the "
            "report is wrong or the test has changed."
        ),
        solution=N_("Make nobody sick."),
        onward=N_("What have I learned?"),
    ),
    StoryBeat("takeaway", N_("What you can now do"), "", picture="guesses"),
]

TASKS = (
    LabTask("surprise", N_("Read a positive result"), _SURPRISE),
    LabTask("second-test", N_("Take a second test"), _SECOND_TEST),
    LabTask("backwards", N_("Work back to the base rate"), _BACKWARDS),
    LabTask("limits", N_("Find the limits"), _LIMITS),
)

"""The wrong rules that students follow, and what each gives on a problem.

No advice states the answer: feedback also shows while solutions are withheld. A mistake
that has a phrase is told through `Scenario.reword`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import (
    EVERY_CELL,
    HALF,
    MARKERS,
    N_ROW,
    POSITIVES,
    S_ROW,
    TICKETS,
    Answer,
    Cells,
    Keyword,
    Problem,
    eighths,
    population_size,
    solve,
)
from app.engine.mistake import Mistake, WrongRule
from app.i18n import N_
from app.learn.scenarios import EVERYWHERE, FINDING_T, ON_BOARD, phrase


@dataclass(frozen=True)
class TicketMistake(Mistake):
    """A mistake that divides the wrong cells of the table, which the board can highlight."""

    numerator: Cells
    denominator: Cells


_AMONG_FLAGGED = phrase(
    EVERYWHERE, "Look only at the {positive} {cases}, and ask what share of them is {s}."
)

R_FOR_T = TicketMistake(
    "r-for-t",
    N_("r taken for t"),
    phrase(FINDING_T, "This may be the share of {cases} that were {positive}."),
    phrase(
        FINDING_T,
        "Being {positive} is not the same as being {s}. The {detector} makes mistakes both ways.",
    ),
    POSITIVES,
    EVERY_CELL,
)
SOURCE_FRACTION = Mistake(
    "source-fraction",
    N_("source fraction kept"),
    phrase(FINDING_T, "This may be the share in {source}."),
    phrase(FINDING_T, "The {detector} is the same here, but the mix can be different."),
)
OTHER_STATE = TicketMistake(
    "other-state",
    N_("share of N given"),
    phrase(EVERYWHERE, "This may be the share that is {n}."),
    N_("Check which of the two states you counted."),
    N_ROW,
    EVERY_CELL,
)
UNSCALED = Mistake(
    "unscaled",
    N_("r − b not scaled"),
    phrase(FINDING_T, "This may be only the rise in the {positive} share."),
    phrase(FINDING_T, "Compare that rise with the whole rise, from all {n} to all {s}."),
)
NO_FALSE_POSITIVES = Mistake(
    "no-false-positives",
    N_("positives from N ignored"),
    phrase(FINDING_T, "This may be the answer if only {s_cases} were {positive}."),
    phrase(FINDING_T, "Some {n_cases} are {positive} too."),
)
ONE_WITNESS = Mistake(
    "one-witness",
    N_("one witness taken for the answer"),
    N_("This may be the value in one mix that matches."),
    N_("Would every mix that matches give the same value?"),
)
BLIND_HALF = Mistake(
    "blind-half",
    N_("1/2 for a blind channel"),
    N_("This may be a fifty-fifty guess."),
    N_("Having no evidence does not make 1/2 the answer."),
)
CLAMPED = Mistake(
    "clamped",
    N_("clamped to 0 or 1"),
    N_("This may be the nearest mix."),
    N_("Build that mix and compare its count with the observed one. It must match exactly."),
)
RAW_INVERSE = Mistake(
    "raw-inverse",
    N_("raw inverse reported"),
    N_("This may be the raw result of the formula (r − b)/(a − b)."),
    N_("The algebra is right, but no population has that share. So can any mix give the count?"),
)
MARKER_COUNT = Mistake(
    "marker-count",
    N_("a number of markers given"),
    N_("This may be a number of markers."),
    N_("Say how many of the 8 markers, as in “5 of 8”."),
)
CASE_COUNT = Mistake(
    "case-count",
    N_("a count given for a share"),
    phrase(FINDING_T, "This may be a number of {cases}."),
    N_("Say what the number is out of, as in “2 of 5”."),
)
MARKERS_OF_CASES = Mistake(
    "markers-of-cases",
    N_("markers divided by tickets"),
    phrase(FINDING_T, "This may be a number of markers divided by a number of {cases}."),
    phrase(FINDING_T, "Each marker stands for 4 {cases}. Use the same unit for both numbers."),
)
ODDS = Mistake(
    "odds",
    N_("odds given for a share"),
    phrase(EVERYWHERE, "This may be the {s_cases} divided by the {n_cases}."),
    N_("A share is out of both kinds together, so add them before you divide."),
)
SAME_SHARE_TWICE = Mistake(
    "same-share-twice",
    N_("one mix counted as several"),
    N_("This may be the same mix, counted more than once."),
    N_("Only the number of markers in each row matters. Does another number give the same count?"),
)
SOURCE_POSTERIOR = Mistake(
    "source-posterior",
    N_("source posterior copied"),
    phrase(ON_BOARD, "This may be the forecast from {source}."),
    phrase(ON_BOARD, "A forecast depends on the mix. Count the {positive} {cases} in this one."),
)
A_FOR_POSTERIOR = TicketMistake(
    "a-for-posterior",
    N_("a taken for P(S|+)"),
    phrase(EVERYWHERE, "This may be the share of {s_cases} that are {positive}."),
    _AMONG_FLAGGED,
    ("s_pos",),
    S_ROW,
)
JOINT = TicketMistake(
    "joint",
    N_("a·t not divided by r"),
    phrase(EVERYWHERE, "This may be the share of all {cases} that are both {s} and {positive}."),
    _AMONG_FLAGGED,
    ("s_pos",),
    EVERY_CELL,
)
T_FOR_POSTERIOR = TicketMistake(
    "t-for-posterior",
    N_("t taken for P(S|+)"),
    phrase(EVERYWHERE, "This may be the share of all {cases} that are {s}."),
    _AMONG_FLAGGED,
    S_ROW,
    EVERY_CELL,
)
R_FOR_POSTERIOR = TicketMistake(
    "r-for-posterior",
    N_("r taken for P(S|+)"),
    phrase(ON_BOARD, "This may be the share of {cases} that were {positive}."),
    _AMONG_FLAGGED,
    POSITIVES,
    EVERY_CELL,
)
DIFFERENCE = Mistake(
    "difference",
    N_("a − b taken for P(S|+)"),
    N_("This may be the difference between the two rates."),
    _AMONG_FLAGGED,
)
SPECIFICITY = TicketMistake(
    "specificity",
    N_("1 − b taken for P(S|+)"),
    phrase(EVERYWHERE, "This may be the share of {n_cases} that are {negative}."),
    _AMONG_FLAGGED,
    ("n_neg",),
    N_ROW,
)
ZERO_FOR_UNDEFINED = Mistake(
    "zero-for-undefined",
    N_("0 for undefined"),
    phrase(ON_BOARD, "This may be the number of {positive} {s_cases}."),
    phrase(
        ON_BOARD,
        "A share would divide it by 0 {positive} {cases}, which is not possible. Choose a word.",
    ),
)
SWAPPED = Mistake(
    "swapped",
    N_("not identified and incompatible swapped"),
    N_("This may be a swap of “not identified” and “incompatible”."),
    N_(
        "The first means that many mixes match, and the second that none does. How many can "
        "you build?"
    ),
)
UNDEFINED_WITH_MASS = Mistake(
    "undefined-with-mass",
    N_("undefined although + has mass"),
    N_("This may be your way to say that you cannot tell."),
    phrase(ON_BOARD, "But “undefined” is for 0 out of 0, and here some {cases} are {positive}."),
)
UNDEFINED_T = Mistake(
    "undefined-t",
    N_("undefined for t"),
    N_("This may be your way to say that you cannot tell."),
    phrase(
        FINDING_T, "But “undefined” is for 0 out of 0, and this share is out of all the {cases}."
    ),
)
UNDEFINED_WITHOUT_TABLE = Mistake(
    "undefined-without-table",
    N_("undefined although no table exists"),
    N_("This may be your way to say that there is no answer."),
    N_("But “undefined” is for 0 out of 0. First ask whether any mix matches."),
)
INCOMPATIBLE_FOR_UNDEFINED = Mistake(
    "incompatible-for-undefined",
    N_("incompatible for undefined"),
    phrase(ON_BOARD, "This may be “incompatible” used because nothing is {positive}."),
    N_("That word means that no mix matches. If one does, look at what you would divide by."),
)
REVERSED_REFUSED = Mistake(
    "reversed-refused",
    N_("incompatible because a < b"),
    phrase(
        FINDING_T,
        "This may be the idea that {s_cases} must be {positive} more often than {n_cases}.",
    ),
    phrase(
        FINDING_T,
        "A reversed {detector} is still useful. Try the two extreme mixes and compare their "
        "counts.",
    ),
)
NO_WHOLE_MARKER = Mistake(
    "no-whole-marker",
    N_("incompatible because no whole marker fits"),
    N_("This may be the idea that the answer must be a whole number of markers."),
    N_("The markers are only a picture. A mix can lie between two of them."),
)
SENSITIVITY_AS_INTERVAL = Mistake(
    "sensitivity-as-interval",
    N_("sensitivity read as a confidence interval"),
    N_("This may be a confusion with the error of a sample."),
    N_("We chose this change ourselves. A confidence interval must come from data."),
)
FIT_AS_PROOF = Mistake(
    "fit-as-proof",
    N_("fit read as proof of invariance"),
    N_("This may be a match mistaken for a proof."),
    N_("Other rates with another mix can give the very same count. What could tell them apart?"),
)
DELTA_R_FOR_DELTA_T = Mistake(
    "delta-r-for-delta-t",
    N_("Δr taken for Δt"),
    N_("This may be the change in the flagged share itself."),
    N_("Count how many flags one marker adds when it moves. How many markers must move?"),
)
DELTA_R_MULTIPLIED = Mistake(
    "delta-r-multiplied",
    N_("Δr multiplied by a − b"),
    N_("This may be a multiplication where you need a division."),
    N_("That turns a change in the mix into a change in the flags. You need the other direction."),
)
ONE_BRANCH = Mistake(
    "one-branch",
    N_("one branch only"),
    N_("This may be the flagged scratched parts alone."),
    N_("Some normal parts are flagged too. Add their branch."),
)
# The advice for these assumes that the answer is a number.
MISCOUNTS = (
    *(R_FOR_T, SOURCE_FRACTION, UNSCALED, NO_FALSE_POSITIVES, MARKER_COUNT),
    *(SOURCE_POSTERIOR, A_FOR_POSTERIOR, JOINT, T_FOR_POSTERIOR, R_FOR_POSTERIOR),
    *(DIFFERENCE, SPECIFICITY),
)


def class_rules(problem: Problem) -> Iterator[WrongRule]:
    """Wrong uses of the two class keywords, which any of the three fields can show."""
    solution = solve(problem)
    if solution.kind is Keyword.NOT_IDENTIFIED:
        yield WrongRule(SWAPPED, Keyword.INCOMPATIBLE)
    if solution.kind is Keyword.INCOMPATIBLE:
        yield WrongRule(SWAPPED, Keyword.NOT_IDENTIFIED)
        yield WrongRule(UNDEFINED_WITHOUT_TABLE, Keyword.UNDEFINED)
    if isinstance(solution.t, Fraction):
        if problem.channel.a < problem.channel.b:
            yield WrongRule(REVERSED_REFUSED, Keyword.INCOMPATIBLE)
        if eighths(solution.t).denominator > 1:
            yield WrongRule(NO_WHOLE_MARKER, Keyword.INCOMPATIBLE)


def _count_rule(problem: Problem, share: Fraction) -> Iterator[WrongRule]:
    """A count that is less than 2 could be meant as a probability."""
    if (count := share * population_size(problem)) >= 2:
        yield WrongRule(CASE_COUNT, count)


def t_rules(problem: Problem, source: Fraction = HALF) -> Iterator[WrongRule]:
    (a, b), r = problem
    solution = solve(problem)
    yield from class_rules(problem)
    if isinstance(solution.t, Fraction):
        yield from _count_rule(problem, solution.t)
    if population_size(problem) == TICKETS:
        # The true number of cases is named as that alone.
        counts = (n for n in range(2, MARKERS + 1) if Fraction(n, TICKETS) != solution.t)
        yield from (WrongRule(MARKER_COUNT, Fraction(n)) for n in counts)
    if solution.t == Fraction(1, MARKERS):
        yield WrongRule(MARKER_COUNT, Fraction(1))
    if problem.channel.blind:
        yield WrongRule(BLIND_HALF, HALF)
    if solution.kind is Keyword.INCOMPATIBLE:
        yield WrongRule(CLAMPED, Fraction(0))
        yield WrongRule(CLAMPED, Fraction(1))
        if solution.raw_inverse is not None:
            yield WrongRule(RAW_INVERSE, solution.raw_inverse)
    else:
        yield WrongRule(UNDEFINED_T, Keyword.UNDEFINED)
    if solution.kind is Keyword.NOT_IDENTIFIED:
        # Every number fits here, so matching a formula would be a coincidence.
        yield WrongRule(ONE_WITNESS, None)
        return
    yield WrongRule(R_FOR_T, r)
    yield WrongRule(SOURCE_FRACTION, source)
    if isinstance(solution.t, Fraction):
        yield WrongRule(OTHER_STATE, 1 - solution.t)
    yield WrongRule(UNSCALED, r - b)
    if a and b:
        yield WrongRule(NO_FALSE_POSITIVES, r / a)


def posterior_rules(problem: Problem, source: Fraction = HALF) -> Iterator[WrongRule]:
    (a, b), r = problem
    solution = solve(problem)
    if solution.posterior is Keyword.UNDEFINED:
        yield WrongRule(ZERO_FOR_UNDEFINED, Fraction(0))
        yield WrongRule(INCOMPATIBLE_FOR_UNDEFINED, Keyword.INCOMPATIBLE)
    else:
        yield from class_rules(problem)
    if r and solution.kind is not Keyword.INCOMPATIBLE:
        yield WrongRule(UNDEFINED_WITH_MASS, Keyword.UNDEFINED)
    if solution.posterior is Keyword.NOT_IDENTIFIED:
        yield WrongRule(ONE_WITNESS, None)
        return
    gives: list[tuple[Mistake, Answer]] = [
        (A_FOR_POSTERIOR, a),
        (SOURCE_POSTERIOR, problem.channel.table(source).posterior),
    ]
    if isinstance(solution.t, Fraction):
        yield from _count_rule(problem, a * solution.t)
        gives += [(JOINT, a * solution.t), (T_FOR_POSTERIOR, solution.t)]
    gives += [(R_FOR_POSTERIOR, r), (DIFFERENCE, a - b), (SPECIFICITY, 1 - b)]
    for mistake, value in gives:
        if isinstance(value, Fraction) and (value or r):
            yield WrongRule(mistake, value)


class Slips(NamedTuple):
    """More wrong rules for each question.

    Generated problems avoid the rules above, so adding one there would change what a seed gives.
    """

    kind: tuple[WrongRule, ...] = ()
    t: tuple[WrongRule, ...] = ()
    posterior: tuple[WrongRule, ...] = ()


def slips(problem: Problem) -> Slips:
    t, posterior = solve(problem).t, solve(problem).posterior
    if not isinstance(t, Fraction) or not isinstance(posterior, Fraction):
        return Slips()
    if population_size(problem) != TICKETS:
        return Slips((), _odds_rule(t), _odds_rule(posterior))
    return Slips(
        (WrongRule(SAME_SHARE_TWICE, Keyword.NOT_IDENTIFIED),),
        (*_odds_rule(t), WrongRule(MARKERS_OF_CASES, eighths(t) / TICKETS)),
        _odds_rule(posterior),
    )


def _odds_rule(share: Fraction) -> tuple[WrongRule, ...]:
    return (WrongRule(ODDS, share / (1 - share)),) if share < 1 else ()

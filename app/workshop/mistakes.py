"""The wrong rules that students follow, and what each gives on a problem.

No advice states the answer: feedback also shows while solutions are withheld.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from app.core.mixture import (
    EVERY_CELL,
    HALF,
    N_ROW,
    POSITIVES,
    S_ROW,
    Answer,
    Cells,
    Keyword,
    Problem,
    eighths,
    solve,
)
from app.engine.mistake import Mistake, WrongRule


@dataclass(frozen=True)
class TicketMistake(Mistake):
    """A mistake that divides the wrong cells of the table, which the board can highlight."""

    numerator: Cells
    denominator: Cells


_AMONG_POSITIVES = "Keep only the + tickets, and ask what share of them is S."

R_FOR_T = TicketMistake(
    "r-for-t",
    "r taken for t",
    "r, the share of positive reports",
    "Reports are not states: N can report + and S can report −. Which mixture produces that r?",
    POSITIVES,
    EVERY_CELL,
)
SOURCE_FRACTION = Mistake(
    "source-fraction",
    "source fraction kept",
    "the source's share of S",
    "The channel carries over to deployment. The mixture need not.",
)
OTHER_STATE = TicketMistake(
    "other-state",
    "share of N given",
    "1 − t, the share of N",
    "Check which state you counted, and which rate is a.",
    N_ROW,
    EVERY_CELL,
)
UNSCALED = Mistake(
    "unscaled",
    "r − b not scaled",
    "r − b",
    "That is how far r stands from an all-N population. Compare it with the whole way, a − b.",
)
NO_FALSE_POSITIVES = Mistake(
    "no-false-positives",
    "positives from N ignored",
    "r/a",
    "That credits every + to S, but N reports + too, at rate b.",
)
ONE_WITNESS = Mistake(
    "one-witness",
    "one witness taken for the answer",
    "what one witness gives",
    "Move a marker and watch the + total. Does anything single out your mixture?",
)
BLIND_HALF = Mistake(
    "blind-half",
    "1/2 for a blind channel",
    "a fifty-fifty guess for a blind channel",
    "Having no evidence is not evidence for 1/2. Try other mixtures and watch the + total.",
)
CLAMPED = Mistake(
    "clamped",
    "clamped to 0 or 1",
    "an answer clamped to the edge of [0, 1]",
    "Build that mixture and compare its + total with r. Nearest is not the same as fitting.",
)
RAW_INVERSE = Mistake(
    "raw-inverse",
    "raw inverse reported",
    "the raw inverse (r − b)/(a − b)",
    "The algebra is right, but no population has that share. What does that say about r?",
)
SOURCE_POSTERIOR = Mistake(
    "source-posterior",
    "source posterior copied",
    "the source forecast",
    "A forecast depends on the mixture as well as the channel. Count again in deployment.",
)
A_FOR_POSTERIOR = TicketMistake(
    "a-for-posterior",
    "a taken for P(S|+)",
    "a, which is P(+|S)",
    f"That divides by all of S. {_AMONG_POSITIVES}",
    ("s_pos",),
    S_ROW,
)
JOINT = TicketMistake(
    "joint",
    "a·t not divided by r",
    "a·t, the S+ cell",
    f"That divides by everyone. {_AMONG_POSITIVES}",
    ("s_pos",),
    EVERY_CELL,
)
T_FOR_POSTERIOR = TicketMistake(
    "t-for-posterior",
    "t taken for P(S|+)",
    "t, the share of S before any report",
    _AMONG_POSITIVES,
    S_ROW,
    EVERY_CELL,
)
R_FOR_POSTERIOR = TicketMistake(
    "r-for-posterior",
    "r taken for P(S|+)",
    "r, the share of positive reports",
    _AMONG_POSITIVES,
    POSITIVES,
    EVERY_CELL,
)
DIFFERENCE = Mistake(
    "difference",
    "a − b taken for P(S|+)",
    "a − b",
    f"That measures the channel and ignores the mixture. {_AMONG_POSITIVES}",
)
SPECIFICITY = TicketMistake(
    "specificity",
    "1 − b taken for P(S|+)",
    "1 − b, which is P(−|N)",
    f"That is a share of N. {_AMONG_POSITIVES}",
    ("n_neg",),
    N_ROW,
)
ZERO_FOR_UNDEFINED = Mistake(
    "zero-for-undefined",
    "0 for undefined",
    "the count of S+ tickets",
    "A share needs something to be a share of. How many + tickets are there at all?",
)
SWAPPED = Mistake(
    "swapped",
    "not identified and incompatible swapped",
    "a swap of “not identified” and “incompatible”",
    "One means that many mixtures fit, the other that none does. How many can you build?",
)
UNDEFINED_WITH_MASS = Mistake(
    "undefined-with-mass",
    "undefined although + has mass",
    "“undefined” used for “I cannot tell”",
    "That word is for conditioning on something that never happens, and here + does happen.",
)
UNDEFINED_T = Mistake(
    "undefined-t",
    "undefined for t",
    "“undefined” used for “I cannot tell”",
    "Every population has a share of S. Ask how many values of it fit.",
)
UNDEFINED_WITHOUT_TABLE = Mistake(
    "undefined-without-table",
    "undefined although no table exists",
    "“undefined” used too early",
    "That word describes a table with no + tickets. First ask whether any table fits.",
)
INCOMPATIBLE_FOR_UNDEFINED = Mistake(
    "incompatible-for-undefined",
    "incompatible for undefined",
    "“incompatible” used for an empty + column",
    "That word says no table fits. If one does, look at what P(S|+) would divide by.",
)
REVERSED_REFUSED = Mistake(
    "reversed-refused",
    "incompatible because a < b",
    "the idea that a must exceed b",
    "A reversed channel still informs. All that matters is whether r lies between a and b.",
)
NO_WHOLE_MARKER = Mistake(
    "no-whole-marker",
    "incompatible because no whole marker fits",
    "the idea that t must be a whole number of markers",
    "Markers are only a picture. Type any fraction as your trial t, and one will split.",
)
SENSITIVITY_AS_INTERVAL = Mistake(
    "sensitivity-as-interval",
    "sensitivity read as a confidence interval",
    "sensitivity mistaken for a confidence interval",
    "We chose Δr ourselves. With no sample and no sample size, no confidence level goes with it.",
)
FIT_AS_PROOF = Mistake(
    "fit-as-proof",
    "fit read as proof of invariance",
    "a fit mistaken for proof",
    "A changed channel with another mixture can give the very same r. What could tell them apart?",
)
DELTA_R_FOR_DELTA_T = Mistake(
    "delta-r-for-delta-t",
    "Δr taken for Δt",
    "Δr itself",
    "Moving one marker shifts t by 1/8, but shifts r by less. How many must move?",
)
DELTA_R_MULTIPLIED = Mistake(
    "delta-r-multiplied",
    "Δr multiplied by a − b",
    "Δr times a − b",
    "That turns a move in t into a move in r. Here you need the way back.",
)
ONE_BRANCH = Mistake(
    "one-branch",
    "one branch only",
    "the S branch alone",
    "N reports + as well. Add its branch.",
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


def t_rules(problem: Problem, source: Fraction = HALF) -> Iterator[WrongRule]:
    (a, b), r = problem
    solution = solve(problem)
    yield from class_rules(problem)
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
    gives: list[tuple[Mistake, Answer]] = [
        (SOURCE_POSTERIOR, problem.channel.table(source).posterior),
        (A_FOR_POSTERIOR, a),
    ]
    if isinstance(solution.t, Fraction):
        gives += [(JOINT, a * solution.t), (T_FOR_POSTERIOR, solution.t)]
    gives += [(R_FOR_POSTERIOR, r), (DIFFERENCE, a - b), (SPECIFICITY, 1 - b)]
    for mistake, value in gives:
        if isinstance(value, Fraction) and (value or r):
            yield WrongRule(mistake, value)

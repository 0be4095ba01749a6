"""What each goal asks for and what each sentence claims, worked out apart from the labs' code."""

import re
from fractions import Fraction as F
from itertools import combinations, compress

from tests.learn.labs.screen import number

NUMBER = r"((?:about )?−?[\d,]*\d(?:\.\d+)?%?)"


def is_about(text, value):
    return abs(number(text) - value) <= abs(value) / 100 + (F(1, 2) if abs(value) > 1 else 0)


def in_picture(screen, pattern):
    return number(re.search(pattern.replace("#", NUMBER), screen.picture)[1])


# Lab 1. A table is a list of (yeses, noes).


def table(s, side):
    return [(s[f"{side}1{x}"], s[f"{side}0{x}"]) for x in "1234"]


def shares(s, side):
    return [yes / (yes + no) for yes, no in table(s, side)]


def sizes(s, side):
    return [sum(group) / sum(map(sum, table(s, side))) for group in table(s, side)]


def orders(s):
    """For each two groups, whether their order is kept (1), tied (0) or swapped (−1)."""
    pairs = combinations(zip(shares(s, "p"), shares(s, "q"), strict=True), 2)
    return {((gap := (a[0] - b[0]) * (a[1] - b[1])) > 0) - (gap < 0) for a, b in pairs}


def factors(s, y):
    return {q[y] / p[y] for p, q in zip(table(s, "p"), table(s, "q"), strict=True)}


def is_outcome_shift(s):
    return len(factors(s, 0)) == len(factors(s, 1)) == 1


def only_the_order(s):
    same = shares(s, "p") == shares(s, "q") or sizes(s, "p") == sizes(s, "q")
    return orders(s) == {1} and not same and not is_outcome_shift(s)


def has_swap(s):
    filled = [x for x in range(4) if sum(table(s, "q")[x])]
    p, q = ([(t := table(s, side)[x])[0] / sum(t) for x in filled] for side in "pq")
    return any((p[i] - p[j]) * (q[i] - q[j]) < 0 for i, j in combinations(range(len(p)), 2))


# Lab 2.


def extra_yeses(s):
    return 100 * (s["trial"] - F(3, 20)) * (2 * s["c"] - 1)


# Lab 3 and lab 4.

ODDS = {"straight": F(1, 4), "bent": F(13, 37), "curved": F(1, 4)}
SIZES, DAMAGED = (400, 300, 200, 100), (20, 60, 100, 80)


def k(s):
    return 1 / s["ratio"] / ODDS[s.typed["shape"]]


def marks(s):
    """From group D to group A."""
    if s.typed["source"] == "noisy":
        found = [F(3, 10) + F(6, 10) * F(bad, n) for bad, n in zip(DAMAGED, SIZES, strict=True)]
    else:
        found = [
            F(37 * bad, 37 * bad + 13 * (n - bad)) for bad, n in zip(DAMAGED, SIZES, strict=True)
        ]
    return [*found[:3], found[3] * (1 - number(s.typed.get("spoiled", "0")))]


def found_by(s, heights):
    """Groups that tie are opened alike."""
    left, found = 1000 * s["budget"], 0
    for height in sorted(set(heights), reverse=True):
        bad, n = (sum(compress(it, [h == height for h in heights])) for it in (DAMAGED, SIZES))
        found, left = found + F(bad, n) * min(left, n), max(left - n, 0)
    return found


def best_found(s):
    return found_by(s, TODAY)


def opened(s, amounts=SIZES):
    return sum(s[f"g{x}"] * n for x, n in zip("1234", amounts, strict=True))


def extra_cost(s, heights, line):
    """Of opening the groups above the line, beyond the cheapest rule's cost."""
    costs = [(s["a0"] * (n - bad), s["a1"] * bad) for bad, n in zip(DAMAGED, SIZES, strict=True)]
    chosen = (it[height <= line] for it, height in zip(costs, heights, strict=True))
    return sum(chosen) - sum(map(min, costs))


TODAY = [F(bad, n) for bad, n in zip(DAMAGED, SIZES, strict=True)]


def line(s):
    return s["a0"] / (s["a0"] + s["a1"])


def regret(s):
    return extra_cost(s, marks(s), line(s))


# Labs 5 to 7.


def machine(s, *learners, shape="straight", weight=3):
    has_shape = s.typed.get("shape", "straight") == shape
    return s.typed["learner"] in learners and has_shape and s["ratio"] >= weight


def disagreement(s):
    return 0 if "agree everywhere" in s.picture else in_picture(s, "disagree on # of")


def holding(s):
    return in_picture(s, "# of these 25")


def shows_dust(s):
    return s["b"] < number(re.findall(f"{NUMBER} to", s.row("interval") + " ")[-1])


def column(s, name):
    return [s[name.replace("#", i)] for i in "123"]


def first_camera(s):
    columns = [[8, 1, 1], [1, 7, 2], [1, 2, 7]]
    is_fruit = (s.typed["states"], s.typed["cells"]) == ("3", "rates") and "bananas" in s.picture
    return is_fruit and [[10 * n for n in column(s, f"m#{j}")] for j in "123"] == columns


def sorts_two_fruits(s):
    return s.typed["states"] == "3" and [column(s, "m#1"), column(s, "m#2")] == [
        [1, 0, 0],
        [0, 1, 0],
    ]


def is_flat(s):
    return sorts_two_fruits(s) and column(s, "m#3") == [F(1, 2), F(1, 2), 0]


def aimed_at(s):
    ends = {"many": [F(1, 2), F(1, 2), 0], "cornered": [1, 0, 0]}
    return column(s, "m#2") if s.beat == "found-corner" else ends[s.beat]


# Lab 8.

OF_S, OF_N = (1, 2, 7, 20, 40, 30), (40, 30, 18, 7, 4, 1)


def extra_mistakes(s):
    t = in_picture(s, "of which # are scratched")
    made = [20 * (t * sum(OF_S[:n]) + (1 - t) * sum(OF_N[n:])) for n in range(7)]
    return made[int(s["cutoff"]) - 1] - min(made)


SURVEY, RULE = "q11 q12 q13 q14 q01 q02 q03 q04", "g1 g2 g3 g4 opened reorder"
REPORTS = "mu1 mu2 mu3 setup"
STRAIGHT = ("logit", "probit", "lda")

# For each goal, its own controls and what it asks for.
GOALS = {
    "labs/shift": {
        "reached": ("reach", lambda s: sum(table(s, "q")[3]) == 3 * sum(table(s, "p")[3])),
        "made-outcome": ("seek", lambda s: is_outcome_shift(s) and min(factors(s, 0)) > 1),
        "made-drift": ("misrecorded", lambda s: s["misrecorded"] == F(1, 10)),
        "made-covariate": (
            "reach misrecorded seek",
            lambda s: shares(s, "p") == shares(s, "q") and sizes(s, "p") != sizes(s, "q"),
        ),
        "made-cspd": ("reach misrecorded", lambda s: s["reach"] > 1 and only_the_order(s)),
        "made-none": (SURVEY, has_swap),
    },
    "labs/response": {
        "biased": ("c", lambda s: s["c"] == F(3, 4)),
        "asked": ("flip", lambda s: "This time" in s.picture),
        "matched": ("trial", lambda s: s["trial"] == F(3, 20) and s["c"] != F(1, 2)),
        "traded": ("c", lambda s: s["c"] == 2 * (1 - s["c"])),
        "tossed": ("c", lambda s: s["c"] == F(1, 2)),
    },
    "labs/case-control": {
        "found-zone": ("zone", lambda s: s["zone"] == 3),
        "matched": ("ratio", lambda s: s["ratio"] == 1),
        "slid": ("divisor", lambda s: s["divisor"] == k(s)),
        "weighted": (
            "case-share",
            lambda s: s["case-share"] / (1 - s["case-share"]) == ODDS[s.typed["shape"]],
        ),
        "assumed-rare": ("assumed", lambda s: s["assumed"] <= F(1, 100)),
    },
    "labs/decisions": {
        "spent": (RULE, lambda s: opened(s) == 1000 * s["budget"]),
        "built": (
            RULE,
            lambda s: opened(s) == 1000 * s["budget"] and opened(s, DAMAGED) == best_found(s),
        ),
        "cheapest": ("trial-threshold", lambda s: not extra_cost(s, TODAY, s["trial-threshold"])),
        "copied": ("own-threshold", lambda s: abs(s["own-threshold"] - line(s)) < F(1, 10**5)),
        "repaired": ("own-threshold", lambda s: not extra_cost(s, marks(s), s["own-threshold"])),
        "broken": ("spoiled", lambda s: found_by(s, marks(s)) < best_found(s)),
    },
    "labs/learners": {
        "drawn": (
            "own-line",
            lambda s: (
                in_picture(s, "puts # of") == min(map(int, s.page.words("#numbers td").split()))
            ),
        ),
        "weighted": ("ratio", lambda s: machine(s, "logit")),
        "fit-probit": ("ratio", lambda s: machine(s, "probit")),
        "fit-lda": ("ratio", lambda s: machine(s, "lda")),
        "fit-logit": ("ratio", lambda s: machine(s, "logit", shape="bent")),
        "fit-hard": ("ratio", lambda s: machine(s, "hard")),
        "fit-soft": ("ratio c", lambda s: machine(s, "soft") and s["c"] <= F(1, 20)),
        "fit-kernel": ("ratio kernel-c", lambda s: machine(s, "kernel") and s["kernel-c"] == 1),
        "fit-network": ("epochs", lambda s: machine(s, "network") and s["epochs"] == 2000),
        "fit-network-l2": ("epochs", lambda s: machine(s, "network-l2") and s["epochs"] == 2000),
    },
    "labs/samples": {
        "enlarged": ("n", lambda s: s["n"] >= 200),
        "strayed": ("draws", lambda s: in_picture(s, "# of [\\d,]+ fell outside") > 0),
        "weakened": ("a", lambda s: 0 < abs(s["a"] - s["b"]) <= F(1, 10)),
        "dusty": ("drift", lambda s: s.typed["drift"] in ("yes", "much")),
        "misled": ("n", lambda s: holding(s) <= 12),
        "exposed": ("labels", shows_dust),
        "known": ("own-b", lambda s: s["own-b"] == F(1, 100)),
    },
    "labs/states": {
        "found-corner": (REPORTS, lambda s: "One mix fits: 0% apples, 100% bananas" in s.picture),
        "outside": (REPORTS, lambda s: s["mu1"] >= F(9, 10) and "No mix fits" in s.picture),
        "many": ("m13 m23 m33 setup", lambda s: is_flat(s) and "Many mixes fit" in s.picture),
        "cornered": (REPORTS, lambda s: is_flat(s) and "One mix fits: 100% apples" in s.picture),
        "guessed": ("test", lambda s: s["test"] == 3),
        "corrected": ("digits-method", lambda s: "corrected:" in s.picture),
    },
    "labs/scores": {
        "cut": ("cutoff", lambda s: sum(OF_S[int(s["cutoff"]) - 1 :]) == 90),
        "rare": ("t", lambda s: s["t"] <= F(1, 20)),
        "fewest": ("cutoff", lambda s: not extra_mistakes(s)),
        "fewest-rare": ("cutoff", lambda s: not extra_mistakes(s)),
        "follows": ("t", lambda s: 7 * s["t"] >= 18 * (1 - s["t"])),
        "stepped": ("steps", lambda s: "guess of 20.0%" in s.picture),
        "broken": ("confidence", lambda s: s["confidence"] == 2),
        "misread": ("nines", lambda s: s["nines"] >= 60),
        "compared": ("method nines", lambda s: s.typed["method"] == "scores"),
    },
}

# For each pattern that a screen may say, what must then be so. `#` is a number, which is passed on.
CLAIMS = {
    "labs/shift": {
        "perfect copy|just like the town": lambda s: table(s, "p") == table(s, "q"),
        "has kept its share of yes": lambda s: shares(s, "p") == shares(s, "q"),
        "looks for extra people|Predict: the survey meets": lambda s: len(set(shares(s, "p"))) == 4,
        "finds fewer people": lambda s: max(factors(s, 0)) < 1,
        "This is (?:called )?outcome shift": is_outcome_shift,
        "Predict: # of people aged 60": lambda s, n: is_about(n, shares(s, "p")[3]),
        "oldest group, # are now": lambda s, n: is_about(n, shares(s, "q")[3]),
        "This is (?:called )?posterior drift": lambda s: (
            sizes(s, "p") == sizes(s, "q") and orders(s) == {1}
        ),
        "Only the order (?:is left|of the groups)": only_the_order,
        "none of the four kinds holds": lambda s: s.page.words("#numbers").count("It fails") == 4,
        "line only goes up": lambda s: "so CSPD holds" not in s.picture or not has_swap(s),
    },
    "labs/response": {
        "Nobody lies yet": lambda s: "Told to lie: 0." in s.picture,
        "Now # are told to be truthful": lambda s, n: is_about(n, s["c"]),
        "a yes may be a lie": lambda s: 0 < s["c"] < 1,
        "On average, # say yes": lambda s, n: (
            number(n) * 100 == in_picture(s, "On average, # would")
        ),
        "(?:Predict:|this school) # say yes": lambda s, n: is_about(
            n, F(17, 20) - F(7, 10) * s["c"]
        ),
        "gives # yeses too many": lambda s, n: is_about(n, extra_yeses(s)) and extra_yeses(s) > 0,
        "gives # yeses too few": lambda s, n: is_about(n, -extra_yeses(s)) and extra_yeses(s) < 0,
        "reveals too much": lambda s: s["c"] > F(2, 3),
        "You keep the promise": lambda s: F(1, 2) <= s["c"] < F(2, 3),
        "With the best coin|A cheat says yes with chance a": lambda s: "errors grow" in s.picture,
        "The coin is fair": lambda s: "Then 50% would say yes. In fact 50% said yes" in s.picture,
    },
    "labs/case-control": {
        "zone that has 1 sick person for every #": lambda s, n: is_about(
            n, in_picture(s, "Zone 3 has \\d+ sick and #") / in_picture(s, "Zone 3 has #")
        ),
        "far fewer healthy people": lambda s: "Zone 4 has" in s.picture,
        "now has # controls": lambda s, n: is_about(n, s["ratio"]),
        "All four dots rose": lambda s: in_picture(s, "odds are # times") > 1,
        "When does the study keep": lambda s: k(s) != 1,
        "town's dots bend|cannot turn a line|An offset could not": lambda s: (
            s.typed["shape"] != "straight" and "dots bend" in s.picture
        ),
        "can you get the town's line": lambda s: k(s) != 1,
        "too high": lambda s: s["divisor"] < k(s),
        "too low": lambda s: s["divisor"] > k(s),
        "The town's odds are # to #": lambda s, sick, healthy: (
            number(sick) / number(healthy) == ODDS[s.typed["shape"]]
        ),
        "The cases are # of the study": lambda s, n: is_about(n, 1 / (1 + s["ratio"])),
        "The controls are # of the study": lambda s, n: is_about(n, s["ratio"] / (1 + s["ratio"])),
        "close to the risk ratio": lambda s: in_picture(s, "risk ratio is #") > 13.8,
        "a smoker's real risk": lambda s: "The odds ratio is about 14.0" in s.picture,
    },
    "labs/decisions": {
        "time to open #": lambda s, n: is_about(n, 1000 * s["budget"]),
        "You can open # more": lambda s, n: is_about(n, 1000 * s["budget"] - opened(s)),
        "That is # too many": lambda s, n: is_about(n, opened(s) - 1000 * s["budget"]),
        "They are all wrong": lambda s: all(map(F.__ne__, marks(s), TODAY)),
        "their order is right|When do you find fewer|order has not changed": lambda s: (
            marks(s) == sorted(marks(s))
        ),
        "Its objective|too many parcels from the risky": lambda s: is_about(
            re.search(f"finds {NUMBER} of", s.picture)[1], best_found(s) / 260
        ),
        "(?:good parcel|wasted opening) costs #": lambda s, n: is_about(n, s["a0"]),
        "You can still save #": lambda s, n: is_about(
            n, extra_cost(s, TODAY, s["trial-threshold"])
        ),
        "you use the same line": lambda s: "Its mark in the records" in s.picture,
        "picks the wrong groups|which way must the line move": lambda s: regret(s) > 0,
        "how much more does the copied line": lambda s: is_about(
            re.search(f"This costs {NUMBER}", s.picture)[1],
            regret(s) + in_picture(s, "lowest cost is #"),
        ),
        "This costs # euros more": lambda s, n: is_about(
            n, extra_cost(s, marks(s), s["own-threshold"])
        ),
        "records have the right order": lambda s: marks(s) == sorted(marks(s)),
        "Here c is #": lambda s, n: is_about(n, line(s) / F(13, 50)),
        "You could have found #": lambda s, n: is_about(n, best_found(s)),
    },
    "labs/learners": {
        "Predict: in the factory|no straight line suits": lambda s: (
            "The machine: logit" in s.picture
        ),
        "a hard SVM allows": lambda s: "hard-margin SVM" in s.picture,
        "a kernel lets": lambda s: "kernel SVM" in s.picture,
        "two networks learn": lambda s: "The machine: network" in s.picture,
        "line slides|It slides|the weights decide": lambda s: disagreement(s) > 0.04,
        "almost the same parts": lambda s: (
            machine(s, *STRAIGHT) and in_picture(s, "treat # of") <= 0.01
        ),
        "rule depends on the weights": lambda s: (
            machine(s, *STRAIGHT, shape="bent") and in_picture(s, "treat # of") > 0.01
        ),
        "The line stays|the weights do nothing": lambda s: disagreement(s) == 0,
        "good ones count more|it follows them|weights still matter": lambda s: disagreement(s) > 0,
        "lose most of their effect": lambda s: (
            disagreement(s) < number(s.row("Epochs: 10").split()[0]) / 4
        ),
    },
    "labs/samples": {
        "In this factory # of": lambda s, n: is_about(n, s["t"]),
        "works as it should|Nothing is broken": lambda s: (
            "drift" not in s.typed and s["a"] != s["b"]
        ),
        "So far every estimate": lambda s: in_picture(s, "# of [\\d,]+ fell outside") == 0,
        "a weaker camera do": lambda s: abs(s["a"] - s["b"]) > F(1, 10),
        "It flags # of the normal": lambda s, n: is_about(n, s["b"]),
        "now multiplied by #": lambda s, n: is_about(n, 1 / abs(s["a"] - s["b"])),
        "What gets smaller": lambda s: "multiplies every error" in s.picture,
        "flag more normal parts|estimates move up|flagged more often|has some dust": lambda s: (
            s["a"] > s["b"] and s["t"] < 1
        ),
        "More than half of them": lambda s: holding(s) > 12,
        "rate is now #": lambda s, n: is_about(n, s["own-b"]),
        "fewer are left over": lambda s: in_picture(s, "The estimate is #") < 0.007,
        "nobody in Santa Clara": lambda s: "Santa Clara (Bendavid" in s.picture,
        "“Your data” does this": lambda s: "positives=" in s.page.select_one("#leads-to")["href"],
    },
    "labs/states": {
        "inner triangle's corner|suppose that one day|Outside the inner": first_camera,
        "Now # of the reports": lambda s, n: is_about(n, s["mu1"]),
        "is called a confusion matrix": lambda s: "fit" in s.picture,
        "gets apples and bananas right|corner for cherries": lambda s: (
            sorts_two_fruits(s) and s["mu1"] == F(3, 4)
        ),
        "Aim for these reports: # apples, # bananas and # cherries": lambda s, *aim: (
            list(map(number, aim)) == aimed_at(s)
        ),
        "Up to # can be cherries": lambda s, n: f"to {n} for “cherries”" in s.picture,
        "nothing but apples|a singular matrix can": is_flat,
        "tiny triangle, and one mix fits": lambda s: "One mix fits" in s.picture,
        "three tests give #, # and # apples": lambda s, *each: (
            f"fits: {each[int(s['test']) - 1]} apples" in s.picture
        ),
        "“Your data” does this": lambda s: (
            "/estimate/paste" in s.page.select_one("#leads-to")["href"]
        ),
        "still the plain counts": lambda s: "its reports:" in s.picture,
    },
    "labs/scores": {
        "You miss too many": lambda s: in_picture(s, "That is # of") < F(9, 10),
        "That is more than 90%": lambda s: in_picture(s, "That is # of") > F(9, 10),
        "fewer mistakes: # fewer": lambda s, n: number(n) == extra_mistakes(s) > 0,
        "Half of these parts|scratches become rare": lambda s: "which 50% are" in s.picture,
        "Now 5% of the parts": lambda s: "which 5% are" in s.picture,
        "most parts with a score of 4 or 5 are now normal": lambda s: (
            "1, 2, 7, 20, 40, 30, and the normal parts 760, 570, 342, 133, 76, 19" in s.picture
        ),
        "The guess is still moving": lambda s: in_picture(s, "guess of #") > F(1, 5),
        "71 . 102 . 66 = 306": lambda s: (
            "count 8, 15, 44, 71, 102, 66 as" in s.picture
            and "of 74.1%. The total is 306" in s.picture
        ),
        "has settled at 20%": lambda s: "total is 200 scratched" in s.picture,
        "just as before, but at #": lambda s, n: f"ends at {n}" in s.picture and n != "20.0%",
        "EM ends at the wrong rate": lambda s: "ends at 25.6%" in s.picture,
        "too few nines": lambda s: in_picture(s, "for nines is #") < in_picture(s, "truth is #"),
        "This notebook works out": lambda s: s.page.select_one("#leads-to")["href"].endswith(
            f"nines={s.typed['nines']}"
        ),
    },
}


def claims_on(id, screen):
    """Each claim that the screen makes, and whether it holds."""
    for pattern, holds in CLAIMS[id].items():
        if found := re.search(pattern.replace("#", NUMBER), screen.said):
            yield pattern, holds(screen, *found.groups())

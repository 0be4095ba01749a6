"""The lesson's terms and symbols. Each can be tapped, wherever a page uses it."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str
    spellings: tuple[str, ...] = ()  # the words that are recognised in a sentence


TERMS = {
    "a": Term(
        "Detection rate, a = P(+|S)",
        "Among the cases in state S, such as scratched parts, the share that get flagged.",
        ("P(+|S)",),
    ),
    "b": Term(
        "False alarm rate, b = P(+|N)",
        "Among the cases in state N, such as normal parts, the share that get flagged.",
        ("P(+|N)",),
    ),
    "r": Term("Flagged share, r", "The share of everything that was flagged. You can observe it."),
    "t": Term(
        "Base rate, t",
        "How common the thing that you look for really is, such as the share of all parts that "
        "are scratched. You cannot observe it.",
        ("base rate",),
    ),
    "forecast": Term(
        "Forecast, P(S|+)",
        "How often a flag is right, such as the share of the flagged parts that are scratched.",
        ("P(S|+)", "forecast"),
    ),
    "state": Term(
        "States S and N",
        "What a case really is. S is what the detector looks for, and N is everything else.",
    ),
    "flag": Term("Flagged, +", "The detector's report on a case. + is flagged, and − is not."),
    "marker": Term(
        "Markers and tickets",
        "Each of the 8 markers stands for 4 cases. Each of those cases has a square ticket, "
        "which is filled if the case is flagged.",
    ),
    "mix": Term("Mix", "How a population is divided between the two states."),
    "channel": Term("Channel", "The detector's two rates, a and b, taken together.", ("channel",)),
    "witness": Term(
        "Witness",
        "A mix that gives exactly the observed count. It shows that at least one answer exists.",
        ("witness", "witnesses"),
    ),
    "source": Term(
        "Source",
        "The place where the detector was tested on cases whose states were known. Half of them "
        "were in state S, unless the page says otherwise.",
        ("source",),
    ),
    "deployment": Term(
        "Deployment",
        "The place where the detector is now used. There you see only its flags.",
        ("deployment",),
    ),
    "unique": Term("Unique", "Exactly one mix gives the observed count.", ("unique",)),
    "not-identified": Term(
        "Not identified",
        "Many mixes give the observed count. A true value exists, but the flags cannot find it.",
        ("not identified",),
    ),
    "incompatible": Term(
        "Incompatible",
        "No mix gives the observed count, so one of the given numbers must be wrong.",
        ("incompatible",),
    ),
    "undefined": Term(
        "Undefined",
        "There is no value at all, because it would be a share of nothing.",
        ("undefined",),
    ),
    "residual": Term(
        "Residual",
        "The observed share of flags, minus the nearest share that any mix can give.",
        ("residual",),
    ),
    "invariance": Term(
        "Invariance",
        "The assumption that the detector's two rates have not changed since it was tested.",
        ("invariance",),
    ),
    "bayes": Term(
        "Bayes' rule",
        "P(S|+) = a·t/r: the flagged cases in state S, divided by all the flagged cases.",
        ("Bayes' rule",),
    ),
    "odds": Term(
        "Odds", "One count divided by the other: 6 scratched and 2 normal give odds of 3."
    ),
    "interval": Term(
        "Confidence interval",
        "A range around an estimate that shows how much it could vary from sample to sample.",
        ("confidence interval",),
    ),
}

"""The lesson's terms and symbols. Each can be tapped, wherever a page uses it."""

import re
from typing import NamedTuple

from app.i18n import N_, Np_


class Term(NamedTuple):
    name: str
    meaning: str
    spellings: str = ""  # the words that are recognised in a sentence, with commas between them

    @property
    def words(self) -> list[str]:
        """Its spellings in the reader's language."""
        return [word for each in re.split("[,，、]", str(self.spellings)) if (word := each.strip())]


TERMS = {
    "a": Term(
        N_("Detection rate, a = P(+|S)"),
        N_("Among the cases in state S, such as scratched parts, the share that get flagged."),
        "P(+|S)",
    ),
    "b": Term(
        N_("False alarm rate, b = P(+|N)"),
        N_("Among the cases in state N, such as normal parts, the share that get flagged."),
        "P(+|N)",
    ),
    "r": Term(
        N_("Flagged share, r"),
        N_("The share of everything that was flagged. You can observe it."),
    ),
    "t": Term(
        N_("Base rate, t"),
        N_(
            "How common the thing that you look for really is, such as the share of all parts "
            "that are scratched. You cannot observe it."
        ),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "base rate"),
    ),
    "forecast": Term(
        N_("Forecast, P(S|+)"),
        N_("How often a flag is right, such as the share of the flagged parts that are scratched."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "forecast, P(S|+)"),
    ),
    "state": Term(
        N_("States S and N"),
        N_("What a case really is. S is what the detector looks for, and N is everything else."),
    ),
    "flag": Term(
        N_("Flagged, +"),
        N_("The detector's report on a case. + is flagged, and − is not."),
    ),
    "marker": Term(
        N_("Markers and tickets"),
        N_(
            "Each of the 8 markers stands for 4 cases. Each of those cases has a square ticket, "
            "which is filled if the case is flagged."
        ),
    ),
    "mix": Term(
        Np_("glossary", "Mix"),
        N_("How a population is divided between the two states."),
    ),
    "channel": Term(
        Np_("glossary", "Channel"),
        N_("The detector's two rates, a and b, taken together."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "channel"),
    ),
    "witness": Term(
        Np_("glossary", "Witness"),
        N_(
            "A mix that gives exactly the observed count. It shows that at least one answer exists."
        ),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "witness, witnesses"),
    ),
    "source": Term(
        Np_("glossary", "Source"),
        N_(
            "The place where the detector was tested on cases whose states were known. Half of "
            "them were in state S, unless the page says otherwise."
        ),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "source"),
    ),
    "deployment": Term(
        Np_("glossary", "Deployment"),
        N_("The place where the detector is now used. There you see only its flags."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "deployment"),
    ),
    "unique": Term(
        Np_("glossary", "Unique"),
        N_("Exactly one mix gives the observed count."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "unique"),
    ),
    "not-identified": Term(
        Np_("glossary", "Not identified"),
        N_(
            "Many mixes give the observed count. A true value exists, but the flags cannot find it."
        ),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "not identified"),
    ),
    "incompatible": Term(
        Np_("glossary", "Incompatible"),
        N_("No mix gives the observed count, so one of the given numbers must be wrong."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "incompatible"),
    ),
    "undefined": Term(
        Np_("glossary", "Undefined"),
        N_("There is no value at all, because it would be a share of nothing."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "undefined"),
    ),
    "residual": Term(
        Np_("glossary", "Residual"),
        N_("The observed share of flags, minus the nearest share that any mix can give."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "residual"),
    ),
    "invariance": Term(
        N_("Invariance"),
        N_("The assumption that the detector's two rates have not changed since it was tested."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "invariance"),
    ),
    "bayes": Term(
        N_("Bayes' rule"),
        N_("P(S|+) = a·t/r: the flagged cases in state S, divided by all the flagged cases."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "Bayes' rule"),
    ),
    "odds": Term(
        Np_("glossary", "Odds"),
        N_("One count divided by the other: 6 scratched and 2 normal give odds of 3."),
    ),
    "interval": Term(
        N_("Confidence interval"),
        N_("A range around an estimate that shows how much it could vary from sample to sample."),
        # Translators: Every form of the term that sentences use, with commas between them.
        Np_("spellings", "confidence interval"),
    ),
}

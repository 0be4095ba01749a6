"""Invented situations for a problem, each with its own words for the cases and the two states."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from app.engine.mistake import Mistake

AnyMistake = TypeVar("AnyMistake", bound=Mistake)
FLAGGED = "flagged"


class Scenario(NamedTuple):
    """The id is stored. The other fields are the named values that sentences may use."""

    id: str
    title: str
    setting: str
    detector: str
    case: str
    cases: str
    s: str  # it follows "is" or "are"
    n: str
    s_cases: str
    n_cases: str
    source: str = "a half-and-half mix"
    positive: str = FLAGGED  # the two reports, which follow "is" or come before the cases
    negative: str = "not flagged"

    @property
    def speaks_of_flags(self) -> bool:
        """Only this report has a verb and a noun of its own, so the others need other sentences."""
        return self.positive == FLAGGED

    @property
    def flags(self) -> str:
        return "flags" if self.speaks_of_flags else f"{self.positive} results"

    def say(self, sentence: str, **values: object) -> str:
        """The words may be an instructor's. They are only values, so never `say` the result."""
        return sentence.format(**self._asdict(), flags=self.flags, **values)

    def reword(self, mistake: AnyMistake) -> AnyMistake:
        looks_like, advice = self.say(mistake.looks_like), self.say(mistake.advice)
        return replace(mistake, looks_like=looks_like, advice=advice)

    def name(self, word: str) -> str:
        """The label of a state, `s` or `n`, or of a report, `positive` or `negative`."""
        text: str = getattr(self, word)
        # A word such as "pH-neutral" or "mRNA" keeps its own capitals.
        return text if text[1:2].isupper() else text[0].upper() + text[1:]


PLAIN = Scenario(
    "plain",
    "Two states",
    "A detector looks for cases in state S.",
    *("detector", "case", "cases"),
    *("in state S", "in state N", "S cases", "N cases"),
)
INSPECTION = Scenario(
    "inspection",
    "Factory",
    "A camera checks parts for scratches.",
    *("camera", "part", "parts"),
    *("scratched", "normal", "scratched parts", "normal parts"),
    source="the old factory",
)
SPAM = Scenario(
    "spam",
    "Spam filter",
    "A filter checks messages for spam.",
    *("filter", "message", "messages"),
    *("spam", "normal", "spam messages", "normal messages"),
)
BIRDS = Scenario(
    "birds",
    "Bird survey",
    "A recorder listens for birds that migrate.",
    *("recorder", "bird", "birds"),
    *("migrating", "local", "migrating birds", "local birds"),
)
SCREENING = Scenario(
    "screening",
    "Screening",
    "A clinic tests people for an illness.",
    *("test", "person", "people"),
    *("sick", "healthy", "sick people", "healthy people"),
)
FRAUD = Scenario(
    "fraud",
    "Fraud alerts",
    "A bank's alarm checks card payments for fraud.",
    *("alarm", "payment", "payments"),
    *("fraudulent", "honest", "fraudulent payments", "honest payments"),
)

_RESULTS = {"positive": "positive", "negative": "negative"}
# For practice with diagnostic tests. The ids choose each problem's numbers.
DIAGNOSTIC = (
    SCREENING._replace(**_RESULTS),
    Scenario(
        "infection",
        "Infection",
        "A hospital tests its patients for an infection.",
        *("swab", "patient", "patients"),
        *("infected", "uninfected", "infected patients", "uninfected patients"),
        **_RESULTS,
    ),
    Scenario(
        "water",
        "Water samples",
        "A laboratory tests water samples for bacteria.",
        *("test", "sample", "samples"),
        *("contaminated", "clean", "contaminated samples", "clean samples"),
        **_RESULTS,
    ),
)

"""Invented situations for a problem, and the sentences that are told in their words.

A slot such as {cases} only abbreviates the source. A phrase is expanded into a whole English
sentence for each scenario, and that is the message which is translated.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from app.engine.mistake import Mistake
from app.i18n import N_, Message, Np_, _, in_every_language, lazy, pgettext, sentences

AnyMistake = TypeVar("AnyMistake", bound=Mistake)
TEST = Np_("the detector, in 24 characters", "test")
_OWN = "own"
_LABELS = ("cases", "detector", "s", "n", "positive", "negative")
# An author's words may be in any language, so they are only ever quoted. Longer slots come first.
_AROUND_LABELS = {
    "%(flagged)s {positive}": "a “%(positive)s” count of %(flagged)s",
    "{positive} {s_cases}": "“%(positive)s” cases in the group “%(s)s”",
    "{positive} {cases}": "“%(positive)s” cases",
    "{negative} {cases}": "“%(negative)s” cases",
    "{positive} share": "“%(positive)s” share",
    "{s_cases}": "“%(s)s” cases",
    "{n_cases}": "“%(n)s” cases",
    "{s}": "in the group “%(s)s”",
    "{n}": "in the group “%(n)s”",
    "“{positive}”": "“%(positive)s”",
    "“{negative}”": "“%(negative)s”",
    "{positive}": "reported as “%(positive)s”",
    "{negative}": "reported as “%(negative)s”",
    "{detector} flags": "test reports “%(positive)s” for",
    "{detector} flagged": "test reported “%(positive)s” for",
    "{detector}": "test",
    "{cases}": "cases",
    "{source}": "a half-and-half mix",
}


class Phrase(str):
    """A text with slots for a scenario's words. Its other values are named as in any message."""

    own: str


def phrase(_scenarios: Sequence["Scenario"], text: str, own: str = "") -> Phrase:
    """Mark a text for translation in each of these scenarios, which are a group named below.

    `own` is for an author's scenario, where the usual words around its labels would read badly.
    """
    marked = Phrase(text)
    marked.own = own or text
    for slot, words in _AROUND_LABELS.items():
        marked.own = marked.own.replace(slot, words)
    return marked


class Scenario(NamedTuple):
    """The id is stored. The words after the setting are English, or an author's own."""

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
    positive: str = "flagged"  # the two reports, which follow "is" or come before the cases
    negative: str = "not flagged"

    @classmethod
    def of_author(cls, title: str, setting: str, **labels: str) -> "Scenario":
        return cls(_OWN, title, setting, case="", s_cases="", n_cases="", **labels)

    @property
    def is_own(self) -> bool:
        return self.id == _OWN

    def message(self, text: Phrase) -> str:
        """As the catalogue has it. It never holds an author's words."""
        return text.own if self.is_own else text.format_map(self._asdict())

    def say(self, text: str, **values: object) -> str:
        """For a phrase, or for a message that is the same in every scenario."""
        if not isinstance(text, Phrase):
            return _(text, **values)
        labels = {name: getattr(self, name) for name in _LABELS} if self.is_own else {}
        return _(self.message(text), **labels, **values)

    def reword(self, mistake: AnyMistake) -> AnyMistake:
        looks_like, advice = _kept(self, mistake.looks_like), _kept(self, mistake.advice)
        return replace(mistake, looks_like=looks_like, advice=advice)

    @property
    def label_context(self) -> str:
        """An adjective that stands alone must still agree with the cases."""
        return f"a label in a picture of {self.cases}"

    def _label(self, text: str) -> str:
        return text if self.is_own else pgettext(self.label_context, text)

    def word(self, slot: str) -> str:
        """The label of the `cases`, a state (`s`, `n`) or a report (`positive`, `negative`)."""
        return self._label(getattr(self, slot))

    def name(self, slot: str) -> str:
        """The same, as a heading."""
        return self._label(capitalised(getattr(self, slot)))

    @property
    def legend(self) -> str:
        """What an author calls the two things that sentences speak of in general words."""
        if not self.is_own:
            return ""
        test = _("Test: %(test)s.", test=self.detector)
        says_nothing = self.detector.casefold() in in_every_language(TEST)
        return sentences(_("Cases: %(cases)s.", cases=self.cases), "" if says_nothing else test)

    def units(self, counted: Phrase) -> str:
        """The words that may follow a typed number. An author's name for the cases is one."""
        return lazy(lambda: f"{self.cases} {self.say(counted)}")


@lru_cache(maxsize=2048)
def _kept(scenario: Scenario, text: str) -> str:
    return text if isinstance(text, Message) else lazy(scenario.say, text)


def capitalised(text: str) -> str:
    """A word such as "pH-neutral" or "mRNA" keeps its own capitals."""
    return text if text[1:2].isupper() else text[0].upper() + text[1:]


PLAIN = Scenario(
    "plain",
    N_("Two states"),
    N_("A detector looks for cases in state S."),
    *("detector", "case", "cases"),
    *("in state S", "in state N", "S cases", "N cases"),
)
INSPECTION = Scenario(
    "inspection",
    N_("Factory"),
    N_("A camera checks parts for scratches."),
    *("camera", "part", "parts"),
    *("scratched", "normal", "scratched parts", "normal parts"),
    source="the old factory",
)
SPAM = Scenario(
    "spam",
    N_("Spam filter"),
    N_("A filter checks messages for spam."),
    *("filter", "message", "messages"),
    *("spam", "normal", "spam messages", "normal messages"),
)
BIRDS = Scenario(
    "birds",
    N_("Bird survey"),
    N_("A recorder listens for birds that migrate."),
    *("recorder", "bird", "birds"),
    *("migrating", "local", "migrating birds", "local birds"),
)
SCREENING = Scenario(
    "screening",
    Np_("testing people for an illness", "Screening"),
    N_("A clinic tests people for an illness."),
    *("test", "person", "people"),
    *("sick", "healthy", "sick people", "healthy people"),
)
FRAUD = Scenario(
    "fraud",
    N_("Fraud alerts"),
    N_("A bank's alarm checks card payments for fraud."),
    *("alarm", "payment", "payments"),
    *("fraudulent", "honest", "fraudulent payments", "honest payments"),
)

_RESULTS = {"positive": "positive", "negative": "negative"}
# For practice with diagnostic tests. The ids choose each problem's numbers.
DIAGNOSTIC = (
    SCREENING._replace(**_RESULTS),
    Scenario(
        "infection",
        N_("Infection"),
        N_("A hospital tests its patients for an infection."),
        *("swab", "patient", "patients"),
        *("infected", "uninfected", "infected patients", "uninfected patients"),
        **_RESULTS,
    ),
    Scenario(
        "water",
        N_("Water samples"),
        N_("A laboratory tests water samples for bacteria."),
        *("test", "sample", "samples"),
        *("contaminated", "clean", "contaminated samples", "clean samples"),
        **_RESULTS,
    ),
)

# The groups that can reach a phrase. Each scenario in a group is one more message to translate.
_ANY_AUTHOR = Scenario.of_author("", "", **dict.fromkeys(_LABELS, ""))
IN_EXAMPLES = (SCREENING, SPAM, FRAUD)
ON_FREE_BOARD = (INSPECTION, *IN_EXAMPLES)
FROM_AUTHORS = (PLAIN, _ANY_AUTHOR)  # a story may come without names
WITH_GUESS = (*IN_EXAMPLES, *FROM_AUTHORS)
IN_GUIDE = (INSPECTION, SPAM, BIRDS)
IN_EXERCISES = (*IN_GUIDE, SCREENING, *FROM_AUTHORS)
ON_BOARD = (*IN_EXERCISES, FRAUD)
IN_DIAGNOSIS = (*DIAGNOSTIC, _ANY_AUTHOR)
FINDING_T = (*ON_BOARD, DIAGNOSTIC[0])  # an author's diagnosis may begin with the board's question
EVERYWHERE = (*ON_BOARD, *DIAGNOSTIC)

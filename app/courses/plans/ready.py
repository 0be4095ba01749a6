"""Plans, scenarios and questions that an instructor can start from."""

from collections.abc import Mapping
from typing import NamedTuple

from app.courses.plans.kinds.question.rules import CHOICE, TEXT, OwnQuestion
from app.courses.plans.kinds.scenario.numbers import PREVALENCE, Numbers
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.plan import Outline, Plan
from app.display.numbers import Notation
from app.engine.idea import Idea
from app.learn import guide
from app.learn.story import REAL_LIFE, Story

_REPORTS = {
    "screening": ("positive", "negative"),
    "spam": ("blocked", "delivered"),
    "fraud": ("suspicious", "cleared"),
}


def _as_own(story: Story) -> OwnScenario:
    words, (a, b), write = story.scenario, story.problem.channel, Notation.PERCENTS.write
    numbers = Numbers(write(a), "", write(1 - b), "", write(story.answers.t), "", PREVALENCE)
    names = (words.cases, words.detector, words.s, words.n, *_REPORTS[words.id])
    return OwnScenario(words.title, words.setting, *names, numbers)


# The real-life examples, by the names in their addresses.
EXAMPLE_SCENARIOS = {story.scenario.id: _as_own(story) for story in REAL_LIFE}

RARER = OwnQuestion(
    CHOICE,
    "A test moves from a hospital to a village, where the illness is much rarer. "
    "Its sensitivity and specificity stay the same. What happens to a positive result?",
    (
        "It is more likely to be right.",
        "It is just as likely to be right.",
        "It is less likely to be right.",
    ),
    right_option="C",
    explanation="The healthy people now give a larger share of the positive results.",
    idea=Idea.OLD_FORECAST,
)
MORE_DATA = OwnQuestion(
    CHOICE,
    "A camera flags half of the scratched parts and half of the normal parts. "
    "You let it look at a million parts. What do you learn about the share that is scratched?",
    ("Its exact value", "A good estimate", "That it is one half", "Nothing at all"),
    right_option="D",
    explanation="Every mix gives the same share of flags, however many parts there are.",
    idea=Idea.BLIND_TEST,
)
STILL_UNCLEAR = OwnQuestion(TEXT, "What is the one thing from today that is least clear to you?")
_SCREENING = EXAMPLE_SCENARIOS["screening"]


class ReadyPlan(NamedTuple):
    name: str
    summary: str
    outline: Outline
    is_homework: bool = False

    @property
    def plan(self) -> Plan:
        return Plan().following(self.outline)


WHOLE_GUIDE = "guide"
READY_PLANS: Mapping[str, ReadyPlan] = {
    WHOLE_GUIDE: ReadyPlan(
        "The whole guide",
        "The five steps, a new problem and a written report. It suits work at each student's pace.",
        list(guide.PAGES),
    ),
    "20": ReadyPlan(
        "20 minutes",
        "A vote on the opening guess, step 1, and a screening test.",
        ["guide", "guide/1", _SCREENING],
    ),
    "50": ReadyPlan(
        "50 minutes",
        "The five steps, a screening test, one question to vote on, and a written report.",
        [
            *("guide", "guide/1", _SCREENING, RARER),
            *("guide/2", "guide/3", "guide/4", "guide/5", "guide/conclusion"),
        ],
    ),
    "90": ReadyPlan(
        "90 minutes",
        "The guide, a screening test, three questions, and a lab in which the room is the data.",
        [
            *("guide", "guide/1", _SCREENING, RARER, "guide/2", "guide/3", MORE_DATA, "guide/4"),
            *("guide/5", "guide/wrap-up", "labs/response", "guide/unseen", "guide/conclusion"),
            *(STILL_UNCLEAR, "guide/summary"),
        ],
    ),
    "homework": ReadyPlan(
        "Homework",
        "A problem with each student's own numbers, practice, and a written report. It has points.",
        ["guide/unseen", "practice", "guide/conclusion"],
        is_homework=True,
    ),
}

"""Plans, scenarios and questions that an instructor can start from."""

from collections.abc import Mapping
from typing import NamedTuple

from app.courses.plans.kinds.question.rules import CHOICE, TEXT, OwnQuestion
from app.courses.plans.kinds.scenario.numbers import PREVALENCE, Numbers
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.page import Content
from app.courses.plans.plan import Outline, Plan
from app.display.numbers import Notation
from app.engine.idea import Idea
from app.i18n import N_, Np_, languages, using
from app.learn import guide
from app.learn.scenarios import TEST
from app.learn.story import REAL_LIFE, Story

# The cases, the detector, the two states and the two reports. The editor limits their length.
PEOPLE = Np_("the cases, in 24 characters", "people")
SICK_OR_NOT = (
    Np_("people's state, in 24 characters", "sick"),
    Np_("people's state, in 24 characters", "healthy"),
)
RESULTS = (
    Np_("a result, in 24 characters", "positive"),
    Np_("a result, in 24 characters", "negative"),
)
_NAMES = {
    "screening": (PEOPLE, TEST, *SICK_OR_NOT, *RESULTS),
    "spam": (
        Np_("the cases, in 24 characters", "messages"),
        Np_("the detector, in 24 characters", "filter"),
        Np_("messages' state, in 24 characters", "spam"),
        Np_("messages' state, in 24 characters", "normal"),
        Np_("a message's result, in 24 characters", "blocked"),
        Np_("a message's result, in 24 characters", "delivered"),
    ),
    "fraud": (
        Np_("the cases, in 24 characters", "payments"),
        Np_("the detector, in 24 characters", "alarm"),
        Np_("payments' state, in 24 characters", "fraudulent"),
        Np_("payments' state, in 24 characters", "honest"),
        Np_("a payment's result, in 24 characters", "suspicious"),
        Np_("a payment's result, in 24 characters", "cleared"),
    ),
}


def copied(content: Content) -> Content:
    """It becomes the instructor's own text, and stays in the language that they took it in."""
    return content.from_stored({name: str(text) for name, text in content.entries.items()})


def copy_outline(outline: Outline) -> Outline:
    return [each if isinstance(each, str) else copied(each) for each in outline]


def _as_own(story: Story) -> OwnScenario:
    words, (a, b), write = story.scenario, story.problem.channel, Notation.PERCENTS.write
    numbers = Numbers(write(a), "", write(1 - b), "", write(story.answers.t), "", PREVALENCE)
    cases, detector, s, n, positive, negative = _NAMES[words.id]
    return OwnScenario(
        words.title, words.setting, cases, detector, s, n, positive, negative, numbers
    )


# The real-life examples, by the names in their addresses.
EXAMPLE_SCENARIOS = {story.scenario.id: _as_own(story) for story in REAL_LIFE}

RARER = OwnQuestion(
    CHOICE,
    N_(
        "A test moves from a hospital to a village, where the illness is much rarer. Its "
        "sensitivity and specificity stay the same. What happens to a positive result?"
    ),
    (
        N_("It is more likely to be right."),
        N_("It is just as likely to be right."),
        N_("It is less likely to be right."),
    ),
    right_option="C",
    explanation=N_("The healthy people now give a larger share of the positive results."),
    idea=Idea.OLD_FORECAST,
)
MORE_DATA = OwnQuestion(
    CHOICE,
    N_(
        "A camera flags half of the scratched parts and half of the normal parts. You let it look "
        "at a million parts. What do you learn about the share that is scratched?"
    ),
    (N_("Its exact value"), N_("A good estimate"), N_("That it is one half"), N_("Nothing at all")),
    right_option="D",
    explanation=N_("Every mix gives the same share of flags, however many parts there are."),
    idea=Idea.BLIND_TEST,
)
STILL_UNCLEAR = OwnQuestion(
    TEXT, N_("What is the one thing from today that is least clear to you?")
)
_SCREENING = EXAMPLE_SCENARIOS["screening"]


class ReadyPlan(NamedTuple):
    name: str
    summary: str
    original: Outline
    is_homework: bool = False

    @property
    def outline(self) -> Outline:
        return copy_outline(self.original)

    @property
    def plan(self) -> Plan:
        return Plan().following(self.outline)

    def in_each_language(self) -> list[Outline]:
        outlines = []
        for each in languages().values():
            with using(each):
                outlines.append(self.outline)
        return outlines

    def outline_for(self, plan: Plan) -> Outline:
        """A page that the plan has in another language stays, and so keeps its work."""
        held = [page.content for page in plan.pages_ever]
        return [
            next((each for each in copies if each in held), copies[0])
            for copies in zip(self.outline, *self.in_each_language(), strict=True)
        ]


WHOLE_GUIDE = "guide"
READY_PLANS: Mapping[str, ReadyPlan] = {
    WHOLE_GUIDE: ReadyPlan(
        N_("The whole guide"),
        N_(
            "The five steps, a new problem and a written report. It suits work at each student's "
            "pace."
        ),
        list(guide.PAGES),
    ),
    "20": ReadyPlan(
        N_("20 minutes"),
        N_("A vote on the opening guess, step 1, and a screening test."),
        ["guide", "guide/1", _SCREENING],
    ),
    "50": ReadyPlan(
        N_("50 minutes"),
        N_("The five steps, a screening test, one question to vote on, and a written report."),
        [
            *("guide", "guide/1", _SCREENING, RARER),
            *("guide/2", "guide/3", "guide/4", "guide/5", "guide/conclusion"),
        ],
    ),
    "90": ReadyPlan(
        N_("90 minutes"),
        N_(
            "The guide, a screening test, three questions, and a lab in which the room is the data."
        ),
        [
            *("guide", "guide/1", _SCREENING, RARER, "guide/2", "guide/3", MORE_DATA, "guide/4"),
            *("guide/5", "guide/wrap-up", "labs/response", "guide/unseen", "guide/conclusion"),
            *(STILL_UNCLEAR, "guide/summary"),
        ],
    ),
    "homework": ReadyPlan(
        N_("Homework"),
        N_(
            "A problem with each student's own numbers, practice, and a written report. It has "
            "points."
        ),
        ["guide/unseen", "practice", "guide/conclusion"],
        is_homework=True,
    ),
}

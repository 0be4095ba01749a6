"""The lesson's examples, the settings of its figures, and its check questions.

Its prose is in templates/learn/lesson.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import HALF, PRESETS, Channel, Problem
from app.engine.field import ChoiceSetting, Field, NumberSetting
from app.engine.idea import Idea
from app.engine.mistake import WrongRule
from app.engine.question import ChoiceQuestion, Option, Question, TypedQuestion
from app.i18n import N_, _, lazy
from app.learn.board.audit import questions
from app.learn.board.fields import WHAT_IF
from app.learn.board.mistakes import A_FOR_POSTERIOR, ONE_BRANCH
from app.learn.guide.problems import BLIND, BLIND_NO_FIT, DUSTY, REVERSED, SILENT, WORKED, rates
from app.learn.guide.wrap_up import INTERVAL, INVARIANCE, WEAK, sensitivity_question
from app.learn.lesson.checks import LessonWithChecks
from app.learn.lesson.shift import SHIFT_LESSON
from app.learn.scenarios import INSPECTION
from app.learn.story import Story
from app.learn.teachable import AnyTeachable, Scene
from app.parsing.answers import read_probability


def _factory(channel: Channel, r: Fraction) -> Story:
    return Story(Problem(channel, r), INSPECTION)


EXAMPLES = {
    "worked": WORKED,
    "reversed": REVERSED,
    "between": _factory(PRESETS["separated"], Fraction(13, 32)),
    "blind": BLIND,
    "no_fit": BLIND_NO_FIT,
    "silent": SILENT,
    "weak": _factory(PRESETS["weak"], WORKED.problem.r),
    "drifted": DUSTY,
}
# In the worked example several wrong rules give the same number. Here each gives its own.
_DISTINCT = _factory(Channel(Fraction(3, 4), HALF), Fraction(19, 32))
_TOO_HIGH = _factory(PRESETS["separated"], Fraction(7, 8))


def _probability(name: str, default: str, quantity: str) -> NumberSetting[Fraction]:
    return NumberSetting(name, default, read_probability, quantity, shared=False)


TREE_T = _probability("tree-t", "1/4", "t")
AMONG = ChoiceSetting("among", {"s": "P(+|S)", "flagged": "P(S|+)"}, shared=False)
LINE_R = _probability("line-r", "3/8", "r")
SCREENING_T = _probability("screening-t", "1%", "t")
EDGE_A = _probability("edge-a", "7/8", "a")
EDGE_R = _probability("edge-r", "5/8", "r")
SLOPE_A = _probability("slope-a", "90%", "a")
_SETTINGS = (TREE_T, AMONG, LINE_R, SCREENING_T, WHAT_IF, EDGE_A, EDGE_R, SLOPE_A)


def _branches() -> TypedQuestion:
    channel, t = PRESETS["separated"], Fraction(3, 4)
    table = channel.table(t)
    return TypedQuestion(
        "branches",
        N_(
            "With a = %(a)s, b = %(b)s and t = %(t)s, what share of the parts is flagged?",
            a=channel.a,
            b=channel.b,
            t=t,
        ),
        table.positive,
        "r",
        hint=N_("Multiply along each branch that ends in a flag, and then add the two results."),
        why=N_(
            "The scratched parts give %(scratched)s, and the normal parts give %(normal)s.",
            scratched=table.s_pos,
            normal=table.n_pos,
        ),
        rules=[WrongRule(INSPECTION.reword(ONE_BRANCH), table.s_pos)],
    )


def _ask(question: TypedQuestion, name: str, story: Story, wording: str, why: str) -> TypedQuestion:
    """One of the audit's questions, so that it recognises the same mistakes as the board does."""
    return replace(
        question, name=name, prompt=lazy(_, wording, r=story.problem.r, **rates(story)), why=why
    )


_ASKS_T = N_("With a = %(a)s, b = %(b)s, r = %(r)s, what is t?")
_ASKS_FORECAST = N_("With a = %(a)s, b = %(b)s, r = %(r)s, what is P(S|+)?")
_QUESTIONS = (
    _branches(),
    ChoiceQuestion(
        "which",
        N_("One part has just been flagged. Which number says how likely it is to be scratched?"),
        "posterior",
        (
            Option("a", "a = P(+|S)", mistake=INSPECTION.reword(A_FOR_POSTERIOR)),
            Option(
                "t", "t = P(S)", N_("That is the chance before the flag. It does not use the flag.")
            ),
            Option("r", "r = P(+)", N_("That is the chance of a flag, and not of a scratch.")),
            Option("posterior", "P(S|+)"),
        ),
        idea=Idea.POSITIVE_RESULT,
        why=N_("What you know, the flag, comes after the bar. What you ask about comes before it."),
    ),
    _ask(
        questions(_DISTINCT).t,
        "inverse",
        _DISTINCT,
        _ASKS_T,
        N_("It is (r − b)/(a − b)."),
    ),
    _ask(
        questions(_DISTINCT).posterior,
        "forecast",
        _DISTINCT,
        _ASKS_FORECAST,
        N_("First find t, and then take a·t/r."),
    ),
    replace(
        _ask(
            questions(_TOO_HIGH).t,
            "reach",
            _TOO_HIGH,
            _ASKS_T,
            N_("No mix gives an r above both a and b."),
        ),
        keywords=True,
    ),
    replace(
        _ask(
            questions(SILENT).posterior,
            "silence",
            SILENT,
            _ASKS_FORECAST,
            N_("Nothing is flagged, so you would divide by 0."),
        ),
        keywords=True,
    ),
    sensitivity_question(WEAK),
    INTERVAL,
    INVARIANCE,
)


class Chapter(NamedTuple):
    """The id names its template, and is stored with the work on it in a class."""

    id: str
    title: str
    questions: Sequence[str] = ()


CHAPTERS = (
    Chapter("refresher", N_("A flag can come from either state"), ["branches"]),
    Chapter("questions", N_("How to read the bar in P(+|S)"), ["which"]),
    Chapter("inverse", N_("From the flags back to the base rate"), ["inverse"]),
    Chapter("table", N_("Bayes' rule: what one flag means"), ["forecast"]),
    Chapter("edges", N_("Many answers, or none"), ["reach", "silence"]),
    Chapter(
        "trust", N_("How far you can trust the answer"), [WEAK, INTERVAL.name, INVARIANCE.name]
    ),
    Chapter("keep", N_("Names, mistakes and further reading")),
)


class Lesson(LessonWithChecks):
    id = "lesson"
    title = N_("What a count of flags can tell you")
    fixed_questions: Sequence[Question] = _QUESTIONS

    @property
    def description(self) -> str:
        return _(
            "How to find a base rate from a count of flags: the equations, with pictures to drag."
        )

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *_SETTINGS)


class LessonSection(Lesson):
    """One chapter, as a page of a class."""

    def __init__(self, chapter: Chapter) -> None:
        self.id, self.title, self.chapter = f"lesson/{chapter.id}", chapter.title, chapter
        self.fixed_questions = [each for each in _QUESTIONS if each.name in chapter.questions]

    @property
    def scene(self) -> Scene:
        return Scene(WORKED)


LESSON = Lesson()
SECTIONS: Sequence[AnyTeachable] = [*map(LessonSection, CHAPTERS), SHIFT_LESSON]

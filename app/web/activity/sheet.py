"""What every sheet shows: its heading, its help, its progress and its questions."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache, singledispatch
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import request
from markupsafe import Markup

from app.display.controls import Button
from app.display.points import in_points, rounded
from app.engine.activity import AnyActivity
from app.engine.beat import BEAT, IN_BEATS, LAYOUT, WHOLE
from app.engine.field import HINT, SOLUTION
from app.engine.pacing import Pacing
from app.engine.question import Check, Question
from app.engine.record import HINT_EVENT, REVEAL_EVENT
from app.engine.shown import shown_record, shown_snapshot
from app.engine.snapshot import AuditState, Snapshot
from app.engine.workspace import Workspace
from app.i18n import N_, _
from app.web.activity.beats import BeatView, Reminder
from app.web.activity.queries import Learner
from app.web.activity.questions import AnswerView, QuestionView
from app.web.activity.receipt import Receipt
from app.web.activity.sequence import PageSequence
from app.web.glossary import WORKSHOP, Glossary
from app.web.navigation import Link, PageLink

Model = TypeVar("Model")

PICTURE = "picture"  # in the address of a frame, the name of one of a lesson's pictures


@lru_cache(maxsize=1024)  # an edit seldom changes the settings, and each reply has two such links
def _query(*pairs: tuple[str, str]) -> str:
    return urlencode(pairs, safe="/")


class PageRules(NamedTuple):
    """What an assignment adds to a page that has points."""

    points: Fraction = Fraction()
    hint_percent: int = 0
    solution_percent: int = 0
    skills: int = 0  # to master in practice


@dataclass(frozen=True)
class SheetContext:
    """What the route knows, and a sheet is made from."""

    workspace: Workspace
    receipt: Receipt
    pacing: Pacing
    offers_link: bool
    learner: Learner
    sequence: PageSequence[AnyActivity] | None
    pacing_stamp: str
    layout: str
    rules: PageRules
    help_paid_for: Collection[tuple[str, str, str]] = ()  # as `queries.help_taken` gives it

    @cached_property
    def snapshot(self) -> Snapshot[Any]:
        """The work as it may be shown."""
        return shown_snapshot(self.workspace, self.pacing)

    @property
    def solutions_allowed(self) -> bool:
        return self.pacing.solutions_allowed


class BeatTools(NamedTuple):
    """The buttons under a beat. It holds only values, so its markup can be cached."""

    hint_button: Button | None
    offers_solution: bool
    solution_button: Button | None
    reset_label: str
    can_undo: bool
    layout_button: Button | None


@dataclass(frozen=True)
class Untouched:
    """A sheet with no work on it. It is drawn once for everyone who has the same inputs."""

    inputs: Hashable
    sheet: "AnySheet" = field(compare=False)


class Sheet(Generic[Model]):
    # A sheet has one of these templates, or both and a button to change between them.
    whole_template = ""
    beats_template = ""
    own_script: ClassVar[str] = ""
    whole_layout_name: ClassVar[str] = ""
    reset_label: ClassVar[str] = N_("Reset")  # empty for a page without Undo and Reset
    is_alike_for_all: ClassVar[bool] = True  # false if it also shows the learner's other work
    can_be_embedded: ClassVar[bool] = True
    glossary: ClassVar[Glossary] = WORKSHOP

    def __init__(self, context: SheetContext) -> None:
        self.context = context
        self.snapshot: Snapshot[Model] = context.snapshot
        self.activity = context.workspace.activity
        self.record = shown_record(context.workspace, context.pacing)
        self.revision = context.workspace.revision
        self.position = (
            context.sequence.position(self.activity.page_id) if context.sequence else None
        )

    def explain(self, sentence: str) -> Markup:
        return self.glossary.explained(sentence)

    @property
    def untouched(self) -> Untouched | None:
        context = self.context
        if self.revision or context.receipt.refused or not self.is_alike_for_all:
            return None
        site = (request.scheme, request.host) if context.offers_link else None
        address = site, request.script_root, request.path
        choices = (context.layout, context.pacing, context.rules, repr(self.position))
        return Untouched((self.activity, address, context.pacing_stamp, choices, self.news), self)

    @property
    def news(self) -> Hashable:
        """It changes when something outside the work may change the sheet."""
        return None

    @cached_property
    def in_beats(self) -> bool:
        wants_beats = self.context.layout == IN_BEATS or not self.whole_template
        return bool(self.activity.beats) and wants_beats

    @property
    def template(self) -> str:
        return self.beats_template if self.in_beats else self.whole_template

    @property
    def layout_button(self) -> Button | None:
        if not self.activity.beats or not self.whole_template:
            return None
        if self.in_beats:
            return Button(f"{LAYOUT.name}={WHOLE}", self.whole_layout_name)
        return Button(f"{LAYOUT.name}={IN_BEATS}", _("Show the simple view"))

    @cached_property
    def beat_view(self) -> BeatView:
        return BeatView(self.activity, self.snapshot, self.back_link, self.next_link)

    @property
    def view_id(self) -> str:
        """When it changes, the page's script treats the sheet as a new page."""
        return self.beat_view.beat.id if self.in_beats else ""

    @property
    def place(self) -> str:
        """What a beat says it is part of."""
        return self.position.name if self.position else self.activity.title

    @property
    def waits_for_class(self) -> bool:
        return bool(self.position and self.position.is_held and self.snapshot.complete)

    @cached_property
    def beat_applies(self) -> bool:
        """False while the beat's words are about other numbers. It then only says what to do."""
        return True

    @property
    def beat_check(self) -> Check | None:
        return self.snapshot.checks.get(self.beat_view.beat.answer) if self.beat_applies else None

    @property
    def beat_feedback(self) -> str:
        return self.beat_view.feedback if self.beat_applies else ""

    @property
    def reminder(self) -> Reminder | None:
        return self.beat_view.reminder

    @property
    def check_edit(self) -> str:
        """The edit of a beat's Check button. Empty where answers are judged as they are given."""
        return ""

    @property
    def in_percents(self) -> bool:
        return False

    @property
    def is_unjudged(self) -> bool:
        """Whether its verdicts are kept from the student until a pause ends."""
        return self.context.pacing.hides_verdicts

    @property
    def lead(self) -> str:
        return self.activity.instruction

    @property
    def can_undo(self) -> bool:
        return bool(self.context.workspace.history)

    @property
    def shared_settings(self) -> dict[str, str]:
        return {each.name: self.snapshot.state[each] for each in self.activity.shared_fields}

    @cached_property
    def share_link(self) -> str:
        query = self.context.offers_link and _query(*self.shared_settings.items())
        return f"{request.base_url}?{query}" if query else ""

    def embed_address(self, picture: str = "") -> str:
        """Of its picture for another site's frame. Empty for a page that not everyone can open."""
        if self.context.learner.assignment_id or not (
            self.can_be_embedded and self.context.offers_link
        ):
            return ""
        shown = {BEAT: self.view_id, PICTURE: picture}
        query = {name: text for name, text in shown.items() if text} | self.shared_settings
        return f"{request.root_url}embed{request.path}?{_query(*query.items())}".rstrip("?")

    @property
    def back_link(self) -> Link | None:
        return self.position.back if self.position else None

    @property
    def next_link(self) -> Link | None:
        return self.position.next if self.position else None

    @property
    def next_text(self) -> str:
        """On the button beside Back."""
        return _("Next")

    @property
    def is_finished(self) -> bool:
        """Whether nothing is left to do here, so that Next is the main button."""
        return all(task.done for task in self.snapshot.tasks)

    @property
    def audit_state(self) -> AuditState:
        return AuditState.STALE if self.is_unjudged else self._judged_state()

    def _judged_state(self) -> AuditState:
        return self.snapshot.audit_state

    @property
    def progress(self) -> str:
        if self.snapshot.complete:
            return _("All done.")
        tasks = self.snapshot.tasks
        done = sum(task.done for task in tasks)
        return _("%(done)s of %(total)s done.", done=done, total=len(tasks))

    @property
    def _offers_hints(self) -> bool:
        return not self.in_beats or (self.beat_applies and not self.beat_view.is_done)

    @cached_property
    def hints(self) -> Sequence[str]:
        return self.snapshot.hints_shown if self._offers_hints else ()

    @property
    def _hints_left(self) -> int:
        return len(self.activity.hints_for(self.snapshot)) - len(self.snapshot.hints_shown)

    @cached_property
    def hint_button(self) -> Button | None:
        shown = len(self.snapshot.hints_shown)
        # Whether a hint is left can tell whether the answer is right.
        if self.is_unjudged or not self._offers_hints:
            return None
        if self._hints_left:
            text = _("Another hint") if shown else _("Hint")
            hint = (HINT_EVENT, self.activity.hints_id(self.snapshot), str(shown + 1))
            if hint not in self.context.help_paid_for:
                text = self._with_cost(text, self.context.rules.hint_percent)
            return Button(f"{HINT.name}={shown + 1}", text)
        return Button(f"{HINT.name}=", _("Hide the hints")) if shown else None

    @property
    def beat_tools(self) -> BeatTools:
        """A beat offers the solution once its hints have been tried."""
        is_offered = self.shows_solution or (bool(self.hints) and not self._hints_left)
        solution = self.solution_button if is_offered else None
        return BeatTools(
            self.hint_button,
            is_offered,
            solution,
            self.reset_label,
            self.can_undo,
            self.layout_button,
        )

    @property
    def solution_button(self) -> Button | None:
        """None while solutions are withheld."""
        if not self.context.solutions_allowed:
            return None
        if self.snapshot.solution_shown:
            return Button(f"{SOLUTION.name}=", _("Hide the solution"))
        text, task_of = _("Show the solution"), self.activity.task_helped_by
        paid = (task_of(id) for kind, id, _n in self.context.help_paid_for if kind == REVEAL_EVENT)
        if task_of(self.activity.problem_id(self.snapshot)) not in paid:
            text = self._with_cost(text, self.context.rules.solution_percent)
        return Button(f"{SOLUTION.name}=open", text)

    def _with_cost(self, label: str, percent: int) -> str:
        """Earlier help and lateness can only make the cost smaller."""
        if not percent or self.record.credited:
            return label
        tasks = self.snapshot.tasks
        helped = self.activity.task_helped_by(self.activity.problem_id(self.snapshot))
        at_stake = [
            it for it in tasks if helped in ("", it.id) and it.id not in self.record.tasks_done
        ]
        cost = self.context.rules.points * Fraction(len(at_stake) * percent, len(tasks) * 100)
        if not rounded(cost):
            return label
        # Translators: A button such as “Hint”, and an amount such as “2 points”.
        return _("%(button)s (costs up to %(points)s)", button=label, points=in_points(cost))

    @property
    def shows_solution(self) -> bool:
        return self.snapshot.solution_shown

    @property
    def solutions(self) -> list[tuple[str, str]]:
        """What was asked, each with its solution. It is for use while the solution is open."""
        return [(each.prompt, each.solution) for each in self.activity.fixed_questions]

    @property
    def takeaway(self) -> str:
        """Empty until the work is complete, or its solution is open."""
        return self.activity.takeaway if self.snapshot.complete or self.shows_solution else ""

    def question_view(self, question: Question) -> QuestionView:
        text = self.snapshot.state.text[question.name]
        return QuestionView(question, text, self.snapshot.checks[question.name])

    @cached_property
    def questions(self) -> Mapping[str, QuestionView]:
        return {each.name: self.question_view(each) for each in self.activity.fixed_questions}

    @property
    def answers(self) -> list[AnswerView]:
        return [
            AnswerView(it.check, it.prompt, it.text, it.choices.options if it.choices else ())
            for it in self.questions.values()
        ]

    @property
    def beat_answers(self) -> Iterator[AnswerView]:
        """Every answer stays in the page, and is hidden on the beats that do not ask for it."""
        view = self.beat_view
        for answer in self.answers:
            if answer.check.name == view.beat.answer and self.beat_applies:
                yield AnswerView(
                    *answer[:4], True, view.beat.keywords, self.check_edit, view.is_done
                )
            else:
                yield answer


AnySheet = Sheet[Any]
SheetClass = TypeVar("SheetClass", bound=type[AnySheet])


@singledispatch
def make_sheet(activity: AnyActivity, context: SheetContext) -> AnySheet:
    """A sheet that needs more than its own work registers a function that fetches the rest."""
    raise NotImplementedError(f"No sheet shows {activity.id}.")


def shows(kind: type[AnyActivity]) -> Callable[[SheetClass], SheetClass]:
    """Mark the sheet of this kind of activity."""

    def register(sheet: SheetClass) -> SheetClass:
        make_sheet.register(kind, lambda _, context: sheet(context))
        return sheet

    return register


class ActivityPage(NamedTuple):
    """The whole page around a sheet."""

    sheet: AnySheet
    url: str
    owner: str
    visitor_secret: str  # with which the page can restore a lost cookie; empty in a class
    links: Sequence[PageLink]

    @property
    def title(self) -> str:
        """For the browser's tab."""
        title, sequence = self.sheet.activity.title, self.sheet.context.sequence
        return f"{title} · {sequence.title}" if sequence and sequence.title else title

    @property
    def name(self) -> str:
        return self.sheet.position.name if self.sheet.position else self.sheet.activity.title

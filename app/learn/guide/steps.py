"""The guided five steps: the problem of each, and what earns its credit."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from app.core.mixture import HALF, solve
from app.engine.command import Command
from app.engine.field import Field, Kind
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.engine.question import Check, ChoiceQuestion, Option, Question
from app.engine.snapshot import Snapshot, Task
from app.i18n import N_, _, lazy, pgettext, sentences, with_commas
from app.learn.board.board import Board, BoardActivity
from app.learn.board.fields import ANSWERS, MIX_NAMES, board_text
from app.learn.board.mistakes import SOURCE_POSTERIOR
from app.learn.board.pictures.tickets import in_markers
from app.learn.guide import step_beats
from app.learn.guide.problems import (
    BLIND,
    BLIND_NO_FIT,
    DIRECTION,
    REVERSED,
    SILENT,
    SOURCE_TABLE,
    WORKED,
    WORKED_TEXT,
    flags,
)
from app.learn.guide.witnesses import KEEP_WITNESS, KEPT, OWN_WITNESS, kept_witnesses, mixed
from app.learn.story import Story
from app.learn.summary import Line, PageWork
from app.learn.teachable import RoomQuestion, Scene

# Whether the candidate has been changed while the board held the step's problem.
TRIED = Field("tried", Kind.CREDIT)


def _answer_task(snapshot: Snapshot[Board]) -> Task:
    checks = [snapshot.checks[field.name] for field in ANSWERS]
    done = all(check.earns_credit for check in checks)
    return Task("answer", N_("Give the three answers"), done)


class Step(BoardActivity):
    """A board with a problem to reach. Answers to any other problem earn no credit."""

    opening_story: Story
    opening_candidate = HALF

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), TRIED)

    def opening_text(self) -> Mapping[Field, str]:
        return board_text(self.opening_story, self.opening_candidate)

    def has_own_problem(self, board: Board) -> bool:
        return board.has_problem and board.problem == self.story.problem

    def needs_restoring(self, board: Board) -> bool:
        """Whether the board holds neither the problem it opened with nor the one to reach."""
        problems = (self.opening_story.problem, self.story.problem)
        return bool(board.errors) or board.problem not in problems

    def after_edit(
        self, before: Snapshot[Board], after: Snapshot[Board], name: str
    ) -> Snapshot[Board]:
        if name in MIX_NAMES and self.has_own_problem(after.model):
            return after.with_text({TRIED: "yes"})
        return after

    def audit(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        checks = super().audit(snapshot)
        if self.has_own_problem(snapshot.model):
            return checks
        return [replace(check, other_problem=True) for check in checks]

    def _is_witness(self, board: Board) -> bool:
        return self.has_own_problem(board) and board.matches

    def _match_task(self, snapshot: Snapshot[Board]) -> Task:
        return Task("close-gap", N_("Match the count"), self._is_witness(snapshot.model))

    @property
    def introduction(self) -> Iterable[str]:
        return [self.opening_story.text, self.instruction]

    @property
    def scene(self) -> Scene:
        return Scene(self.opening_story)


FORECAST = ChoiceQuestion(
    "forecast",
    N_(
        "In the old factory the forecast was %(forecast)s. Is that still true here?",
        forecast=SOURCE_TABLE.posterior,
    ),
    "yes" if SOURCE_TABLE.posterior == WORKED.answers.posterior else "no",
    (
        Option(
            "yes",
            N_("Yes, because the camera is the same"),
            N_(
                "The camera is the same, but a forecast depends on the mix too. Compare the two "
                "rows."
            ),
            SOURCE_POSTERIOR,
        ),
        Option("no", N_("No, it must be worked out again")),
    ),
    idea=Idea.OLD_FORECAST,
    why=N_("Scratches are rarer here, so more of the flags come from normal parts."),
    context=lazy(
        sentences,
        N_(
            "In the old factory, half the parts were scratched. Now the same camera works in a "
            "new factory."
        ),
        WORKED_TEXT,
    ),
)


class WorkedStep(Step):
    id = "guide/1"
    title = N_("A first mix")
    story = opening_story = WORKED
    instruction = N_("Move markers until your mix gives as many flags as the camera counted.")
    fixed_questions = (FORECAST,)
    beats = step_beats.worked()
    takeaway = N_(
        "Only a base rate of %(t)s gives the observed count. The camera has not changed, but the "
        "forecast fell from %(old)s to %(new)s, because scratches are rarer here.",
        t=story.answers.t,
        old=SOURCE_TABLE.posterior,
        new=story.answers.posterior,
    )

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        judged = snapshot.checks[FORECAST.name].passed
        return [
            self._match_task(snapshot),
            _answer_task(snapshot),
            Task("forecast", N_("Judge the old forecast"), judged),
        ]


class ReversedStep(Step):
    id = "guide/2"
    title = N_("A reversed camera")
    story = REVERSED
    opening_story = WORKED
    opening_candidate = WORKED.answers.t
    instruction = N_("Make a prediction. Then reverse the camera, and match the same count again.")
    fixed_questions = (DIRECTION.question,)
    beats = step_beats.reversed_camera()
    takeaway = N_(
        "Now normal parts get more flags, so a low count means many scratched parts. The base "
        "rate is %(t)s. A reversed camera is just as useful. The forecast is %(forecast)s again, "
        "but that is only a coincidence of these numbers.",
        t=story.answers.t,
        forecast=story.answers.posterior,
    )

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), DIRECTION.closed_field)

    def is_too_late_to_predict(self, snapshot: Snapshot[Board]) -> bool:
        can_see = self.has_own_problem(snapshot.model) or snapshot.solution_shown
        return can_see or DIRECTION.is_closed(snapshot.state)

    def after_edit(
        self, before: Snapshot[Board], after: Snapshot[Board], name: str
    ) -> Snapshot[Board]:
        after = super().after_edit(before, after, name)
        return DIRECTION.close(before, after) if self.is_too_late_to_predict(after) else after

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return (*self.audit(snapshot), DIRECTION.check(snapshot.state))

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        predicted = bool(DIRECTION.made(snapshot.state))
        if predicted or not self.is_too_late_to_predict(snapshot):
            first = Task("predict", N_("Predict first"), predicted)
        else:
            answered = bool(DIRECTION.answer(snapshot.state))
            first = Task(
                "say-direction",
                N_("Say which way the base rate moves"),
                answered,
                in_place_of="predict",
            )
        is_reversed = self.has_own_problem(snapshot.model)
        return [
            first,
            Task("reverse", N_("Switch to reversed"), is_reversed),
            self._match_task(snapshot),
            _answer_task(snapshot),
        ]

    def room_question(self, question: Question) -> RoomQuestion:
        """The prediction is made before the rates swap."""
        return replace(super().room_question(question), story=WORKED)


class BlindStep(Step):
    id = "guide/3"
    title = N_("A blind camera")
    story = opening_story = BLIND
    collects_witnesses = True
    instruction = N_("Keep a mix of your own that matches. Then keep the two most extreme mixes.")
    beats = step_beats.blind()
    takeaway = N_(
        "Every mix gives the same count, so the count cannot choose among them. Your witnesses "
        "disagree on the forecast too. More parts would not help. You need a better camera."
    )

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), KEPT)

    def own_commands(self) -> Iterable[Command[Board]]:
        return (*super().own_commands(), KEEP_WITNESS)

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        if own := mixed(kept_witnesses(snapshot.state)):
            check = Check(OWN_WITNESS, Verdict.CORRECT, answer=str(own[0]))
        else:
            check = Check(OWN_WITNESS, Verdict.EMPTY)
        return (*super().checks(snapshot), check)

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        kept, has_own = kept_witnesses(snapshot.state), snapshot.checks[OWN_WITNESS].passed
        return [
            Task("keep-mixed", N_("Keep a mix that uses both rows"), has_own),
            Task("keep-all-n", N_("Keep the all-normal mix"), 0 in kept),
            Task("keep-all-s", N_("Keep the all-scratched mix"), 1 in kept),
            _answer_task(snapshot),
        ]

    def summary(self, work: PageWork) -> Iterable[Line]:
        kept = set(kept_witnesses(work.state))
        if work.record.credited:
            kept |= {Fraction(0), Fraction(1)}
            if not mixed(list(kept)):
                kept |= {Fraction(each.answer) for each in work.recorded(OWN_WITNESS)}
        counts = with_commas(map(in_markers, sorted(kept)))
        text = (
            _("Scratched markers: %(counts)s", counts=counts)
            if kept
            else pgettext("witnesses", "None yet")
        )
        return [Line(_("The witnesses that you kept"), text), *super().summary(work)]


class NoSolutionStep(Step):
    id = "guide/4"
    title = N_("A lower count")
    story = BLIND_NO_FIT
    opening_story = BLIND
    instruction = N_(
        "Lower the count to %(count)s of 32, and then try to match it.", count=flags(story)
    )
    beats = step_beats.no_solution()
    takeaway = N_(
        "Every mix gives %(built)s flags, but %(flagged)s were reported. The residual is "
        "%(residual)s. No base rate can explain that, so one of the given numbers must be wrong. "
        "The honest answer is “incompatible”, and not the nearest mix.",
        built=story.count(story.problem.channel.a),
        flagged=flags(story),
        residual=solve(story.problem).residual,
    )

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        lowered = self.has_own_problem(snapshot.model)
        return [
            Task("lower", N_("Lower the count to %(count)s", count=flags(self.story)), lowered),
            Task("try", N_("Try to match it"), bool(snapshot.state[TRIED])),
            _answer_task(snapshot),
        ]


class SilentStep(Step):
    id = "guide/5"
    title = N_("A silent camera")
    story = opening_story = SILENT
    instruction = N_(
        "This camera never flags anything. Build any mix that matches, and then answer."
    )
    beats = step_beats.silent()
    takeaway = N_(
        "Two answers are missing, for different reasons. The base rate has a value that the flags "
        "cannot find, so it is not identified. The forecast has no value at all, because nothing "
        "is ever flagged, so it is undefined."
    )

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        built = bool(snapshot.state[TRIED]) and self._is_witness(snapshot.model)
        return [
            Task("build", N_("Move markers to a witness of your own"), built),
            _answer_task(snapshot),
        ]


STEPS = (WorkedStep(), ReversedStep(), BlindStep(), NoSolutionStep(), SilentStep())

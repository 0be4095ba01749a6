"""A lab: some tasks, each a short run of beats, and what an edit does to them.

The opening story and the diagnostic problems are labs too, although the list of labs omits them.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from app.engine.beat import BEAT, LAYOUT
from app.engine.command import LINK, SETUP, Command, read_query
from app.engine.edit import Refused
from app.engine.field import SOLUTION, Field, Values, set_fields
from app.engine.grading import Verdict
from app.engine.problem_id import ProblemKind, problem_values
from app.engine.question import Check, Question
from app.engine.snapshot import Task
from app.engine.state import State
from app.i18n import N_, _, pgettext
from app.learn.labs.common import links, ticks
from app.learn.labs.common.beat import Changes, LabBeat, LabSnapshot, LabTask, Move, Setups
from app.learn.labs.common.experiments import Apparatus, SetupsOfState, first_settings
from app.learn.summary import Line, PageWork
from app.learn.teachable import RoomQuestion, Scene, Teachable

# A command of each beat. It puts back the controls, or all the settings if that is not enough.
RESTART = "restart"
EVERYTHING = "all"  # a value for it

# Translators: The values are ids. Keep their braces.
_TASK = ProblemKind("lab-task", N_("task {task}"))
_TASK_AND_CASE = ProblemKind("lab-task-case", N_("task {task}, {case}"))


class About(NamedTuple):
    """Texts that are marked with `N_`."""

    title: str
    blurb: str
    instruction: str
    takeaway: str


class Lab(Teachable[Setups]):
    beats: Sequence[LabBeat]
    shareable = True

    def __init__(self, id: str, about: About, apparatus: Apparatus, *tasks: LabTask) -> None:
        self.id, self.about, self.apparatus, self.lab_tasks = id, about, apparatus, tasks
        self.beats = [beat for task in tasks for beat in task.beats]
        self.beat_with_id = {beat.id: beat for beat in self.beats}
        self.task_of = {beat: task for task in tasks for beat in task.beats}

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.about.title

    @property
    def instruction(self) -> str:  # type: ignore[override]
        return self.about.instruction

    @property
    def description(self) -> str:
        return self.about.blurb

    @property
    def takeaway(self) -> str:  # type: ignore[override]
        return self.about.takeaway

    @property
    def link_notice(self) -> str:  # type: ignore[override]
        return _(
            "The link has changed the settings, and your ticks are kept. Undo changes them back."
        )

    def neighbour(self, beat: LabBeat, step: int) -> LabBeat:
        """The first beat follows the last."""
        return self.beats[(self.beats.index(beat) + step) % len(self.beats)]

    # What is stored.

    def opening_text(self) -> Mapping[Field, str]:
        return {
            stored: first_settings(self.apparatus, beat)[setting]
            for beat in self.beats
            for setting, stored in beat.fields.items()
        }

    def own_fields(self) -> Iterable[Field]:
        opening = self.snapshot(State.opening(self.opening_text()))
        return (
            *self.opening_text(),
            *(question.field for question in self.questions(opening)),
            *(beat.bet(opening).closed_field for beat in self.beats if beat.prediction),
            *(ticks.MET, ticks.UNCOMMITTED),
        )

    def parse(self, values: Values) -> Any:
        return self.apparatus.experiment(values)

    def model(self, state: State) -> Setups:
        return SetupsOfState(self.apparatus, state)

    # Edits.

    def own_commands(self) -> Iterable[Command[Setups]]:
        for beat in (beat for beat in self.beats if beat.fields):
            restart = partial(self._restart, beat)
            yield Command(beat.name_for(RESTART), restart, options=("", EVERYTHING))
            for move in (*beat.moves, Move(SETUP, partial(_several_controls, beat))):
                run = partial(self._move, beat, move)
                yield Command(beat.name_for(move.name), run, options=move.options, previewed=True)

    def _change(
        self, before: LabSnapshot, beat: LabBeat, changes: Changes, is_move: bool = False
    ) -> LabSnapshot:
        beats = self.task_of[beat].beats
        return self.apparatus.change(before, beat, changes, beats[beats.index(beat) + 1 :], is_move)

    def _move(self, beat: LabBeat, move: Move, before: LabSnapshot, value: str) -> State:
        changes = move.changes(before.model[beat].experiment, value)
        return self._change(before, beat, changes, is_move=True).state

    def _restart(self, beat: LabBeat, before: LabSnapshot, value: str) -> State:
        first = first_settings(self.apparatus, beat)
        after = self._change(before, beat, {it: first[it] for it in (*beat.controls, *beat.also)})
        if value == EVERYTHING or not beat.works(after) or beat.is_met(after):
            after = self._change(before, beat, {it: first[it] for it in beat.fields})
        return after.state

    @cached_property
    def link_names(self) -> Sequence[str]:
        return [BEAT, links.TASK, *(each.name for each in self.apparatus.settings if each.shared)]

    def open_link(self, before: LabSnapshot, query: str) -> State:
        given = read_query(query)
        beat, after = links.follow(self.apparatus, self.lab_tasks, self._change, before, given)
        return after.state.with_text({self.fields[BEAT]: beat.id})

    def apply(
        self, before: LabSnapshot, name: str, value: str, *, committed: bool = True
    ) -> LabSnapshot:
        if name == LAYOUT.name:  # it only opens the numbers, so the beat stays
            LAYOUT.validate(value)
            return before.with_text({LAYOUT: value})
        shown = self.shown_beat(before)
        if name == SOLUTION.name and value and (shown.optional or not shown.works(before)):
            raise Refused(_("This screen has no solution to show."))
        id, _mark, plain_name = name.partition("_")
        beat = self.beat_with_id.get(id)
        setting = next((it for it in beat.fields if it.name == plain_name), None) if beat else None
        if beat and setting:
            # A slider sets a beat's only control. One of several is a cell of a typed table.
            after = self._change(
                before, beat, {setting: value}, is_move=[*beat.controls] == [setting]
            )
        else:
            after = super().apply(before, name, value)
        if beat and not plain_name:
            return ticks.after_answer(beat, after, committed) if beat.question else after
        if not beat and name != LINK:
            return after
        after = self._without_outdated_answers(before, after).with_text({ticks.UNCOMMITTED: ""})
        beat = beat or self.shown_beat(after)
        is_move = setting in beat.controls or plain_name in (SETUP, *(it.name for it in beat.moves))
        if is_move:
            after = ticks.after_move(beat, before, after, name, committed)
        has_moved = is_move and beat.texts(before.state) != beat.texts(after.state)
        earlier = self.neighbour(beat, -1)
        if earlier.prediction and (has_moved or beat.is_met(after)):
            return earlier.bet(before).close(before, after)
        return after

    def _without_outdated_answers(self, before: LabSnapshot, after: LabSnapshot) -> LabSnapshot:
        """Empty the answers whose problem has changed, which would now be marked wrong."""
        outdated = {
            self.fields[beat.id]: ""
            for beat in self.beats
            if beat.question and after.state.text[beat.id]
            if beat.texts(before.state) != beat.texts(after.state)
            if beat.asked(before).problem_id != beat.asked(after).problem_id
        }
        return after.with_state(set_fields(after.state, outdated))

    # Verdicts and help.

    def questions(self, snapshot: LabSnapshot) -> Sequence[Question]:
        return [beat.asked(snapshot) for beat in self.beats if beat.answer]

    def checks(self, snapshot: LabSnapshot) -> Iterable[Check]:
        return [ticks.check(beat, snapshot) for beat in self.beats if not beat.is_only_read]

    def tasks(self, snapshot: LabSnapshot) -> Iterable[Task]:
        return [
            Task(task.id, task.title, task.first_required_left(snapshot) is None)
            for task in self.lab_tasks
        ]

    def shown_beat(self, snapshot: LabSnapshot) -> LabBeat:
        return self.beat_with_id.get(snapshot.state.text[BEAT], self.beats[0])

    def beat_in_hand(self, snapshot: LabSnapshot) -> LabBeat | None:
        beat = self.shown_beat(snapshot)
        return None if beat.optional or beat.is_done(snapshot) or not beat.works(snapshot) else beat

    def problem_id(self, snapshot: LabSnapshot) -> str:
        beat = self.shown_beat(snapshot)
        if beat.optional:
            return _TASK.id(task=self.task_of[beat].id)
        case = f"{beat.id} {beat.asked(snapshot).problem_id if beat.question else ''}"
        return _TASK_AND_CASE.id(task=self.task_of[beat].id, case=case.strip())

    def task_helped_by(self, help_id: str) -> str:
        beat = self.beat_with_id.get(help_id)
        return self.task_of[beat].id if beat else problem_values(help_id).get("task", "")

    # In a class.

    def opened_at(self, beat: LabBeat) -> LabSnapshot:
        return self.snapshot().with_text({self.fields[BEAT]: beat.id})

    @property
    def scene(self) -> Scene:
        return Scene(lab=self.snapshot())

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        for beat in (beat for beat in self.beats if beat.answer):
            there = self.opened_at(beat)
            title, asked = beat.say(beat.title, there), beat.asked(there)
            context = asked.context or title
            yield RoomQuestion(beat.id, asked.prompt, asked, context, lab=there, title=title)

    def summary(self, work: PageWork) -> Iterable[Line]:
        for task in work.snapshot.tasks:
            if task.done or work.record.credited:
                yield Line(task.text, pgettext("state of a task", "done"), Verdict.CORRECT)
            else:
                yield Line(task.text, pgettext("state of a task", "to do"))


def _several_controls(beat: LabBeat, _experiment: object, query: str) -> Changes:
    given, controls = read_query(query), {setting.name: setting for setting in beat.controls}
    if not given.keys() <= controls.keys():
        raise Refused(_("That is not one of this page's settings."))
    return {controls[name]: text for name, text in given.items()}

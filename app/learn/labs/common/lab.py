"""A lab: an experiment with settings, and four tasks that are checked against it."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from app.engine.beat import BEAT, LAYOUT, Beat
from app.engine.command import LINK, Command
from app.engine.field import Field, Values
from app.engine.grading import Verdict
from app.engine.problem_id import ProblemKind, problem_values
from app.engine.question import Check, Question
from app.engine.snapshot import Task
from app.engine.state import State
from app.learn.labs.common import edits
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Predict
from app.learn.labs.common.run import (
    FITS_SHOWN,
    MET,
    OPEN_TASK,
    Experiment,
    LabRun,
    LabSnapshot,
    is_closed,
    is_done,
    is_met_now,
    is_ticked,
    open_task,
)
from app.learn.labs.common.task import LabTask
from app.learn.summary import Line, PageWork
from app.learn.teachable import RoomQuestion, Scene, Teachable

LAST_BEAT = "takeaway"

# The settings that these edits bring, or bring into view, earn no tick.
_NOT_OWN_WORK = (BEAT, LINK, OPEN_TASK.name)
_TASK = ProblemKind("lab-task", "task {task}")
_TASK_AND_CASE = ProblemKind("lab-task-case", "task {task}, {case}")


def _note_fit(before: LabSnapshot, name: str) -> State:
    wanted = {goal.fit for goal in open_task(before).goals}
    shown = {*before.state[FITS_SHOWN].split(), *(wanted & {name})}
    return before.state.with_text({FITS_SHOWN: " ".join(sorted(shown))})


# The page sends this once it has shown a background fit, so a fit that fails earns no tick.
FIT_SHOWN = Command("fit-shown", _note_fit)


def _is_done(beat_id: str, snapshot: LabSnapshot) -> bool:
    return is_done(snapshot.model.beats[beat_id], snapshot)


def _engine_beat(beat: LabBeat, task: LabTask) -> Beat:
    """What does not change with the experiment. The text is read from the lab's own beat."""
    return Beat(
        beat.id,
        beat.title,
        beat.prompt,
        picture=beat.picture,
        answer=beat.id if isinstance(beat, Ask | Predict) else "",
        uses=[field.name for field in task.settings],
        goal=None if isinstance(beat, Explain) else partial(_is_done, beat.id),
        optional=beat not in task.required,
    )


class Lab(Teachable[LabRun[Experiment]]):
    blurb: str
    settings: Sequence[Field]
    lab_commands: Sequence[Command[LabRun[Experiment]]] = ()
    shareable = True
    link_notice = (
        "The link has changed the settings, and your ticks are kept. Undo changes them back."
    )

    @abstractmethod
    def experiment(self, values: Values) -> Experiment: ...

    @abstractmethod
    def lab_tasks(self, experiment: Experiment) -> Sequence[LabTask]:
        """Four tasks. Their ids and the ids of their beats do not depend on the experiment."""

    def is_listed(self, beat: LabBeat, state: State) -> bool:
        """Whether a beat of the open task is on the page that shows the numbers."""
        return True

    def text_for_the_room(self, beat_id: str) -> Mapping[Field, str]:
        """The settings that earlier beats would have left, for a question put to a whole class."""
        return {}

    def case_in_view(self, snapshot: LabSnapshot) -> str:
        """What the open task's questions are about, if that can change."""
        asked = (beat for beat in open_task(snapshot).beats if isinstance(beat, Ask))
        return " ".join(filter(None, (beat.question.problem_id for beat in asked)))

    @cached_property
    def _first_tasks(self) -> Sequence[LabTask]:
        defaults = {field: field.default for field in self.settings}
        opening = State.opening({**defaults, **self.opening_text()})
        return self.parse(Values(self.settings, opening)).tasks

    @cached_property
    def _beats_by_task(self) -> Mapping[str, Sequence[Beat]]:
        return {
            str(number): [_engine_beat(beat, task) for beat in task.beats]
            for number, task in enumerate(self._first_tasks, 1)
        }

    @cached_property
    def beats(self) -> Sequence[Beat]:  # type: ignore[override]
        return [beat for beats in self._beats_by_task.values() for beat in beats]

    def current_beats(self, state: State) -> Sequence[Beat]:
        return self._beats_by_task[state[OPEN_TASK]]

    def text_for_beat(self, beat: Beat) -> Mapping[Field, str]:
        number = next(number for number, beats in self._beats_by_task.items() if beat in beats)
        return {**super().text_for_beat(beat), OPEN_TASK: number}

    def own_fields(self) -> Iterable[Field]:
        beats = [beat for task in self._first_tasks for beat in task.beats]
        answers = [beat.question.field for beat in beats if isinstance(beat, Ask | Predict)]
        in_time = [beat.prediction.closed_field for beat in beats if isinstance(beat, Predict)]
        return (*self.settings, *answers, *in_time, OPEN_TASK, MET, FITS_SHOWN)

    def own_commands(self) -> Iterable[Command[LabRun[Experiment]]]:
        return (*self.lab_commands, FIT_SHOWN)

    def parse(self, values: Values) -> LabRun[Experiment]:
        experiment = self.experiment(values)
        *earlier, last = self.lab_tasks(experiment)
        ending = Explain(LAST_BEAT, "What you found", "", picture="cover")
        tasks = (*earlier, last.followed_by(ending))
        return LabRun(experiment, values.errors, tasks)

    def questions(self, snapshot: LabSnapshot) -> Sequence[Question]:
        return [
            beat.question
            for beat in snapshot.model.beats.values()
            if isinstance(beat, Predict) or (isinstance(beat, Ask) and not beat.obstacle)
        ]

    def beat_for_hints(self, snapshot: LabSnapshot) -> Goal | Ask | None:
        """The beat on screen if it is required and not done, or else the task's first such beat."""
        left = [beat for beat in open_task(snapshot).required if not is_done(beat, snapshot)]
        shown = self.shown_beat(snapshot).id
        return next((beat for beat in left if beat.id == shown), next(iter(left), None))

    def hints_for(self, snapshot: LabSnapshot) -> Sequence[str]:
        beat = self.beat_for_hints(snapshot)
        return beat.hints if beat else ()

    def hints_id(self, snapshot: LabSnapshot) -> str:
        beat = self.beat_for_hints(snapshot)
        return beat.id if beat else ""

    def problem_id(self, snapshot: LabSnapshot) -> str:
        task, case = open_task(snapshot).id, self.case_in_view(snapshot)
        return _TASK_AND_CASE.id(task=task, case=case) if case else _TASK.id(task=task)

    def task_helped_by(self, help_id: str) -> str:
        return self._task_of_beat.get(help_id) or problem_values(help_id).get("task", "")

    @cached_property
    def _task_of_beat(self) -> Mapping[str, str]:
        return {beat.id: task.id for task in self.snapshot().model.tasks for beat in task.beats}

    def checks(self, snapshot: LabSnapshot) -> Iterable[Check]:
        state = snapshot.state
        for task in snapshot.model.tasks:
            has_errors = bool(snapshot.model.errors_in(task))
            for beat in task.beats:
                text = state.text.get(beat.id, "")
                if isinstance(beat, Predict) and (trial := task.trial_of(beat)):
                    yield beat.question.vote("" if is_closed(*trial, state) else text)
                elif isinstance(beat, Goal):
                    holds = is_ticked(beat, state) and is_met_now(beat, state) and not has_errors
                    yield Check(beat.id, Verdict.CORRECT if holds else Verdict.EMPTY)
                elif isinstance(beat, Ask):
                    yield beat.question.judge("" if has_errors or beat.obstacle else text)

    def tasks(self, snapshot: LabSnapshot) -> Iterable[Task]:
        return [
            Task(task.id, task.title, all(is_done(beat, snapshot) for beat in task.required))
            for task in snapshot.model.tasks
        ]

    def state_under_link(self, state: State) -> State:
        """A link replaces the experiment. The student's own answers and ticks stay."""
        return state.updated(self.opening.part([field.name for field in self.shared_fields]))

    def after_edit(self, before: LabSnapshot, after: LabSnapshot, name: str) -> LabSnapshot:
        if name == BEAT and (id := after.state.text[BEAT]):
            beat = next(beat for beat in self.beats if beat.id == id)
            after = edits.set_up_beat(after.with_text(self.text_for_beat(beat)), id)
        elif name == LAYOUT.name:
            after = edits.keep_place(self, before, after)
        return edits.without_outdated_answers(self, before, after)

    def after_seen(
        self, before: LabSnapshot, after: LabSnapshot, name: str, in_beats: bool
    ) -> LabSnapshot:
        in_view = edits.goals_in_view(self, after if name in _NOT_OWN_WORK else before, in_beats)
        goals = [goal for goal in open_task(after).goals if goal.id in in_view]
        is_own = name not in _NOT_OWN_WORK and edits.changes_the_experiment(self, before, after)
        after = edits.with_ticks(after, goals if is_own else [])
        return edits.with_predictions_closed(before, after, goals)

    @property
    def scene(self) -> Scene:
        return Scene(lab=self.snapshot())

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        opening = self.snapshot()
        for id in (beat.answer for beat in self.beats if beat.answer):
            before = opening.with_text(self.text_for_the_room(id))
            snapshot, title = (
                self.apply(before, BEAT, id, in_beats=True),
                opening.model.beats[id].title,
            )
            asked = next(each for each in self.questions(snapshot) if each.name == id)
            context = asked.context or title
            yield RoomQuestion(id, asked.prompt, asked, context, lab=snapshot, title=title)

    def summary(self, work: PageWork) -> Iterable[Line]:
        for task in work.snapshot.tasks:
            is_done = task.done or work.record.credited
            yield Line(task.text, "done", Verdict.CORRECT) if is_done else Line(task.text, "to do")


AnyLab = Lab[Any]

"""The sheet of a lab: one beat at a time, or its tasks beside all the numbers."""

import time
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from flask import url_for

from app.display.controls import Button
from app.display.figure import Figure
from app.engine.grading import Verdict
from app.engine.question import Check
from app.learn.labs import next_lab
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Predict
from app.learn.labs.common.lab import FIT_SHOWN, AnyLab
from app.learn.labs.common.run import FITS_SHOWN, OPEN_TASK, LabRun, is_done, open_task
from app.learn.labs.common.task import LabTask
from app.learn.labs.common.views import LabView, Picture
from app.learn.labs.views import GLOSSARY, lab_view
from app.learn.labs.views.beats import (
    LabBeatView,
    Standing,
    asks_for_share,
    restore_reminders,
    standing,
)
from app.web.activity.beats import Reminder
from app.web.activity.questions import QuestionView
from app.web.activity.sheet import Sheet, SheetContext
from app.web.glossary import Glossary
from app.web.jobs import Jobs, JobStatus
from app.web.navigation import Link

REDRAW_SECONDS = 10


class TaskHeading(NamedTuple):
    number: int
    title: str
    verdict: Verdict
    status: str
    is_open: bool

    @property
    def edit(self) -> str:
        return f"{OPEN_TASK.name}={self.number}"


class Item(NamedTuple):
    """A goal, a question or a prediction in the list of the open task."""

    id: str
    title: str
    prompt: str
    standing: Standing
    question: QuestionView | None = None
    is_goal: bool = False
    is_done: bool = False
    is_optional: bool = False


class LabSheet(Sheet[LabRun[Any]]):
    activity: AnyLab
    beats_template = "learn/labs/_beats.html"
    whole_layout_name = "Show the numbers"
    progress_wording = "{done} of {total} tasks done."
    glossary: ClassVar[Glossary] = GLOSSARY

    def __init__(self, context: SheetContext, jobs: Jobs) -> None:
        super().__init__(context)
        self.whole_template = f"learn/{self.activity.id}.html"
        self._jobs = jobs

    @property
    def news(self) -> Hashable:
        """A fit that has failed is tried again only when its picture is drawn afresh."""
        return self._jobs.finished, time.monotonic() // REDRAW_SECONDS

    @cached_property
    def view(self) -> LabView[Any]:
        return lab_view(self.snapshot, self._jobs, self.in_beats)

    @cached_property
    def task(self) -> LabTask:
        return open_task(self.snapshot)

    @cached_property
    def errors(self) -> dict[str, Reminder]:
        return restore_reminders(self.snapshot)

    @cached_property
    def _picture(self) -> Picture:
        return self.view.picture()

    @property
    def figure(self) -> Figure | None:
        return self._picture if isinstance(self._picture, Figure) else None

    @property
    def awaited_job(self) -> JobStatus[object] | None:
        return None if isinstance(self._picture, Figure) else self._picture

    @property
    def fit_report(self) -> str:
        """The edit that says a goal's fit has been shown, until it has been made."""
        name = self.view.shown_fit if self.figure and self.revision else ""
        is_wanted = name and any(goal.fit == name for goal in self.task.goals)
        is_new = name not in self.snapshot.state[FITS_SHOWN].split()
        return f"{FIT_SHOWN.name}={name}" if is_wanted and is_new else ""

    @property
    def takeaway(self) -> str:
        """A solution is for one task, so opening it does not show the whole lab's takeaway."""
        return self.activity.takeaway if self.snapshot.complete else ""

    @property
    def solutions(self) -> list[tuple[str, str]]:
        beats = [self.beat_view.lab_beat] if self.in_beats else self._listed
        return [
            (beat.title, beat.solution) if isinstance(beat, Goal) else _solved(beat)
            for beat in beats
            if isinstance(beat, Goal | Ask) and beat in self.task.required
        ]

    @property
    def own_data_url(self) -> str:
        if not (own_data := self.view.own_data):
            return ""
        query: dict[str, Any] = {name: text for name, text in own_data.entries.items() if text}
        return url_for(f"estimate.{own_data.page}", **query)

    # One beat at a time.

    @cached_property
    def beat_view(self) -> LabBeatView:
        onward = self.next_link if self.position else self._link_to_next_lab()
        return LabBeatView(
            self.activity, self.snapshot, self.back_link, onward, not self.is_unjudged
        )

    def _link_to_next_lab(self) -> Link:
        index = url_for("labs.index")
        if lab := next_lab(self.activity):
            return Link(lab.title, index + lab.id.removeprefix("labs"))
        return Link("All the labs", index)

    @property
    def place(self) -> str:
        return f"Task {self.snapshot.state[OPEN_TASK]} of {len(self.snapshot.tasks)}"

    @property
    def beat_question(self) -> QuestionView | None:
        return self._question(self.beat_view.lab_beat)

    @property
    def beat_check(self) -> Check | None:
        return self.beat_question.check if self.beat_question else None

    @property
    def guesses(self) -> list[Button]:
        beat = self.beat_view.lab_beat
        listed = beat.guesses if isinstance(beat, Predict) else ()
        text = self.snapshot.state.text
        return [Button(f"{beat.id}={each}", each, each == text[beat.id]) for each in listed]

    @property
    def is_prediction(self) -> bool:
        return isinstance(self.beat_view.lab_beat, Predict)

    @property
    def _offers_hints(self) -> bool:
        if not self.in_beats:
            return True
        return self.activity.beat_for_hints(self.snapshot) is self.beat_view.lab_beat

    # With the numbers.

    @property
    def headings(self) -> list[TaskHeading]:
        return [self._heading(index) for index, _ in enumerate(self.snapshot.tasks)]

    def _heading(self, index: int) -> TaskHeading:
        task, checks = self.snapshot.model.tasks[index], self.snapshot.checks
        if self.snapshot.tasks[index].done:
            verdict, status = Verdict.CORRECT, "done"
        elif any(checks[beat.id].verdict is Verdict.WRONG for beat in task.required):
            verdict, status = Verdict.WRONG, "has a wrong answer"
        else:
            verdict, status = Verdict.EMPTY, "to do"
        return TaskHeading(index + 1, task.title, verdict, status, task is self.task)

    @property
    def next_task_edit(self) -> str:
        """Empty until the open task is done, and on the last one."""
        number, tasks = int(self.snapshot.state[OPEN_TASK]), self.snapshot.tasks
        has_next = tasks[number - 1].done and number < len(tasks)
        return f"{OPEN_TASK.name}={number + 1}" if has_next else ""

    @cached_property
    def _listed(self) -> Sequence[LabBeat]:
        """A beat that only introduces a picture is left out."""
        return [
            beat
            for beat in self.task.beats
            if (beat in self.task.required or self.task.trial_of(beat))
            and self.activity.is_listed(beat, self.snapshot.state)
        ]

    @property
    def items(self) -> list[Item]:
        can_tell = not self.is_unjudged and not self.errors
        return [
            Item(
                beat.id,
                beat.title,
                beat.prompt,
                standing(beat, self.snapshot) if can_tell else Standing(),
                self._question(beat),
                is_goal=isinstance(beat, Goal),
                is_done=not self.is_unjudged and is_done(beat, self.snapshot),
                is_optional=beat not in self.task.required,
            )
            for beat in self._listed
        ]

    @property
    def asks_for_share(self) -> bool:
        return any(map(asks_for_share, self._listed))

    def _question(self, beat: LabBeat) -> QuestionView | None:
        if isinstance(beat, Goal | Explain) or (isinstance(beat, Ask) and beat.obstacle):
            return None
        # The prompt may quote a number that has been replaced by one that was refused.
        return self.question_view(
            replace(beat.question, prompt=beat.title) if self.errors else beat.question
        )


def _solved(beat: Ask) -> tuple[str, str]:
    if beat.obstacle:
        return beat.title, beat.obstacle.reason
    return beat.prompt, beat.question.solution

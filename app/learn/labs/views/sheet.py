"""The sheet of a lab: one beat, and on request the numbers of its picture."""

import time
from collections.abc import Hashable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from flask import url_for

from app.display.controls import Button
from app.display.figure import Figure
from app.display.table import Table
from app.engine.beat import BEAT, IN_BEATS, LAYOUT, WHOLE
from app.i18n import _, with_percent_sign
from app.learn.labs import next_lab
from app.learn.labs.common.beat import Setups
from app.learn.labs.common.lab import EVERYTHING, RESTART, Lab
from app.learn.labs.common.views import LabView
from app.learn.labs.views import GLOSSARY, lab_view
from app.learn.labs.views.beats import LabBeatView
from app.web.activity.beats import Reminder, go_to
from app.web.activity.questions import QuestionView
from app.web.activity.sheet import Sheet, SheetContext
from app.web.glossary import Glossary
from app.web.jobs import Jobs
from app.web.navigation import Link

REDRAW_SECONDS = 10


class TaskButton(NamedTuple):
    edit: str
    title: str
    is_done: bool
    is_open: bool


class LabSheet(Sheet[Setups]):
    activity: Lab
    beats_template = "learn/labs/lab.html"
    glossary: ClassVar[Glossary] = GLOSSARY
    beat_view_class: ClassVar[type[LabBeatView]] = LabBeatView

    def __init__(self, context: SheetContext, jobs: Jobs) -> None:
        super().__init__(context)
        self._jobs = jobs
        self.beat = self.activity.shown_beat(self.snapshot)

    @property
    def news(self) -> Hashable:
        """A fit that has failed is tried again only when its picture is drawn afresh."""
        return self._jobs.finished, time.monotonic() // REDRAW_SECONDS

    @cached_property
    def lab(self) -> LabView[Any]:
        """A fit takes seconds, so the next beat's is started too."""
        later = self.activity.neighbour(self.beat, 1)
        views = [lab_view(self.snapshot, self._jobs, beat) for beat in (self.beat, later)]
        for view in views:
            view.prepare()
        return views[0]

    @property
    def figure(self) -> Figure | None:
        """Numbers from the last valid settings must not stand beside one that was refused."""
        picture = None if self.lab.errors else self.lab.picture
        return picture if isinstance(picture, Figure) else None

    @cached_property
    def beat_view(self) -> LabBeatView:
        onward = self.next_link if self.position else self._link_from_the_end()
        return self.beat_view_class(
            self.activity,
            self.snapshot,
            self.lab.errors,
            self.record.tasks_done,
            self.back_link,
            onward,
        )

    def _link_from_the_end(self) -> Link:
        """Outside a class."""
        index = url_for("labs.index")
        if lab := next_lab(self.activity):
            return Link(lab.title, index + lab.id.removeprefix("labs"))
        return Link(_("All the labs"), index)

    @property
    def place(self) -> str:
        tasks = self.activity.lab_tasks
        number = tasks.index(self.activity.task_of[self.beat]) + 1
        return _("Task %(number)s of %(total)s", number=number, total=len(tasks))

    @property
    def task_buttons(self) -> list[TaskButton]:
        return [
            TaskButton(go_to(own.beats[0]), task.text, task.done, self.beat in own.beats)
            for own, task in zip(self.activity.lab_tasks, self.snapshot.tasks, strict=True)
        ]

    @property
    def beat_feedback(self) -> str:
        return "" if self.is_unjudged else self.beat_view.feedback

    @property
    def reminder(self) -> Reminder | None:
        return None if self.is_unjudged and self.beat_view.works else self.beat_view.reminder

    @cached_property
    def beat_question(self) -> QuestionView | None:
        is_asked = self.beat.answer and self.beat_view.works
        return self.question_view(self.beat.asked(self.snapshot)) if is_asked else None

    @property
    def guesses(self) -> list[Button]:
        id, text = self.beat.id, self.snapshot.state.text
        return [
            Button(f"{id}={each}%", with_percent_sign(str(each)), text[id] == f"{each}%")
            for each in self.beat.guesses
        ]

    @property
    def takeaway(self) -> str:
        """A solution is for one beat, so opening it does not show the whole lab's takeaway."""
        return self.activity.takeaway if self.snapshot.complete else ""

    @property
    def shows_solution(self) -> bool:
        return super().shows_solution and not self.beat.optional and self.beat_view.works

    @property
    def solutions(self) -> list[tuple[str, str]]:
        view, asked = self.beat_view, self.beat_question
        return [(view.title, asked.question.solution if asked else view.say(self.beat.solution))]

    @property
    def shared_settings(self) -> dict[str, str]:
        texts = self.beat.texts(self.snapshot.state)
        return {BEAT: self.beat.id} | {it.name: text for it, text in texts.items() if it.shared}

    @property
    def has_numbers(self) -> bool:
        return True

    @property
    def shows_numbers(self) -> bool:
        """A number that cannot be used must be in view, so that it can be fixed."""
        return (self.has_numbers and self.context.layout == WHOLE) or bool(self.lab.errors)

    @property
    def layout_button(self) -> Button | None:
        if self.lab.errors or not self.has_numbers:
            return None
        if self.shows_numbers:
            return Button(f"{LAYOUT.name}={IN_BEATS}", _("Hide the numbers"))
        return Button(f"{LAYOUT.name}={WHOLE}", _("Show the numbers"))

    @property
    def tables(self) -> list[Table]:
        return [*self.lab.tables_to_type_in(), *(self.lab.tables() if self.figure else ())]

    @property
    def restart_edit(self) -> str:
        return f"{self.beat.name_for(RESTART)}={EVERYTHING}" if self.beat.fields else ""

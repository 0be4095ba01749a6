"""The sheet of a real-life example."""

from functools import cached_property
from urllib.parse import urlencode

from flask import url_for

from app.display.chart import Chart
from app.display.controls import Input
from app.i18n import _
from app.learn.board.fields import CANDIDATE, GIVENS, STORY, WHAT_IF
from app.learn.board.pictures.forecast_curve import forecast_curve
from app.learn.board.views.sheets import BoardSheet
from app.learn.examples.rules import EXAMPLES, Example
from app.learn.lesson.rules import LESSON
from app.web.activity.sheet import shows
from app.web.navigation import Link


@shows(Example)
class ExampleSheet(BoardSheet):
    beats_template = "learn/examples/example.html"
    activity: Example

    @property
    def place(self) -> str:
        number = list(EXAMPLES).index(self.activity.id) + 1
        return _("Example %(number)s of %(total)s", number=number, total=len(EXAMPLES))

    @property
    def curve(self) -> Chart:
        return forecast_curve(self.story, self.board.values[WHAT_IF])

    @property
    def what_if_input(self) -> Input:
        return self.setting(WHAT_IF)

    @property
    def next_link(self) -> Link:
        return super().next_link or Link(LESSON.title, url_for("lesson.show"))

    @cached_property
    def board_url(self) -> str:
        settings = {field.name: self.snapshot.state[field] for field in (*GIVENS, CANDIDATE)}
        return (
            f"{url_for('board.show')}?{urlencode(settings | {STORY.name: self.story.scenario.id})}"
        )

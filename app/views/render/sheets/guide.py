"""The sheets of the guide's opening, wrap-up and conclusion."""

from typing import NamedTuple

from app.views.render.board_picture import Flow, Lane
from app.views.render.sheets.sheet import Sheet
from app.workshop.fields import WORKED_EXAMPLE
from app.workshop.guide import CONCLUSION_PARTS, MAX_PART
from app.workshop.steps import SOURCE_TABLE


class OpeningSheet(Sheet[None]):
    template = "guide/opening.html"
    reset_label = ""
    problem = WORKED_EXAMPLE
    lanes = (Lane("s", problem.channel.a), Lane("n", problem.channel.b))
    source_flow = Flow(SOURCE_TABLE, problem.r)


class WrapUpSheet(Sheet[None]):
    template = "guide/wrap-up.html"
    reset_label = "Restore this step"


class WrittenPart(NamedTuple):
    name: str
    title: str
    prompt: str
    text: str


class ConclusionSheet(Sheet[None]):
    template = "guide/conclusion.html"
    reset_label = ""
    max_text = MAX_PART

    @property
    def parts(self) -> list[WrittenPart]:
        return [
            WrittenPart(part.field.name, part.title, part.prompt, self.snapshot.state[part.field])
            for part in CONCLUSION_PARTS
        ]

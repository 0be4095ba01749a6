"""The written conclusion, which keeps apart what was known, seen, worked out and assumed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.engine.beat import Beat, tasks_done
from app.engine.field import Field, Kind
from app.engine.snapshot import Snapshot, Task
from app.learn.guide.opening import FACTORY_LINE
from app.learn.guide.problems import WORKED
from app.learn.summary import Line, PageWork
from app.learn.teachable import Scene, TextActivity

MAX_PART = 5000  # characters in one part of the conclusion


class ConclusionPart(NamedTuple):
    field: Field
    title: str  # the formal name, which heads a column of the export
    question: str
    prompt: str
    example: str  # for the answer key


CONCLUSION_PARTS = (
    ConclusionPart(
        Field("source", Kind.ANSWER, max_length=MAX_PART),
        "Source characterization",
        "What was known before?",
        "Say what the test in the old factory showed about the camera.",
        WORKED.say(
            "In the old factory, on parts that were checked by hand, the camera flagged {a} of the "
            "scratched ones and {b} of the normal ones."
        ),
    ),
    ConclusionPart(
        Field("marginal", Kind.ANSWER, max_length=MAX_PART),
        "Deployment marginal",
        "What did you observe?",
        "Say what was actually seen in the new factory, and nothing more.",
        WORKED.say("In the new factory it flagged {flagged} of {size} parts. Nobody checked them."),
    ),
    ConclusionPart(
        Field("mixture", Kind.ANSWER, max_length=MAX_PART),
        "Inferred mixture",
        "What did you work out?",
        "Give the base rate and the forecast that you found, and explain how you know them.",
        f"Only a base rate of {WORKED.answers.t} gives that count. A flagged part is then "
        f"scratched with probability {WORKED.answers.posterior}.",
    ),
    ConclusionPart(
        Field("assumption", Kind.ANSWER, max_length=MAX_PART),
        "Invariance assumption",
        "What did you assume?",
        "Say what must be true for your result to hold, and how that could be tested.",
        "This holds only if both rates are unchanged. The match cannot show that, but checking a "
        "sample of the new parts by hand could.",
    ),
)


class Conclusion(TextActivity):
    id = "guide/conclusion"
    title = "Write your report"
    instruction = (
        f"Write a report for the factory's manager, by answering four questions. {WORKED.text}"
    )
    scene = Scene(WORKED)
    written_parts: Mapping[str, str] = {it.field.name: it.question for it in CONCLUSION_PARTS}
    beats = tuple(
        Beat(
            part.field.name,
            part.question,
            f"You are writing to the factory's manager. {part.prompt}",
            picture=FACTORY_LINE,
            answer=part.field.name,
            goal=tasks_done(part.field.name),
        )
        for part in CONCLUSION_PARTS
    )

    def own_fields(self) -> Iterable[Field]:
        return [part.field for part in CONCLUSION_PARTS]

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        return [
            Task(part.field.name, part.title, bool(snapshot.state[part.field].strip()))
            for part in CONCLUSION_PARTS
        ]

    def summary(self, work: PageWork) -> Iterable[Line]:
        return [
            Line(it.question, work.state[it.field] or "Not written yet.") for it in CONCLUSION_PARTS
        ]

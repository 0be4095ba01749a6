"""The written conclusion, which keeps apart what was known, seen, worked out and assumed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.engine.beat import Beat, tasks_done
from app.engine.field import Field, Kind
from app.engine.snapshot import Snapshot, Task
from app.i18n import N_, _, lazy, sentences
from app.learn.guide.opening import FACTORY_LINE
from app.learn.guide.problems import WORKED, WORKED_TEXT, flags, rates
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
        # Translators: This and the next three titles are the formal names of a report's parts.
        N_("Source characterization"),
        N_("What was known before?"),
        N_("Say what the test in the old factory showed about the camera."),
        N_(
            "In the old factory, on parts that were checked by hand, the camera flagged %(a)s of "
            "the scratched ones and %(b)s of the normal ones.",
            **rates(WORKED),
        ),
    ),
    ConclusionPart(
        Field("marginal", Kind.ANSWER, max_length=MAX_PART),
        # Translators: The marginal distribution of the flags, where the camera is now used.
        N_("Deployment marginal"),
        N_("What did you observe?"),
        N_("Say what was actually seen in the new factory, and nothing more."),
        N_(
            "In the new factory it flagged %(flagged)s of 32 parts. Nobody checked them.",
            flagged=flags(WORKED),
        ),
    ),
    ConclusionPart(
        Field("mixture", Kind.ANSWER, max_length=MAX_PART),
        N_("Inferred mixture"),
        N_("What did you work out?"),
        N_("Give the base rate and the forecast that you found, and explain how you know them."),
        N_(
            "Only a base rate of %(t)s gives that count. A flagged part is then scratched with "
            "probability %(forecast)s.",
            t=WORKED.answers.t,
            forecast=WORKED.answers.posterior,
        ),
    ),
    ConclusionPart(
        Field("assumption", Kind.ANSWER, max_length=MAX_PART),
        N_("Invariance assumption"),
        N_("What did you assume?"),
        N_("Say what must be true for your result to hold, and how that could be tested."),
        N_(
            "This holds only if both rates are unchanged. The match cannot show that, but "
            "checking a sample of the new parts by hand could."
        ),
    ),
)


class Conclusion(TextActivity):
    id = "guide/conclusion"
    title = N_("Write your report")
    instruction = lazy(
        sentences,
        N_("Write a report for the factory's manager, by answering four questions."),
        WORKED_TEXT,
    )
    scene = Scene(WORKED)
    written_parts: Mapping[str, str] = {it.field.name: it.question for it in CONCLUSION_PARTS}
    beats = tuple(
        Beat(
            part.field.name,
            part.question,
            lazy(sentences, N_("You are writing to the factory's manager."), part.prompt),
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
            Line(it.question, work.state[it.field] or _("Not written yet."))
            for it in CONCLUSION_PARTS
        ]

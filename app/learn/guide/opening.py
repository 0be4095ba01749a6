"""The guide's opening: a guess, and a first marker to move."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

from app.core.mixture import tickets
from app.engine.beat import Beat, tasks_done
from app.engine.grading import Verdict
from app.engine.question import Check, ChoiceQuestion, Option, Question
from app.engine.record import REVEAL_EVENT, Entry
from app.engine.snapshot import Snapshot, Task
from app.i18n import N_, lazy, sentences
from app.learn.board.beats import MIX
from app.learn.board.fields import MIX_NAMES
from app.learn.guide.markers_page import MOVED, MarkersPage, Places
from app.learn.guide.problems import WORKED, flags
from app.learn.guide.steps import WorkedStep
from app.learn.summary import Line, PageWork, prediction_line
from app.learn.teachable import RoomQuestion

FACTORY_LINE = "factory"  # a picture

GUESS = ChoiceQuestion(
    "guess",
    N_(
        "The camera flagged %(flagged)s parts. How many of all 32 are really scratched?",
        flagged=flags(WORKED),
    ),
    str(tickets(WORKED.answers.t)),
    [Option(str(count), str(count)) for count in (4, 8, 12, 16, 20)],
    why=N_(
        # Translators: “They” are the scratched parts.
        "They give %(count)s of the %(flagged)s flags, and the normal parts give the rest.",
        flagged=flags(WORKED),
        count=WORKED.count(WORKED.problem.channel.table(WORKED.answers.t).s_pos),
    ),
    prediction=True,
    context=lazy(sentences, WORKED.scenario.setting, lazy(getattr, WORKED, "rates")),
)


def guess_in_time(current: str, entries: Sequence[Entry]) -> str:
    """The guess as it stood when step 1 first showed the answer. Empty if there was none."""
    is_vote = [(each.activity, each.question) == (Opening.id, GUESS.name) for each in entries]
    seen = next((place for place, each in enumerate(entries) if _shows_answer(each)), len(entries))
    if not any(is_vote[seen:]):
        return current
    in_time = list(compress(entries[:seen], is_vote))
    return in_time[-1].answer if in_time else ""


def _shows_answer(entry: Entry) -> bool:
    return entry.activity == WorkedStep.id and entry.verdict in (Verdict.CORRECT, REVEAL_EVENT)


class Opening(MarkersPage):
    id = "guide"
    title = N_("The factory")
    instruction = N_(
        "A camera was tested in an old factory, and now works in a new one. It flags a part that "
        "looks scratched, but it makes mistakes. Make a guess."
    )
    fixed_questions = (GUESS,)
    opens_with_vote = True
    beats = (
        Beat(
            "guess",
            N_("How many parts are really scratched?"),
            instruction,
            picture=FACTORY_LINE,
            answer=GUESS.name,
            goal=tasks_done("guess"),
            explanation=N_("Step 1 puts your guess to the test."),
        ),
        Beat(
            "move",
            N_("Build a model of the parts"),
            N_(
                "Each round marker stands for 4 parts. Each part has a square ticket, which is "
                "filled if the part is flagged. Tap a marker to move it to the other row."
            ),
            picture=MIX,
            uses=MIX_NAMES,
            goal=tasks_done("move"),
            explanation=N_(
                "The number of markers in each row is your mix. Both rows give flags, so counting "
                "flags is not the same as counting scratches."
            ),
        ),
    )

    def checks(self, snapshot: Snapshot[Places]) -> Iterable[Check]:
        return [GUESS.vote(snapshot.state[GUESS.field])]

    def tasks(self, snapshot: Snapshot[Places]) -> Iterable[Task]:
        return [
            Task("guess", N_("Make a guess"), bool(snapshot.state[GUESS.field])),
            Task("move", N_("Move a marker"), bool(snapshot.state[MOVED])),
        ]

    def room_question(self, question: Question) -> RoomQuestion:
        return replace(super().room_question(question), story=WORKED)

    def summary(self, work: PageWork) -> Iterable[Line]:
        return [prediction_line(GUESS, guess_in_time(work.state[GUESS.field], work.entries))]

"""The task of naming six pairs of a town and its survey."""

from app.engine.question import ChoiceQuestion, Option
from app.learn.labs.common.beats import Ask, LabBeat
from app.learn.labs.common.task import LabTask
from app.learn.labs.shift.fields import MYSTERY
from app.learn.labs.shift.kinds import KINDS
from app.learn.labs.shift.model import MYSTERIES, SINGLE_KINDS

_NAMES = {
    **{kind: KINDS[kind].name for kind in SINGLE_KINDS},
    "several": "Several of these",
    "cspd": "Only CSPD",
    "none": "Not even CSPD",
}
_WHY = {
    "covariate": "The groups change in size, and each keeps its share of yes.",
    "drift": "The groups keep their sizes, and their shares of yes keep their order.",
    "outcome": "Every yes count is multiplied by one number, and every no count by another.",
    "several": "The shares of yes are the same, and all the yeses are multiplied by one number.",
    "cspd": "The order of the shares of yes is the only thing that stays.",
    "none": "The sizes are the same, but the order of the shares of yes is turned round.",
}
_HINTS = (
    "First see whether the shares of yes are in the same order. If they are not, nothing holds.",
    "The same shares mean covariate shift. The same group sizes, with the order kept, mean "
    "posterior drift. One factor for all the yeses and one for all the noes mean outcome shift.",
)


def _feedback(letter: str, kind: str) -> str:
    shifts = MYSTERIES[letter].shifts._asdict()
    if kind == "none":
        return "The shares of yes are in the same order, so at least CSPD holds."
    if kind == "several":
        return "At most one of the first three names fits."
    if shifts[kind].fails:
        return KINDS[kind].broken
    return "A more exact name fits." if kind == "cspd" else "That fits, but so does another name."


def _ask(letter: str) -> Ask:
    truth = MYSTERIES[letter].kind
    question = ChoiceQuestion(
        f"pair-{letter}",
        "Does this pair show covariate shift, posterior drift, outcome shift, or only CSPD?",
        truth,
        [Option(kind, text, _feedback(letter, kind)) for kind, text in _NAMES.items()],
        why=_WHY[truth],
    )
    return Ask(question, f"Mystery pair {letter}", picture="mystery", hints=_HINTS)


MYSTERY_TASK = LabTask(
    "name-pairs",
    "Name six mystery pairs",
    [_ask(letter) for letter in MYSTERIES],
    picture="mystery",
    settings=[MYSTERY],
)
_LETTERS = {beat.id: letter for beat, letter in zip(MYSTERY_TASK.beats, MYSTERIES, strict=True)}


def letter_of(beat: LabBeat) -> str:
    """Empty for a beat that is not about a mystery pair."""
    return _LETTERS.get(beat.id, "")

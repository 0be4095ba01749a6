"""The one rule for a tick, and the verdicts that follow from the ticks."""

from app.engine.field import Field, Kind
from app.engine.grading import Verdict
from app.engine.question import Check
from app.i18n import _
from app.learn.labs.common.beat import LabBeat, LabSnapshot

# The ids of the goals and questions that have a tick, with spaces between them.
MET = Field("met", Kind.CREDIT)
# The edit that has met a goal, while the student may still be typing it.
UNCOMMITTED = Field("uncommitted", Kind.SEEN)


def is_ticked(beat: LabBeat, snapshot: LabSnapshot) -> bool:
    return beat.id in snapshot.state[MET].split()


def _ticked(beat: LabBeat, snapshot: LabSnapshot) -> LabSnapshot:
    return snapshot.with_text({MET: " ".join(sorted({*snapshot.state[MET].split(), beat.id}))})


def after_move(
    beat: LabBeat, before: LabSnapshot, after: LabSnapshot, name: str, committed: bool
) -> LabSnapshot:
    """For an edit to one of the goal's own controls. It must turn the goal from unmet to met."""
    is_still_typing = before.state[UNCOMMITTED] == f"{name}={before.state.text.get(name)}"
    if not beat.is_met(after) or (beat.is_met(before) and not is_still_typing):
        return after
    if committed:
        return _ticked(beat, after)
    return after.with_text({UNCOMMITTED: f"{name}={after.state.text.get(name)}"})


def after_answer(beat: LabBeat, after: LabSnapshot, committed: bool) -> LabSnapshot:
    return _ticked(beat, after) if committed and _judged(beat, after).passed else after


def _judged(beat: LabBeat, snapshot: LabSnapshot) -> Check:
    text = snapshot.state.text[beat.id]
    if not text or beat.is_too_late(snapshot.state) or not beat.works(snapshot):
        return Check(beat.id, Verdict.EMPTY)
    question = beat.asked(snapshot)
    return question.vote(text) if beat.prediction else question.judge(text)


def check(beat: LabBeat, snapshot: LabSnapshot) -> Check:
    """A tick stays while the settings change."""
    has_tick = is_ticked(beat, snapshot)
    if beat.goal:
        return Check(beat.id, Verdict.CORRECT if has_tick else Verdict.EMPTY)
    judged = _judged(beat, snapshot)
    if judged.passed and not has_tick:
        return Check(beat.id, Verdict.UNFINISHED, _("Press Enter if this is your answer."))
    if beat.question and has_tick and judged.verdict is Verdict.EMPTY:
        return Check(beat.id, Verdict.NOT_NEEDED, _("You have already answered this."))
    return judged

"""What follows from an edit in a lab: setting a beat up, ticking goals, closing predictions."""

from collections.abc import Sequence

from app.engine.activity import AnyActivity
from app.engine.beat import LAYOUT, WHOLE
from app.engine.field import SOLUTION, set_fields
from app.learn.labs.common.beats import Ask, Goal, Obstacle
from app.learn.labs.common.run import (
    FITS_SHOWN,
    MET,
    LabSnapshot,
    ever_met,
    is_closed,
    is_done,
    is_met_now,
    open_task,
)


def set_up_beat(snapshot: LabSnapshot, beat_id: str) -> LabSnapshot:
    """Give an unfinished beat the settings that it starts from. A prediction gets its goal's."""
    snapshot = snapshot.with_text({SOLUTION: ""})
    beat = snapshot.model.beats[beat_id]
    if trial := snapshot.model.task_of(beat_id).trial_of(beat):
        beat = trial[1]
    if not isinstance(beat, Goal | Ask) or is_done(beat, snapshot):
        return snapshot
    snapshot = snapshot.with_state(set_fields(snapshot.state, beat.start))
    obstacle: Obstacle | None = getattr(snapshot.model.beats[beat.id], "obstacle", None)
    if obstacle and not obstacle.replaces_typed_work:
        return snapshot.with_state(set_fields(snapshot.state, obstacle.changes))
    return snapshot


def keep_place(lab: AnyActivity, before: LabSnapshot, after: LabSnapshot) -> LabSnapshot:
    """After a look at the numbers, come back to the same beat, unless its work was done there."""
    shown = lab.shown_beat(before)
    is_leaving, has_left = (each.state[LAYOUT] == WHOLE for each in (after, before))
    if is_leaving or (has_left and (shown.is_only_read or not shown.is_done(after))):
        return after.with_text(lab.text_for_beat(shown))
    return after


def without_outdated_answers(
    lab: AnyActivity, before: LabSnapshot, after: LabSnapshot
) -> LabSnapshot:
    """Empty the answers whose problem has changed. Left in place, they would be marked wrong."""
    answered = [each for each in lab.questions(after) if after.state.text[each.name]]
    if not answered:
        return after
    asked_before = {(each.name, each.problem_id) for each in lab.questions(before)}
    outdated = (each.field for each in answered if (each.name, each.problem_id) not in asked_before)
    return after.with_text(dict.fromkeys(outdated, ""))


def changes_the_experiment(lab: AnyActivity, before: LabSnapshot, after: LabSnapshot) -> bool:
    changed = after.state.changes_since(before.state)
    return FITS_SHOWN.name in changed or not lab.setting_names.isdisjoint(changed)


def goals_in_view(lab: AnyActivity, snapshot: LabSnapshot, in_beats: bool) -> set[str]:
    """Only these can be met, so that none is met by accident. A prediction shows its goal."""
    task = open_task(snapshot)
    if not in_beats:
        return {goal.id for goal in task.goals}
    shown = snapshot.model.beats[lab.shown_beat(snapshot).id]
    trial = task.trial_of(shown)
    return {trial[1].id if trial else shown.id}


def with_ticks(snapshot: LabSnapshot, goals: Sequence[Goal]) -> LabSnapshot:
    state = snapshot.state
    met = ever_met(state) | {check.name for check in snapshot.checks.values() if check.passed}
    if not snapshot.model.errors_in(open_task(snapshot)):
        met |= {goal.id for goal in goals if is_met_now(goal, state)}
    return snapshot.with_text({MET: " ".join(sorted(met))})


def with_predictions_closed(
    before: LabSnapshot, after: LabSnapshot, in_view: Sequence[Goal]
) -> LabSnapshot:
    """Keep each prediction as it was when its result came into view."""
    for task in after.model.tasks:
        for predict, goal in task.trials:
            is_shown = goal in in_view and (goal.met or predict.is_seen)
            is_seen = is_shown or is_closed(predict, goal, after.state)
            if is_seen and not predict.prediction.is_closed(after.state):
                after = predict.prediction.close(before, after)
    return after

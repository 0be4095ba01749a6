"""A lab's share link: some settings, and the beat or the task that they are for."""

from collections.abc import Callable, Mapping, Sequence

from app.engine.beat import BEAT
from app.engine.edit import Refused
from app.i18n import _
from app.learn.labs.common.beat import Changes, LabBeat, LabSnapshot, LabTask
from app.learn.labs.common.experiments import Apparatus, first_settings

TASK = "task"  # its number

Change = Callable[[LabSnapshot, LabBeat, Changes], LabSnapshot]


def _named_beats(tasks: Sequence[LabTask], query: Mapping[str, str]) -> list[LabBeat]:
    named = [
        beat
        for number, task in enumerate(tasks, 1)
        for beat in task.beats
        if query.get(TASK, str(number)) == str(number) and query.get(BEAT, beat.id) == beat.id
    ]
    if not named:
        raise Refused(_("This lab has no such task or screen."))
    return named


def follow(
    apparatus: Apparatus,
    tasks: Sequence[LabTask],
    change: Change,
    before: LabSnapshot,
    query: Mapping[str, str],
) -> tuple[LabBeat, LabSnapshot]:
    """The beat that shows the link's settings best, and the work with them in place."""
    settings = {it: query[it.name] for it in apparatus.settings if it.shared and it.name in query}

    def misfit(beat: LabBeat) -> tuple[int, bool, bool]:
        first = first_settings(apparatus, beat)
        unshown = sum(it not in beat.fields and first[it] != settings[it] for it in settings)
        there = before.with_state(apparatus.write(before.state, beat, settings))
        return unshown, not beat.works(there), beat.is_done(before)

    chosen = min(_named_beats(tasks, query), key=misfit)
    after = change(before, chosen, settings)
    # What this beat has no use for goes to the first one that has, such as the costs of lab 4.
    left = {it: text for it, text in settings.items() if it not in chosen.fields}
    for beat in (beat for task in tasks for beat in task.beats):
        given = {it: left.pop(it) for it in beat.given if it in left}
        is_open = beat.is_only_read or not beat.is_done(before)
        if is_open and any(text != it.default for it, text in given.items()):
            after = change(after, beat, given)
    return chosen, after

"""What a lab says about one of its beats: how a goal stands, and what was predicted."""

from functools import cached_property
from typing import NamedTuple

from app.engine.beat import Action, Beat
from app.engine.question import ChoiceQuestion, TypedQuestion
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.lab import LAST_BEAT, AnyLab
from app.learn.labs.common.run import LabSnapshot, is_closed, is_done, is_met_now, open_task
from app.web.activity.beats import BeatView, Reminder, Way, go_to
from app.web.navigation import Link

_DONE_EARLIER = "You have already done this. The numbers have changed since then."
_NOT_OWN_WORK = (
    "The settings were already like this when you came. Change them, and then do it yourself."
)
_AWAITING_FIT = "This counts once the fit is on the page."


class Standing(NamedTuple):
    """How a beat stands, in words."""

    text: str = ""
    remedy: Reminder | None = None


def _offer(obstacle: Obstacle) -> Reminder:
    return Reminder(obstacle.reason, Action(obstacle.edit, obstacle.remedy))


def _recall(predict: Predict, snapshot: LabSnapshot) -> str:
    prediction, question = predict.prediction, predict.question
    made, wording = prediction.made(snapshot.state), prediction.wording(snapshot.state)
    if not made:
        return predict.outcome
    if not isinstance(question, ChoiceQuestion):
        return f"You predicted {wording}. {predict.outcome}"
    if made == question.truth:
        return f"You predicted “{wording}”, and you were right."
    return f"You predicted “{wording}”, but the result is “{question.text_of(question.truth)}”."


def _of_prediction(predict: Predict, goal: Goal, snapshot: LabSnapshot) -> str:
    state = snapshot.state
    if not is_closed(predict, goal, state):
        return "Your prediction is saved. Now try it." if predict.prediction.made(state) else ""
    if wording := predict.prediction.wording(state):
        return f"You have seen the result, so your prediction stays “{wording}”."
    return "You have seen the result, so it is too late to predict it."


def _of_goal(goal: Goal, predict: Predict | None, snapshot: LabSnapshot) -> str:
    if snapshot.checks[goal.id].passed:
        return f"{_recall(predict, snapshot) if predict else ''} {goal.explanation}".strip()
    if is_done(goal, snapshot):
        return _DONE_EARLIER
    if goal.met:
        return _NOT_OWN_WORK if is_met_now(goal, snapshot.state) else _AWAITING_FIT
    return goal.feedback


def standing(beat: LabBeat, snapshot: LabSnapshot) -> Standing:
    """For a beat of the open task, whose work has been judged and whose settings can be read."""
    trial = open_task(snapshot).trial_of(beat)
    if isinstance(beat, Predict) and trial:
        return Standing(_of_prediction(*trial, snapshot))
    is_held_up = isinstance(beat, Ask) or (
        isinstance(beat, Goal) and not beat.met and not is_done(beat, snapshot)
    )
    if is_held_up and isinstance(beat, Goal | Ask) and (obstacle := beat.obstacle):
        return Standing(remedy=_offer(obstacle))
    if isinstance(beat, Goal):
        return Standing(_of_goal(beat, trial[0] if trial else None, snapshot))
    if isinstance(beat, Ask) and is_done(beat, snapshot) and not snapshot.checks[beat.id].passed:
        return Standing(_DONE_EARLIER)
    return Standing()


def asks_for_share(beat: LabBeat) -> bool:
    """Whether the note on how to type a share applies. A guess needs no note on rounding."""
    question = beat.question if isinstance(beat, Ask) and not beat.obstacle else None
    return isinstance(question, TypedQuestion) and question.probability


def restore_reminders(snapshot: LabSnapshot) -> dict[str, Reminder]:
    """For each of the open task's settings that has an error, a way to put the last number back."""
    last_valid = snapshot.state.last_valid
    return {
        name: Reminder(error, Action(f"{name}={last_valid[name]}", f"Put back {last_valid[name]}"))
        for name, error in snapshot.model.errors_in(open_task(snapshot)).items()
    }


class LabBeatView(BeatView):
    """The dots count the beats of one task, and Back and Continue go on through all four."""

    def __init__(
        self,
        lab: AnyLab,
        snapshot: LabSnapshot,
        back: Link | None,
        onward: Link | None,
        is_judged: bool,
    ) -> None:
        super().__init__(lab, snapshot, back, onward)
        self.lab_beat = snapshot.model.beats[self.beat.id]
        self.title, self.prompt = self.lab_beat.title, self.lab_beat.prompt
        self._is_judged = is_judged
        self._errors = restore_reminders(snapshot)
        self.is_done = self.is_done and (is_judged or self.beat.is_only_read)
        if self._errors:
            self.prompt = ""  # it may quote the number that has been replaced
        elif self.is_last and not snapshot.complete:
            self.title = "This is the end of the lab"

    @property
    def is_last(self) -> bool:
        return self.beat.id == LAST_BEAT

    def _is_behind(self, beat: Beat, number: int) -> bool:
        return self._is_judged and super()._is_behind(beat, number)

    def _neighbour(self, step: int) -> Beat | None:
        beats = self._activity.beats
        place = beats.index(self.beat) + step
        return beats[place] if 0 <= place < len(beats) else None

    @property
    def back(self) -> Way | None:
        earlier = self._neighbour(-1)
        return Way("Back", edit=go_to(earlier)) if earlier else super().back

    @property
    def onward(self) -> Way | None:
        later = self._neighbour(1)
        if later is None:
            return super().onward
        return Way("Continue" if later in self._beats else "Next task", edit=go_to(later))

    @property
    def asks_for_typing(self) -> bool:
        return asks_for_share(self.lab_beat)

    @cached_property
    def _standing(self) -> Standing:
        can_tell = self._is_judged and not self._errors
        return standing(self.lab_beat, self._snapshot) if can_tell else Standing()

    @property
    def feedback(self) -> str:
        return self._standing.text

    @cached_property
    def reminder(self) -> Reminder | None:
        if first := next(iter(self._errors.values()), None):
            return first._replace(text=f"A number that you typed cannot be used. {first.text}")
        if self.is_last:
            return self._unfinished_task()
        unusable = open_task(self._snapshot).unusable
        return _offer(unusable) if unusable else self._standing.remedy

    def _unfinished_task(self) -> Reminder | None:
        snapshot = self._snapshot
        for number, task in enumerate(snapshot.model.tasks, 1):
            for beat in task.required:
                if self._is_judged and not is_done(beat, snapshot):
                    text = f"You have not finished task {number}, “{task.title}”."
                    return Reminder(text, Action(f"beat={beat.id}", "Go back to it"))
        return None

    @property
    def _asks_for_prediction(self) -> bool:
        return isinstance(self.lab_beat, Predict)

    @property
    def tone(self) -> str:
        if isinstance(self.lab_beat, Explain):
            return "done" if self.is_last and self._snapshot.complete else ""
        tone = super().tone
        return "" if tone == "done" and not self._snapshot.checks[self.beat.id].passed else tone

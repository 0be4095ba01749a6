"""What a lab says on the beat that is on screen: how its goal stands, and what was predicted."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from app.engine.beat import Action, Beat
from app.engine.question import ChoiceQuestion, TypedQuestion
from app.i18n import _, sentences
from app.learn.labs.common.beat import LabBeat, LabSnapshot
from app.learn.labs.common.lab import RESTART, Lab
from app.learn.labs.common.ticks import UNCOMMITTED
from app.web.activity.beats import BeatView, Reminder, go_to
from app.web.navigation import Link


class LabBeatView(BeatView):
    """The dots count the beats of one task, and Back and Continue go on through all four."""

    beat: LabBeat

    def __init__(
        self,
        lab: Lab,
        snapshot: LabSnapshot,
        errors: Mapping[str, str],
        ever_done: Collection[str],
        back: Link | None,
        onward: Link | None,
    ) -> None:
        self._lab, self._errors, self._ever_done = lab, errors, ever_done
        super().__init__(lab, snapshot, back, onward)
        self.works = self.beat.works(snapshot)
        if not self.works:
            self.prompt = ""
        if self.is_last and not snapshot.complete:
            self.title = _("You have reached the end")

    @property
    def _dotted(self) -> Sequence[LabBeat]:
        return self._lab.task_of[self.beat].beats

    def _is_behind(self, beat: Beat, number: int) -> bool:
        """What is only read counts as done once its task is."""
        is_finished = not self._lab.task_of[self.beat].first_required_left(self._snapshot)
        return (beat.is_only_read and is_finished) or super()._is_behind(beat, number)

    @property
    def asks_for_typing(self) -> bool:
        """Whether the note on how to type a share applies. A guess needs no note on rounding."""
        asked = self.beat.asked(self._snapshot) if self.beat.question and self.works else None
        return isinstance(asked, TypedQuestion) and asked.probability

    @cached_property
    def _is_met(self) -> bool:
        return self.beat.is_met(self._snapshot)

    @cached_property
    def feedback(self) -> str:
        if not self.works:
            return ""
        if self.beat.prediction:
            return self._about_prediction()
        if not self._is_met:
            earlier = _("You have already done this. The numbers have changed since then.")
            return earlier if self.is_done and self.beat.goal else self.say(self.beat.feedback)
        return sentences(self._recall(), self.say(self.beat.explanation)) if self.is_done else ""

    def _about_prediction(self) -> str:
        wording = self.beat.bet(self._snapshot).wording(self._snapshot.state)
        if not self.beat.is_too_late(self._snapshot.state):
            return _("Your prediction is saved. Now try it.") if self.is_done else ""
        if wording:
            return _("You have tried this, so your prediction stays “%(guess)s”.", guess=wording)
        return _("You have already tried this, so it is too late to predict it.")

    def _recall(self) -> str:
        """A prediction is called right or wrong only if it was about the numbers on screen."""
        snapshot, earlier = self._snapshot, self._lab.neighbour(self.beat, -1)
        bet = earlier.bet(snapshot) if earlier.prediction else None
        if not bet or not (made := bet.made(snapshot.state)):
            return ""
        guess, question = bet.wording(snapshot.state), bet.question
        then, now = earlier.texts(snapshot.state), self.beat.texts(snapshot.state)
        given = (it for it in earlier.given if it not in self.beat.controls)
        is_same = earlier.works(snapshot) and all(now.get(it) == then[it] for it in given)
        if is_same and question.judge(made).passed:
            return _("You predicted “%(guess)s”, and you were right.", guess=guess)
        if not (is_same and isinstance(question, ChoiceQuestion)):
            return _("You predicted “%(guess)s”.", guess=guess)
        result = question.text_of(question.truth)
        return _(
            "You predicted “%(guess)s”, but the result is “%(result)s”.", guess=guess, result=result
        )

    @cached_property
    def reminder(self) -> Reminder | None:
        beat, state = self.beat, self._snapshot.state
        again = Action(beat.name_for(RESTART), _("Start this screen again"))
        for name, error in self._errors.items():
            if kept := state.last_valid.get(stored := beat.name_for(name)):
                put_back = Action(f"{stored}={kept}", _("Put back %(number)s", number=kept))
                again = put_back if kept != state.text[stored] else again
            return Reminder(sentences(_("A number cannot be used."), error), again)
        if beat.obstacle and not self.works:
            return Reminder(beat.obstacle(self._snapshot.model[beat].experiment), again)
        if self._is_met and not self.is_done:
            return self._why_no_tick(again)
        return self._unfinished_task() if self.is_last else None

    def _why_no_tick(self, again: Action) -> Reminder:
        state = self._snapshot.state
        name, _mark, text = state[UNCOMMITTED].partition("=")
        if self.beat.shows_any([name]) and state.text.get(name) == text:
            use = Action(state[UNCOMMITTED], _("Use this value"))
            return Reminder(_("Press Enter when you have finished typing."), use)
        return Reminder(
            _(
                "The picture is already like this. "
                "The tick is for making the move that is asked for."
            ),
            again,
        )

    def _unfinished_task(self) -> Reminder | None:
        for number, task in enumerate(self._lab.lab_tasks, 1):
            if beat := task.first_required_left(self._snapshot):
                names = {"number": number, "title": task.title}
                text = _("You have not finished task %(number)s, “%(title)s”.", **names)
                if task.id in self._ever_done:
                    text = _(
                        "Task %(number)s, “%(title)s”, has changed since you finished it. It still "
                        "counts as done.",
                        **names,
                    )
                return Reminder(text, Action(go_to(beat), _("Go to that screen")))
        return None

    @property
    def _asks_for_prediction(self) -> bool:
        return bool(self.beat.prediction)

    @property
    def tone(self) -> str:
        if self.is_last:
            return "done" if self._snapshot.complete else ""
        return "" if self.beat.goal and not self._is_met else super().tone

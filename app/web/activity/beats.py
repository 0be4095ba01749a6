"""The beat on screen: its feedback, what was earned before it, and the ways to leave it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from app.engine.activity import AnyActivity
from app.engine.beat import BEAT, Action, Beat, Text
from app.engine.grading import Verdict
from app.engine.snapshot import Snapshot
from app.i18n import _, sentences
from app.web.navigation import Link

_NEEDS_ATTENTION = (Verdict.WRONG, Verdict.CLOSE, Verdict.UNREADABLE)


class Way(NamedTuple):
    """An edit that shows another beat, or else a link to another page."""

    text: str
    edit: str = ""
    url: str = ""


class Reminder(NamedTuple):
    text: str
    action: Action


def go_to(beat: Beat) -> str:
    return f"{BEAT}={beat.id}"


class BeatView:
    def __init__(
        self, activity: AnyActivity, snapshot: Snapshot[Any], back: Link | None, onward: Link | None
    ) -> None:
        self._snapshot, self._back_link, self._next_link = snapshot, back, onward
        self._activity = activity
        self.beat = activity.shown_beat(snapshot)
        self.is_done = self.beat.is_done(snapshot)
        self._place = activity.beats.index(self.beat)
        self.number = self._dotted.index(self.beat) + 1

    def say(self, text: Text) -> str:
        return self.beat.say(text, self._snapshot)

    @cached_property
    def title(self) -> str:
        return self.say(self.beat.title)

    @cached_property
    def prompt(self) -> str:
        return self.say(self.beat.prompt)

    @property
    def _dotted(self) -> Sequence[Beat]:
        """The beats that the dots count."""
        return self._activity.beats

    @property
    def is_last(self) -> bool:
        return self.beat is self._activity.beats[-1]

    @property
    def asks_for_typing(self) -> bool:
        """Whether the answer is typed, and gets a verdict."""
        name = self.beat.answer
        return name in self._snapshot.checks and self._activity.fields[name].options is None

    @cached_property
    def dots(self) -> tuple[str, ...]:
        """A CSS class for each beat."""
        return tuple(
            "current" if number == self.number else "done" if self._is_behind(beat, number) else ""
            for number, beat in enumerate(self._dotted, 1)
        )

    def _is_behind(self, beat: Beat, number: int) -> bool:
        return number < self.number if beat.is_only_read else beat.is_done(self._snapshot)

    @cached_property
    def back(self) -> Way | None:
        if self._place:
            return Way(_("Back"), edit=go_to(self._activity.beats[self._place - 1]))
        return Way(_("Back"), url=self._back_link.url) if self._back_link else None

    @property
    def onward(self) -> Way | None:
        """Shown once the beat is done."""
        if not self.is_last:
            later = self._activity.beats[self._place + 1]
            return Way(_("Continue") if later in self._dotted else _("Next task"), go_to(later))
        link = self._next_link
        return Way(_("Next: %(page)s", page=link.text), url=link.url) if link else None

    @cached_property
    def skip(self) -> Way | None:
        text = _("Next") if self.is_done else self.beat.skip_text
        return self.onward._replace(text=text) if self.onward else None

    @cached_property
    def reminder(self) -> Reminder | None:
        """What an earlier beat still wants, if this one relies on it."""
        missing = next((each for each in self.beat.needs if not each.is_done(self._snapshot)), None)
        if missing is None:
            return None
        title = missing.say(missing.title, self._snapshot)
        text = missing.reminder or _("You have not finished “%(title)s” yet.", title=title)
        return Reminder(text, Action(go_to(missing), _("Go to that screen")))

    @property
    def feedback(self) -> str:
        texts = (self.beat.feedback, self.beat.explanation if self.is_done else "")
        return sentences(*map(self.say, texts))

    @property
    def tone(self) -> str:
        """Green is for finished work. A guess is never right or wrong."""
        check = self._snapshot.checks.get(self.beat.answer)
        if check and check.verdict in _NEEDS_ATTENTION:
            return check.verdict
        is_work = not self.beat.is_only_read and not self._asks_for_prediction
        return "done" if self.is_done and is_work and not self.reminder else ""

    @property
    def _asks_for_prediction(self) -> bool:
        questions = self._activity.fixed_questions
        return any(each.prediction and each.name == self.beat.answer for each in questions)

    @property
    def results(self) -> list[str]:
        earlier = self._activity.beats[: self._place]
        return [each.result for each in earlier if each.result and each.is_done(self._snapshot)]

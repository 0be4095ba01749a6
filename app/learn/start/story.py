"""The story as an activity: a lab whose guesses are answered by the next screen."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine.command import RESET
from app.i18n import N_
from app.learn.labs.common.beat import LabSnapshot
from app.learn.labs.common.lab import About, Lab
from app.learn.start.beats import FIRST_GUESS, TASKS
from app.learn.start.town import APPARATUS
from app.learn.teachable import RoomQuestion

_ABOUT = About(
    N_("Are you sick?"),
    N_(
        "A test that is right 95 times in 100 says that you are sick. How likely is it that you "
        "are?"
    ),
    N_("You tested positive. Make a guess, and then watch the crowd sort itself."),
    N_(
        "You can say what a positive result means. You can work back from the results to the base "
        "rate. And you can tell when one answer fits, when many do, and when none does."
    ),
)


class OpeningStory(Lab):
    def apply(
        self, before: LabSnapshot, name: str, value: str, *, committed: bool = True
    ) -> LabSnapshot:
        """A guess closes when the student leaves a screen that shows its answer.

        It stays open until then, because a vote in a lecture puts the student on that screen.
        """
        if name == RESET:  # the next person on this phone gets guesses of their own
            return self.snapshot()
        after = super().apply(before, name, value, committed=committed)
        shown = self.shown_beat(before)
        for beat in self.beats[: self.beats.index(shown) - bool(shown.goal)]:
            if beat.prediction and name != beat.id and not beat.is_too_late(after.state):
                after = beat.bet(before).close(before, after)
        return after

    @property
    def introduction(self) -> Iterable[str]:
        return [
            FIRST_GUESS.say(it, self.snapshot()) for it in (FIRST_GUESS.title, FIRST_GUESS.prompt)
        ]

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        for each in super().questions_for_the_room():
            yield replace(each, is_guess=True, opens_its_page=each.name == FIRST_GUESS.id)


START = OpeningStory("start", _ABOUT, APPARATUS, *TASKS)

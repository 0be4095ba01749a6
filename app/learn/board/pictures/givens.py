"""Pictures of what a problem gives. They show nothing of its answer, so a room can see them."""

from dataclasses import dataclass
from fractions import Fraction

from app.core.mixture import HALF, TICKETS, Table, tickets
from app.i18n import N_
from app.learn.board.markers import arrange
from app.learn.board.pictures.population import Population
from app.learn.board.pictures.tickets import Markers
from app.learn.story import Story


@dataclass(frozen=True)
class Factory:
    """The parts as the camera leaves them: some are flagged, and none has been checked."""

    story: Story

    @property
    def markers(self) -> Markers:
        return Markers(self.story, tuple(arrange(HALF)))

    @property
    def caption(self) -> str:
        return self.story.say(N_("It flagged %(flagged)s of these %(size)s parts."))

    @property
    def flags(self) -> list[bool]:
        # Stepping by a number that shares no factor with 32 scatters the flags.
        return [(13 * part) % TICKETS < tickets(self.story.problem.r) for part in range(TICKETS)]


def observed_population(story: Story) -> Population:
    """The flags that were observed, with nothing to show which state they came from."""
    r, zero = story.problem.r, Fraction(0)
    return Population(story, Table(zero, zero, r, 1 - r), shows_observed=False, shows_states=False)

"""Pictures of what a problem gives. They show nothing of its answer, so a room can see them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import HALF, TICKETS, Table, tickets
from app.display.figure import Figure
from app.labs import LAB_VIEWS
from app.labs.common.jobs import Jobs
from app.labs.common.run import LabSnapshot
from app.views.render.pictures.population import Population
from app.views.render.pictures.tickets import Markers
from app.workshop.markers import arrange
from app.workshop.scenarios import INSPECTION
from app.workshop.story import Story


@dataclass(frozen=True)
class Factory:
    """The parts as the camera leaves them: some are flagged, and none has been checked."""

    story: Story

    @property
    def markers(self) -> Markers:
        return Markers(self.story, tuple(arrange(HALF)))

    @property
    def caption(self) -> str:
        return self.story.say("It flagged {flagged} of these {size} parts.")

    @property
    def flags(self) -> list[bool]:
        # Stepping by a number that shares no factor with 32 scatters the flags.
        return [(13 * part) % TICKETS < tickets(self.story.problem.r) for part in range(TICKETS)]


def observed_population(story: Story) -> Population:
    """The flags that were observed, with nothing to show which state they came from."""
    r, zero = story.problem.r, Fraction(0)
    return Population(story, Table(zero, zero, r, 1 - r), shows_observed=False, shows_states=False)


class StillPicture(NamedTuple):
    """A picture with nothing to drag. It has one of these three."""

    factory: Factory | None = None
    population: Population | None = None
    figure: Figure | None = None

    @classmethod
    def of_story(cls, story: Story) -> "StillPicture":
        if story.scenario is INSPECTION and story.has_tickets:
            return cls(factory=Factory(story))
        return cls(population=observed_population(story))


def still_picture(story: Story | None, lab: LabSnapshot | None, jobs: Jobs) -> StillPicture | None:
    """None if there is nothing to draw, or while a lab's fit is not ready."""
    if lab is None:
        return StillPicture.of_story(story) if story else None
    picture = LAB_VIEWS[lab.activity.id](lab, jobs, in_beats=True).picture()
    return StillPicture(figure=picture) if isinstance(picture, Figure) else None

"""The picture of a question that is put to the room."""

from typing import NamedTuple

from app.display.figure import Figure
from app.learn.board.pictures.givens import Factory, observed_population
from app.learn.board.pictures.population import Population
from app.learn.labs.common.beat import LabSnapshot
from app.learn.labs.views import lab_view
from app.learn.scenarios import INSPECTION
from app.learn.story import Story
from app.web.jobs import Jobs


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
    picture = lab_view(lab, jobs).picture
    return StillPicture(figure=picture) if isinstance(picture, Figure) else None

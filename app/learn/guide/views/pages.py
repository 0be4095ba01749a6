"""The sheets of the guide's opening, wrap-up and conclusion."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import PRESETS, Problem, tickets
from app.i18n import N_, _, lazy
from app.learn.board.markers import candidate_of
from app.learn.board.pictures.givens import Factory
from app.learn.board.pictures.tickets import FlagRow, Markers
from app.learn.guide import wrap_up
from app.learn.guide.conclusion import CONCLUSION_PARTS, MAX_PART, Conclusion
from app.learn.guide.markers_page import Places
from app.learn.guide.opening import FACTORY_LINE, Opening
from app.learn.guide.problems import DUSTY, WORKED, rates
from app.learn.guide.wrap_up import WrapUp
from app.learn.story import Story
from app.web.activity.sheet import Sheet, shows


class MarkersSheet(Sheet[Places]):
    """Markers and their row of flags, with no count to match."""

    @property
    def story(self) -> Story:
        return WORKED

    @property
    def markers(self) -> Markers:
        return Markers(self.story, self.snapshot.model)

    @property
    def flag_row(self) -> FlagRow:
        table = self.story.problem.channel.table(candidate_of(self.snapshot.model))
        return FlagRow.of_mix(self.story, self.snapshot.model, table, with_observed=False)


@shows(Opening)
class OpeningSheet(MarkersSheet):
    beats_template = "learn/guide/opening.html"
    reset_label = ""
    factory = Factory(WORKED)

    @property
    def shows_factory(self) -> bool:
        return self.beat_view.beat.picture == FACTORY_LINE


def _camera_row(wording: str, story: Story) -> FlagRow:
    label = lazy(_, wording, t=story.answers.t, **rates(story))
    return FlagRow.of_table(story, label, story.answers.t)


def _count_row(wording: str, r: Fraction) -> FlagRow:
    story = Story(Problem(WORKED.problem.channel, r), WORKED.scenario)
    return FlagRow.of_table(story, lazy(_, wording, count=tickets(r)), story.answers.t)


_COMPARISONS = {
    wrap_up.TWO_COUNTS: (
        _count_row(N_("The count that was observed: %(count)s"), WORKED.problem.r),
        _count_row(N_("The count that we imagined: %(count)s"), WORKED.problem.r + wrap_up.DELTA_R),
    ),
    wrap_up.TWO_CAMERAS: (
        _camera_row(
            N_(
                "The same camera flags %(a)s of scratched parts and %(b)s of normal parts. The "
                "base rate is %(t)s."
            ),
            WORKED,
        ),
        _camera_row(
            N_(
                "A dusty camera flags %(a)s of scratched parts and %(b)s of normal parts. The "
                "base rate is %(t)s."
            ),
            DUSTY,
        ),
    ),
}


@shows(WrapUp)
class WrapUpSheet(MarkersSheet):
    whole_template = "learn/guide/wrap-up.html"
    beats_template = "learn/guide/wrap-up-beats.html"
    whole_layout_name = N_("Show all the questions")

    @property
    def story(self) -> Story:
        channel = PRESETS[self.beat_view.beat.picture]
        return Story(Problem(channel, WORKED.problem.r), WORKED.scenario)

    @property
    def compared_rows(self) -> Sequence[FlagRow]:
        """Empty on a beat that shows the markers."""
        return _COMPARISONS.get(self.beat_view.beat.picture, ())


class WrittenPart(NamedTuple):
    name: str
    question: str
    prompt: str
    text: str


@shows(Conclusion)
class ConclusionSheet(Sheet[None]):
    whole_template = "learn/guide/conclusion.html"
    beats_template = "learn/guide/conclusion-beats.html"
    whole_layout_name = N_("Show all four questions")
    reset_label = ""
    can_be_embedded = False
    max_text = MAX_PART
    factory = Factory(WORKED)

    @property
    def parts(self) -> list[WrittenPart]:
        state = self.snapshot.state
        return [
            WrittenPart(part.field.name, part.question, part.prompt, state[part.field])
            for part in CONCLUSION_PARTS
        ]

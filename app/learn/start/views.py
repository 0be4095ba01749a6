"""What the story shows: its pictures, its screens, and the question above the board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple

from flask import url_for

from app.core.mixture import Table as Counts
from app.core.mixture import nearest_whole
from app.display.controls import Button
from app.display.crowd import Crowd
from app.display.figure import Figure, Meter, Reading
from app.display.glossary import Term
from app.display.handle import Handle
from app.display.numbers import as_percent, decimal, whole_count, whole_percent
from app.display.table import Table
from app.engine.beat import Action, Beat
from app.engine.question import ChoiceQuestion
from app.i18n import N_, Np_, _, ngettext, pgettext
from app.learn.labs.common.beat import LabBeat, LabSnapshot
from app.learn.labs.common.handles import number_slider, steps
from app.learn.labs.common.views import Labels, LabView
from app.learn.labs.views import view_class
from app.learn.labs.views.beats import LabBeatView
from app.learn.labs.views.sheet import LabSheet
from app.learn.start import crowds
from app.learn.start.beats import (
    FIRST_ANSWER,
    FIRST_FACTS,
    FIRST_GUESS,
    FIRST_QUESTION,
    LAST_ANSWER,
    StoryBeat,
)
from app.learn.start.story import START, OpeningStory
from app.learn.start.town import PEOPLE, REPEATS, SICK, TEST, Town
from app.web.activity.beats import Reminder, Way, go_to
from app.web.glossary import Glossary
from app.web.navigation import Link, public_address

_BASE_RATE = Term(
    N_("Base rate"),
    N_("The share of all the people who are sick."),
    # Translators: Every form of the term that sentences use, with commas between them.
    Np_("spellings", "base rate"),
)
_IN_100 = [Fraction(PEOPLE * each, 100) for each in (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50)]


def _guess_before(beat: LabBeat, snapshot: LabSnapshot) -> str:
    """What the student chose in time on the screen before this one, if anything."""
    earlier = START.neighbour(beat, -1)
    return earlier.bet(snapshot).made(snapshot.state) if earlier.prediction else ""


def _in_100(sick: Fraction) -> str:
    return _("%(count)s in 100", count=decimal(100 * sick / PEOPLE))


class TownView(LabView[Town]):
    labels: ClassVar[Labels] = {
        SICK: N_("Sick people, out of 2,000"),
        REPEATS: N_("How often the second test copies the first"),
    }

    def _meter(self, beat: LabBeat, chance: Fraction) -> Meter:
        answer = Reading(
            chance, _("%(chance)s of the positive people are sick", chance=whole_percent(chance))
        )
        if not (guess := _guess_before(beat, self.snapshot)):
            return Meter(answer)
        text = _("You said %(guess)s", guess=as_percent(Fraction(guess)))
        return Meter(answer, Reading(Fraction(guess), text))

    def _figure(self, title: str, crowd: Crowd, *sliders: Handle) -> Figure:
        return Figure(title, [], "", crowd=crowd, sliders=sliders)

    def hundred(self) -> Figure:
        return self._figure(_("1 person in 100 is sick."), crowds.hundred())

    def positives(self) -> Figure:
        town = self.experiment
        title = _(
            "Of 2,000 people, %(count)s test positive.", count=whole_count(town.counts.positive)
        )
        crowd = crowds.positives(town)._replace(sorts_itself=self.beat is FIRST_ANSWER)
        slider = number_slider(
            SICK, _("Sick people in the town"), _IN_100, Fraction(town.sick), _in_100
        )
        figure = self._figure(title, crowd, slider)
        return replace(figure, meters=[self._meter(self.beat, town.chance)])

    def everyone(self) -> Figure:
        title = _("All 2,000 people. The faded ones test negative.")
        return self._figure(title, crowds.everyone(self.experiment))

    def retested(self) -> Figure:
        town = self.experiment
        count = whole_count(town.second_counts.positive)
        title = _("Of 118 positive people, %(count)s test positive again.", count=count)
        slider = number_slider(
            REPEATS, _("The second result just copies the first"), steps(10), town.repeats
        )
        figure = self._figure(title, crowds.retested(town), slider)
        return replace(figure, meters=[self._meter(self.beat, town.second_chance)])

    def unsorted(self) -> Figure:
        town = self.experiment
        title = _("Of 2,000 people, %(count)s test positive.", count=town.counted)
        return self._figure(title, crowds.unsorted(town))

    def matching(self) -> Figure:
        town = self.experiment
        title = ngettext(
            "If %(num)s of 2,000 is sick, %(count)s test positive.",
            "If %(num)s of 2,000 are sick, %(count)s test positive.",
            town.sick,
            count=whole_count(town.counts.positive),
        )
        most, count = (PEOPLE, 10) if self.text(TEST) == "coin" else (300, 15)
        listed = [most * each for each in steps(count)]
        slider = number_slider(
            SICK, _("Sick people in the town"), listed, Fraction(town.sick), whole_count
        )
        return self._figure(title, crowds.matching(town), slider)

    def guesses(self) -> Figure:
        headings = {
            FIRST_ANSWER: _("The first town, with a base rate of 1 in 100"),
            LAST_ANSWER: _("The new town, with a base rate of 10 in 100"),
        }
        meters = [
            self._meter(beat, self.snapshot.model[beat].experiment.chance)._replace(heading=text)
            for beat, text in headings.items()
        ]
        return Figure(_("One test, and two towns"), [], "", meters=meters)

    def tables(self) -> Iterable[Table]:
        town = self.experiment
        if self.beat.picture == "retested":
            return [_table(_("The second test of the 118 people"), town.second_counts)]
        return [_table(_("The 2,000 people"), town.counts)]


def _table(caption: str, counts: Counts) -> Table:
    rows = {
        pgettext("a row of people", "sick"): (counts.s_pos, counts.s_neg, counts.s),
        pgettext("a row of people", "healthy"): (counts.n_pos, counts.n_neg, counts.n),
        pgettext("a row of people", "all"): (counts.positive, counts.negative, counts.s + counts.n),
    }
    cells = [(name, list(map(whole_count, row))) for name, row in rows.items()]
    columns = (
        pgettext("a column of results", "positive"),
        pgettext("a column of results", "negative"),
        pgettext("a column of results", "all"),
    )
    return Table(caption, columns, cells)


view_class.register(OpeningStory, lambda _story: TownView)


class StoryBeatView(LabBeatView):
    beat: StoryBeat

    @property
    def _dotted(self) -> Sequence[LabBeat]:
        return START.beats

    def _is_behind(self, beat: Beat, number: int) -> bool:
        return number < self.number and beat.is_done(self._snapshot)

    @cached_property
    def prompt(self) -> str:
        return self._progress if self.is_last else self.say(self.beat.prompt)

    @property
    def _progress(self) -> str:
        misses = {}
        for name, beat in (("first", FIRST_ANSWER), ("last", LAST_ANSWER)):
            if not (guess := _guess_before(beat, self._snapshot)):
                return ""
            chance = self._snapshot.model[beat].experiment.chance
            misses[name] = nearest_whole(100 * abs(Fraction(guess) - chance))
        return ngettext(
            # Translators: These are percentage points.
            "Your first guess missed by %(num)s point, and your last by %(last)s.",
            "Your first guess missed by %(num)s points, and your last by %(last)s.",
            misses["first"],
            last=misses["last"],
        )

    @cached_property
    def title(self) -> str:
        if not self.beat.reveals:
            return self.say(self.beat.title)
        answer = whole_percent(self.beat.reveals(self._snapshot.model[self.beat].experiment))
        if not (guess := _guess_before(self.beat, self._snapshot)):
            return _("It is %(answer)s.", answer=answer)
        said = as_percent(Fraction(guess))
        return _("You said %(guess)s. It is %(answer)s.", guess=said, answer=answer)

    @property
    def onward(self) -> Way | None:
        way = super().onward
        return way._replace(text=self.beat.onward) if way and self.beat.onward else way

    @cached_property
    def feedback(self) -> str:
        if not self.beat.reveals:
            return super().feedback
        asked = START.neighbour(self.beat, -1).asked(self._snapshot)
        is_nearest = asked.judge(_guess_before(self.beat, self._snapshot)).passed
        return _("Well done. Your guess was the nearest one.") if is_nearest else ""

    def _about_prediction(self) -> str:
        if not self.beat.is_too_late(self._snapshot.state):
            return ""
        if guess := self.beat.bet(self._snapshot).wording(self._snapshot.state):
            return _("You said %(guess)s, and then you saw the answer.", guess=guess)
        return _("You have seen the answer, so it is too late to guess.")

    def _recall(self) -> str:
        guess = _guess_before(self.beat, self._snapshot)
        return guess and _("You said %(guess)s.", guess=guess)

    def _unfinished_task(self) -> Reminder | None:
        for task in START.lab_tasks:
            if beat := task.first_required_left(self._snapshot):
                text = _("You have not finished “%(title)s”.", title=self.say(beat.title))
                return Reminder(text, Action(go_to(beat), _("Go to that screen")))
        return None


def _guess_buttons(beat: LabBeat, snapshot: LabSnapshot) -> list[Button]:
    question = beat.asked(snapshot)
    assert isinstance(question, ChoiceQuestion)
    return [Button(f"{beat.id}={each.value}", each.text) for each in question.options]


class StorySheet(LabSheet):
    beats_template = "learn/start/story.html"
    beat_view_class = StoryBeatView
    glossary = Glossary({"base-rate": _BASE_RATE})
    own_script = "crowd"

    @property
    def place(self) -> str:
        return _("%(number)s of %(total)s", number=self.beat_view.number, total=len(START.beats))

    @property
    def guesses(self) -> list[Button]:
        is_open = self.beat.prediction and not self.beat.is_too_late(self.snapshot.state)
        return _guess_buttons(self.beat, self.snapshot) if is_open else []

    @property
    def after_guess(self) -> str:
        return go_to(START.neighbour(self.beat, 1))

    @property
    def reset_label(self) -> str:  # type: ignore[override]
        """Undo is offered only where something can be moved."""
        return LabSheet.reset_label if self.beat.controls else ""

    @property
    def has_numbers(self) -> bool:
        """Before a guess, they would be its answer."""
        return not (self.beat.prediction or self.beat_view.is_last)

    @property
    def share_link(self) -> str:
        """A friend should get the first question, and not its answer."""
        return public_address(url_for("start.show"))

    def _link_from_the_end(self) -> Link:
        return Link(_("The guide, with its five steps"), url_for("guide.show"))


class Door(NamedTuple):
    """The story's first screen, as it stands above the board."""

    title: str
    facts: str
    question: str
    crowd: Crowd
    name: str
    options: Sequence[tuple[str, str]]
    after_guess: str


def door() -> Door:
    asked = FIRST_GUESS.asked(START.snapshot())
    assert isinstance(asked, ChoiceQuestion)
    options = [(each.value, each.text) for each in asked.options]
    title = FIRST_GUESS.say(FIRST_GUESS.title, START.snapshot())
    return Door(
        title,
        FIRST_FACTS,
        FIRST_QUESTION,
        crowds.hundred(),
        asked.name,
        options,
        go_to(FIRST_ANSWER),
    )

"""The stops of the path, and the one at which a student goes on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flask import request, url_for

from app.i18n import _, pgettext
from app.learn import guide
from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.pages import practice_id
from app.learn.examples.rules import EXAMPLES
from app.learn.guide.steps import STEPS
from app.learn.lesson.rules import LESSON
from app.learn.practice.rules import PRACTICE, History
from app.learn.start.story import START
from app.web.navigation import Link


class Stop(NamedTuple):
    title: str
    blurb: str
    status: str
    pages: Sequence[str]
    done: int  # out of `total`
    total: int
    way_in: Link
    more: Sequence[Link] = ()

    @property
    def is_done(self) -> bool:
        return self.done == self.total


def _page_to_open(pages: Sequence[str], work: Mapping[str, bool]) -> str:
    """The last that was worked on, or else the next that is not finished."""
    last = next((id for id in reversed(list(work)) if id in pages), pages[0])
    in_order = [*pages[pages.index(last) :], *pages]
    return next((id for id in in_order if not work.get(id)), pages[0])


def _stop(
    title: str, blurb: str, minutes: int, pages: Sequence[str], work: Mapping[str, bool]
) -> Stop:
    done, page = sum(work.get(id, False) for id in pages), _page_to_open(pages, work)
    status, action = _("%(minutes)s min", minutes=minutes), _("Start")
    if any(id in work for id in pages):
        status, action = pgettext("a part of the path", "Started"), _("Continue")
    if done:
        status = _("%(done)s of %(total)s pages done", done=done, total=len(pages))
    steps = [step.id for step in STEPS]
    if page in steps:
        action = _("Continue at step %(number)s", number=steps.index(page) + 1)
    link = Link(action, f"{request.script_root}/{page}")
    status = pgettext("a part of the path", "Done") if done == len(pages) else status
    return Stop(title, blurb, status, pages, done, len(pages), link)


def _without_seed(id: str) -> str:
    return id.rpartition("/")[0]


def _practice(history: History, work: Mapping[str, bool]) -> Stop:
    """It goes on with the kind of problem that was worked on last."""
    resuming = {PRACTICE: url_for("practice.resume")}
    resuming |= {practice_id(it): url_for("diagnosis.resume", topic=it.value) for it in Topic}
    pages = [id for id in work if _without_seed(id) in resuming]
    url = resuming[_without_seed(pages[-1]) if pages else PRACTICE]
    done, total = sum(each.mastered for each in history.skills), len(history.skills)
    return Stop(
        _("Practice"),
        _("New problems, until you are sure."),
        _("%(done)s of %(total)s skills", done=done, total=total),
        pages,
        done,
        total,
        Link(_("Continue") if pages else _("Start"), url),
        [Link(topic.label, resuming[practice_id(topic)]) for topic in Topic],
    )


class Path:
    """`work` says whether each activity that was worked on is finished. The latest is last."""

    def __init__(self, work: Mapping[str, bool], history: History) -> None:
        in_the_guide = [id for id in guide.PAGES if id != guide.SUMMARY.id]
        self.stops = [
            _stop(START.title, _("The puzzle that most people get wrong."), 10, [START.id], work),
            _stop(
                guide.TITLE,
                _("Nine pages, with five steps in which you move markers."),
                45,
                in_the_guide,
                work,
            ),
            _stop(
                _("Everyday examples"), _("Screening, spam and fraud."), 15, list(EXAMPLES), work
            ),
            _stop(
                LESSON.title,
                _("The first lesson has the equations, with pictures."),
                20,
                [LESSON.id],
                work,
            ),
            _practice(history, work),
        ]
        places = (
            n for id in reversed(list(work)) for n, it in enumerate(self.stops) if id in it.pages
        )
        from_the_last = [*self.stops[next(places, 0) :], *self.stops]
        self.current = next((stop for stop in from_the_last if not stop.is_done), None)

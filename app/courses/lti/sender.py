"""Send the queued scores, on a thread of its own, so that no edit ever waits for a platform."""

import logging
import time
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from app.courses import lti
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.queries import scores
from app.courses.grading.scoring import Score
from app.courses.lti.errors import (
    GradeKept,
    PlatformFailed,
    PlatformRefused,
    PlatformUnreachable,
    Problem,
)
from app.courses.lti.platforms import Delivery, Link, Queued
from app.courses.lti.queries import launches, platforms, score_queue
from app.courses.queries import members
from app.db.database import Database, Unavailable
from app.db.upkeep import Upkeep
from app.display.points import plain_points
from app.i18n import ENGLISH, using

if TYPE_CHECKING:
    from app.courses.lti.grades import Gradebook, Report

BATCH = 50
LONGEST_SKIP = 60  # seconds for which a link whose platform is silent is passed over
TRIES_BEFORE_REFUSED = 3


log = logging.getLogger(__name__)


class ScoreSender(Upkeep):
    """Each worker has one. A lease in the database keeps two from sending the same score."""

    seconds = 1

    def __init__(self, db: Database) -> None:
        super().__init__(db)
        self._gradebooks: dict[str, Gradebook] = {}  # by platform
        self._skipped_until: dict[str, float] = {}  # by link

    def start_if_needed(self) -> None:
        """A server without a platform has no thread, until its first launch calls `start`."""
        with suppress(Unavailable):
            if not platforms.registered(self.db):
                return
        self.start()

    def start(self) -> None:
        if lti.is_installed():
            super().start()

    def work(self) -> None:
        while batch := score_queue.due(self.db, self._skipped(), BATCH):
            for queued in batch:
                if self._stopped.is_set():
                    return
                if queued.link not in self._skipped():
                    self._send_or_put_off(queued)

    def _skipped(self) -> list[str]:
        return [link for link, until in self._skipped_until.items() if time.monotonic() < until]

    def _send_or_put_off(self, queued: Queued) -> None:
        """A fault of our own with one score must not hold up the scores behind it."""
        try:
            with using(ENGLISH):  # its scores and its problems are stored
                self._send(queued)
        except Unavailable:
            raise
        except Exception:
            log.exception("A score could not be sent.")
            if leased := score_queue.lease(self.db, queued):
                self._put_off(leased, PlatformFailed(Problem.OUR_FAULT))

    def _send(self, queued: Queued) -> None:
        link = launches.link(self.db, queued.link)
        participation = members.with_id(self.db, queued.learner)
        if not link or link.assignment_id != queued.assignment_id or not participation:
            return score_queue.settle(self.db, queued, Delivery.NOTHING)
        assignment, student = participation
        score = scores.of_student(self.db, assignment, student)
        if not (assignment.policy.is_on and score.possible and (queued.sent or score.is_given)):
            return score_queue.settle(self.db, queued, Delivery.NOTHING)
        if queued.sent == _summary(score):
            return score_queue.settle(self.db, queued, Delivery.SENT)
        if not link.line_item:
            return score_queue.settle(self.db, queued, Delivery.REFUSED, Problem.NO_COLUMN)
        if not (leased := score_queue.lease(self.db, queued)):
            return None
        from app.courses.lti.grades import Report

        submitted_at = _submitted_at(assignment.policy, student.extension, score.worked_at)
        result = (score.points, score.possible, score.is_finished)
        try:
            self._post(link, leased, Report(leased.user_id, *result, submitted_at, leased.tried_at))
        except PlatformFailed as failure:
            return self._put_off(leased, failure)
        return score_queue.finish(self.db, leased, Delivery.SENT, _summary(score))

    def _post(self, link: Link, leased: Queued, report: "Report") -> None:
        """Canvas can keep the grade that it has, but it then keeps an earlier score of ours too.

        So it is asked to, unless the grade that it has is ours.
        """
        gradebook = self._gradebook(link)
        ours = score_queue.posted_by_any(self.db, leased)
        # Canvas gives back the floats that it was sent.
        new = _out_of(*(Fraction(float(each)) for each in (report.points, report.possible)))
        if link.can_read:
            grade = gradebook.read(link.line_item, report.user_id)
            held = {_out_of(*grade)} if grade else set()
            if held == {new}:
                return score_queue.note_posted(self.db, leased, held & ours)
            if not held <= ours:
                score_queue.note_posted(self.db, leased, ())
                raise GradeKept(Problem.KEPT)
            ours = held
        score_queue.note_posted(self.db, leased, ours | {new})  # the reply may be lost
        gradebook.post(link.line_item, report, keeps_grade=ours <= {new})
        return score_queue.note_posted(self.db, leased, {new})

    def _gradebook(self, link: Link) -> "Gradebook":
        from app.courses.lti.grades import Gradebook
        from app.courses.lti.keys import own_keys

        if not (platform := platforms.with_id(self.db, link.platform)):
            raise PlatformFailed(Problem.NOT_REGISTERED)
        gradebook = self._gradebooks.get(platform.id)
        if not gradebook or gradebook.platform != platform:
            gradebook = self._gradebooks[platform.id] = Gradebook(platform, own_keys(self.db))
        return gradebook

    def _put_off(self, leased: Queued, failure: PlatformFailed) -> None:
        seconds = min(2 ** min(leased.tries + 1, 16), score_queue.LONGEST_WAIT)
        if isinstance(failure, PlatformUnreachable):
            self._skipped_until[leased.link] = time.monotonic() + min(seconds, LONGEST_SKIP)
        is_last_try = isinstance(failure, GradeKept) or leased.tries + 1 >= TRIES_BEFORE_REFUSED
        if isinstance(failure, PlatformRefused) and is_last_try:
            score_queue.finish(self.db, leased, Delivery.REFUSED, leased.sent, str(failure))
        else:
            score_queue.retry(self.db, leased, seconds, str(failure))


def _submitted_at(policy: GradingPolicy, extension: float | None, worked_at: float) -> float:
    """Canvas takes its own late penalty, so it hears of lateness only if ours takes nothing."""
    if policy.days_late(worked_at, extension) and policy.percent_at(worked_at, extension) == 100:
        return min(worked_at, time.time())
    # Canvas refuses a time that has not come yet.
    return min(filter(None, (worked_at, policy.due, time.time())))


def _summary(score: Score) -> str:
    finished = ", finished" if score.is_finished else ""
    return _out_of(score.points, score.possible) + finished


def _out_of(points: Fraction, possible: Fraction) -> str:
    return f"{plain_points(points)} of {plain_points(possible)}"

"""Send the queued scores, on a thread of its own, so that no edit ever waits for a platform."""

import logging
import time
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from app import lti
from app.classes.homework.points import write_points
from app.classes.homework.scoring import Score
from app.classes.platforms import Delivery, Platform, Queued
from app.lti.errors import PlatformFailed, PlatformRefused, PlatformUnreachable
from app.store import launches, members, platforms, score_queue, scores
from app.store.database import Database, Unavailable

if TYPE_CHECKING:
    from app.lti.grades import Gradebook

POLL_SECONDS = 1
BATCH = 50
LONGEST_WAIT = 15 * 60  # seconds between two tries
LONGEST_SKIP = 60  # seconds for which a link whose platform is silent is passed over
TRIES_BEFORE_REFUSED = 3
_NOT_REGISTERED = "The server's operator has removed this platform."
_NO_COLUMN = "The platform has not said where this link's scores go."

log = logging.getLogger(__name__)


class ScoreSender:
    """Each worker has one. A lease in the database keeps two from sending the same score."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._gradebooks: dict[str, Gradebook] = {}  # by platform
        self._skipped_until: dict[str, float] = {}  # by link
        self._thread: Thread | None = None
        self._starting, self._stopped = Lock(), Event()

    def start_if_needed(self) -> None:
        """A server without a platform has no thread, until its first launch calls `start`."""
        with suppress(Unavailable):
            if not platforms.registered(self.db):
                return
        self.start()

    def start(self) -> None:
        with self._starting:
            if lti.is_installed() and not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._run, name="scores", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        while not self._stopped.wait(POLL_SECONDS):
            try:
                self.send_due()
            except Unavailable:
                continue  # requests report that, and the scores stay queued
            except Exception:
                log.exception("Scores could not be sent.")

    def send_due(self) -> None:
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
            self._send(queued)
        except Unavailable:
            raise
        except Exception:
            log.exception("A score could not be sent.")
            if leased := score_queue.lease(self.db, queued):
                self._put_off(leased, PlatformFailed("This server had an error. See its log."))

    def _send(self, queued: Queued) -> None:
        link = launches.link(self.db, queued.link)
        enrollment = members.with_id(self.db, queued.learner)
        if not link or link.class_id != queued.class_id or not enrollment:
            return score_queue.settle(self.db, queued, Delivery.NOTHING)
        classroom, student = enrollment
        score = scores.of_student(self.db, classroom, student)
        if not (classroom.assignment.is_on and score.possible and (queued.sent or score.is_given)):
            return score_queue.settle(self.db, queued, Delivery.NOTHING)
        if queued.sent == _summary(score):
            return score_queue.settle(self.db, queued, Delivery.SENT)
        if not link.line_item:
            return score_queue.settle(self.db, queued, Delivery.REFUSED, _NO_COLUMN)
        platform = platforms.with_id(self.db, link.platform)
        if not (leased := score_queue.lease(self.db, queued)):
            return None
        # A score that the instructor gave without any work must not count as late either.
        due = classroom.assignment.due_with(student.extension) or leased.tried_at
        submitted_at = score.worked_at or min(due, leased.tried_at)
        try:
            self._post(platform, link.line_item, leased, score, submitted_at)
        except PlatformFailed as failure:
            return self._put_off(leased, failure)
        return score_queue.finish(self.db, leased, Delivery.SENT, _summary(score))

    def _post(
        self,
        platform: Platform | None,
        line_item: str,
        leased: Queued,
        score: Score,
        submitted_at: float,
    ) -> None:
        from app.lti.grades import Gradebook, Report
        from app.lti.keys import own_keys

        if not platform:
            raise PlatformFailed(_NOT_REGISTERED)
        gradebook = self._gradebooks.get(platform.id)
        if not gradebook or gradebook.platform != platform:
            gradebook = self._gradebooks[platform.id] = Gradebook(platform, own_keys(self.db))
        result = (score.points, score.possible, score.is_finished)
        gradebook.post(line_item, Report(leased.user_id, *result, submitted_at, leased.tried_at))

    def _put_off(self, leased: Queued, failure: PlatformFailed) -> None:
        seconds = min(2 ** min(leased.tries + 1, 16), LONGEST_WAIT)
        if isinstance(failure, PlatformUnreachable):
            self._skipped_until[leased.link] = time.monotonic() + min(seconds, LONGEST_SKIP)
        if isinstance(failure, PlatformRefused) and leased.tries + 1 >= TRIES_BEFORE_REFUSED:
            score_queue.finish(self.db, leased, Delivery.REFUSED, leased.sent, str(failure))
        else:
            score_queue.retry(self.db, leased, seconds, str(failure))


def _summary(score: Score) -> str:
    finished = ", finished" if score.is_finished else ""
    return f"{write_points(score.points)} of {write_points(score.possible)}{finished}"

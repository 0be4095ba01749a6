"""The scores that an assignment sends to a platform: sent, waiting or refused."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from app.courses.assignment import Member
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.times import in_short
from app.courses.lti.errors import problem_in_words
from app.courses.lti.platforms import Delivery, Link, Queued
from app.i18n import _, local_number, sentences

_WORST_FIRST = list(reversed(Delivery))


class DeliveryRow(NamedTuple):
    student: Member
    status: Delivery
    detail: str


@dataclass(frozen=True)
class PlatformView:
    template: ClassVar[str] = "courses/lti/_platform.html"

    policy: GradingPolicy
    has_platform: bool  # whether the operator has registered any
    links: Sequence[Link]
    students: Mapping[str, Member]
    queued: Sequence[Queued]

    def rows(self, link: Link) -> list[DeliveryRow]:
        rows = (
            DeliveryRow(self.students[each.learner], Delivery(each.status), self._detail(each))
            for each in self.queued
            if each.link == link.id and each.learner in self.students
        )
        return sorted(rows, key=lambda it: (_WORST_FIRST.index(it.status), it.student.number))

    def counts(self, link: Link) -> dict[Delivery, int]:
        counts = Counter(each.status for each in self.queued if each.link == link.id)
        return {status: counts[status] for status in _WORST_FIRST}

    def _detail(self, queued: Queued) -> str:
        zone = self.policy.zone
        if queued.status == Delivery.SENT:
            sent = _("It was sent on %(time)s.", time=in_short(queued.tried_at, zone))
            return sentences(_score_in_words(queued.sent), sent)
        problem = problem_in_words(queued.problem)
        if queued.send_at and problem:
            retry = _("The next try is on %(time)s.", time=in_short(queued.send_at, zone))
            return sentences(problem, retry)
        return problem


def _score_in_words(sent: str) -> str:
    """It is stored as “7.5 of 10”, or as “7.5 of 10, finished”."""
    points, _of, possible = sent.removesuffix(", finished").partition(" of ")
    numbers = {"points": local_number(points), "possible": local_number(possible)}
    if sent.endswith(", finished"):
        return _("%(points)s of %(possible)s, finished.", **numbers)
    return _("%(points)s of %(possible)s.", **numbers)

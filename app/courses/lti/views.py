"""The scores that an assignment sends to a platform: sent, waiting or refused."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from app.courses.assignment import Member
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.times import in_short
from app.courses.lti.platforms import Delivery, Link, Queued

_WORST_FIRST = list(reversed(Delivery))


class DeliveryRow(NamedTuple):
    student: Member
    status: str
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
            DeliveryRow(self.students[each.learner], each.status, self._detail(each))
            for each in self.queued
            if each.link == link.id and each.learner in self.students
        )
        return sorted(
            rows, key=lambda it: (_WORST_FIRST.index(Delivery(it.status)), it.student.number)
        )

    def counts(self, link: Link) -> dict[Delivery, int]:
        counts = Counter(each.status for each in self.queued if each.link == link.id)
        return {status: counts[status] for status in _WORST_FIRST}

    def _detail(self, queued: Queued) -> str:
        zone = self.policy.zone
        if queued.status == Delivery.SENT:
            return f"{queued.sent}. It was sent on {in_short(queued.tried_at, zone)}."
        if queued.send_at and queued.problem:
            return f"{queued.problem} The next try is on {in_short(queued.send_at, zone)}."
        return queued.problem

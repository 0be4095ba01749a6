"""A page of the guide that has markers to try things with, and no problem to audit."""

from collections.abc import Iterable

from app.engine.field import Field, Kind, Values
from app.engine.snapshot import Snapshot
from app.learn.board.fields import MARKER_FIELDS, MIX_FIELDS, MIX_NAMES
from app.learn.guide.problems import WORKED
from app.learn.teachable import Scene, Teachable

Places = tuple[str, ...]
MOVED = Field("moved", Kind.CREDIT)


class MarkersPage(Teachable[Places]):
    scene = Scene(WORKED)

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *MIX_FIELDS, MOVED)

    def parse(self, values: Values) -> Places:
        return tuple(values[marker] for marker in MARKER_FIELDS)

    def after_edit(
        self, before: Snapshot[Places], after: Snapshot[Places], name: str
    ) -> Snapshot[Places]:
        return after.with_text({MOVED: "yes"}) if name in MIX_NAMES else after

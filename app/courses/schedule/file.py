"""A course as a file: its plans, points, rules and rubrics, with no dates and no students."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from app.courses.assignment import Assignment, Kind
from app.courses.course import MAX_ASSIGNMENTS, read_title
from app.courses.grading.policy import DEFAULT_POLICY
from app.courses.grading.rubric import PARTS, ROWS, Rubric, read_rubric
from app.courses.grading.settings import RULE_ENTRIES, points_entry, policy_entries, read_policy
from app.courses.plans.file import (
    COURSE_FORMAT,
    quoted,
    read_document,
    read_pages,
    write_document,
    written_pages,
)
from app.courses.plans.plan import Plan
from app.courses.schedule.new import NewAssignment, lecture
from app.courses.stored_words import LECTURE
from app.display.points import plain_points
from app.engine.edit import Refused
from app.engine.entries import Invalid
from app.i18n import ENGLISH, _, using, with_commas
from app.learn.ideas.pages import CHECK_TITLES
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import MAX_BYTES

__all__ = ["MAX_BYTES", "read_course", "write_course"]

_KINDS = (Kind.LECTURE, Kind.HOMEWORK, Kind.CHECK)
_GRADING = ("points", "rubric")  # what a page has here, besides what it has in a plan file


def write_course(assignments: Sequence[Assignment]) -> bytes:
    with using(ENGLISH):
        written = [_written(each) for each in assignments if each.kind in _KINDS]
    return write_document(COURSE_FORMAT, assignments=written)


def _written(assignment: Assignment) -> dict[str, object]:
    plan, policy = assignment.plan, assignment.policy
    pages = written_pages(plan.outline)
    for id, page in zip(plan.names, pages, strict=True):
        if policy.is_on and id in policy.points:
            page["points"] = plain_points(policy.points[id])
        if id in policy.rubrics:
            page["rubric"] = [
                {it: str(getattr(level, it)) for it in PARTS} for level in policy.rubrics[id]
            ]
    entries = policy_entries(policy, plan)
    rules = {name: entries[name] for name in RULE_ENTRIES}
    return {"title": assignment.title, "kind": assignment.kind, "rules": rules, "pages": pages}


def read_course(data: bytes) -> list[NewAssignment]:
    """A plan file gives one lecture. Raises Refused, with the assignment that is at fault."""
    document = read_document(data, MAX_BYTES)
    if document["format"] != COURSE_FORMAT:
        return [lecture(LECTURE, read_pages(document.get("pages")))]
    listed, found = document.get("assignments"), []
    if not isinstance(listed, list) or not 0 < len(listed) <= MAX_ASSIGNMENTS:
        raise Refused(
            _("A course file must list from 1 to %(most)s assignments.", most=MAX_ASSIGNMENTS)
        )
    for number, entry in enumerate(listed, 1):
        try:
            found.append(_read_assignment(entry))
        except (Refused, Unreadable) as cause:
            reason = str(cause)
            if isinstance(cause, Invalid):
                name = quoted(next(iter(cause.errors)))
                reason = _("There is a fault in %(name)s. %(cause)s", name=name, cause=cause)
            message = _(
                "Assignment %(number)s of the file cannot be used. %(reason)s",
                number=number,
                reason=reason,
            )
            raise Refused(message) from cause
    return found


def _with_names(entry: object, allowed: Collection[str]) -> Mapping[str, object]:
    """A misspelt name would otherwise lose its value without a word."""
    names = with_commas(allowed)
    if not isinstance(entry, dict):
        raise Refused(_("A set of these entries is expected: %(names)s.", names=names))
    if stray := [name for name in entry if name not in allowed]:
        raise Refused(
            _(
                "%(name)s is not one of these entries: %(names)s.",
                name=quoted(stray[0]),
                names=names,
            )
        )
    return entry


def _text(value: object) -> str:
    if not isinstance(value, str | None):
        raise Refused(_("%(value)s must be a text or a number.", value=quoted(value)))
    return value or ""


def _read_assignment(written: object) -> NewAssignment:
    entry = _with_names(written, ("title", "kind", "rules", "pages"))
    title, kind, pages = (
        read_title(_text(entry.get("title"))),
        entry.get("kind"),
        entry.get("pages"),
    )
    if kind not in _KINDS:
        raise Refused(_("Its kind must be one of these: %(kinds)s.", kinds=with_commas(_KINDS)))
    if not isinstance(pages, list) or not all(isinstance(page, dict) for page in pages):
        raise Refused(_("It has no list of pages."))
    bare = [{name: it for name, it in page.items() if name not in _GRADING} for page in pages]
    if kind != Kind.CHECK:
        plan = Plan().following(read_pages(bare))
    elif bare in ([{"page": id}] for id in CHECK_TITLES):
        plan = Plan().following([bare[0]["page"]])
    else:
        raise Refused(
            _(
                "A check has one page, which is one of these: %(ids)s.",
                ids=with_commas(CHECK_TITLES),
            )
        )

    by_id = dict(zip(plan.names, pages, strict=True))
    points = {points_entry(id): _text(page.get("points")) for id, page in by_id.items()}
    rules = {
        name: _text(it) for name, it in _with_names(entry.get("rules", {}), RULE_ENTRIES).items()
    }
    entries = policy_entries(DEFAULT_POLICY, plan) | points | rules
    entries["is_on"] = "yes" if any(points.values()) else "no"
    rubrics = {id: _read_levels(page["rubric"]) for id, page in by_id.items() if "rubric" in page}
    policy = replace(read_policy(entries, plan, DEFAULT_POLICY), rubrics=rubrics)
    return NewAssignment(title, Kind(str(kind)), plan, policy)


def _read_levels(levels: object) -> Rubric:
    if not isinstance(levels, list) or len(levels) > len(ROWS):
        raise Refused(_("A rubric is a list of at most %(most)s levels.", most=len(ROWS)))
    entries = {
        f"{part}-{row}": _text(value)
        for row, level in enumerate(levels, 1)
        for part, value in _with_names(level, PARTS).items()
    }
    return read_rubric(entries, ())

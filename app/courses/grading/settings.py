"""The entries of the forms in which an instructor sets points, an extension or an override."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from app.courses.assignment import Assignment, Kind, State
from app.courses.course import read_title
from app.courses.grading.points import read_percent, read_points, read_whole
from app.courses.grading.policy import GradingPolicy, LateRule
from app.courses.grading.scoring import TOTAL, Override, Score
from app.courses.grading.times import as_entry, entry_in_words, in_full, read_time, read_zone
from app.courses.grading.writing import read_comment
from app.courses.plans.plan import Plan
from app.courses.stored_words import assignment_title
from app.display.points import plain_points
from app.engine.entries import Entries, Invalid, Reader
from app.engine.submission import Submission
from app.i18n import N_, Np_, _, in_every_language, local_number
from app.learn.practice.rules import SKILLS
from app.parsing.numerals import Unreadable

MAX_LATE_DAYS = 365
_PERCENTS = ("late_percent", "hint_percent", "solution_percent")
RULE_ENTRIES = ("late_rule", "late_days", *_PERCENTS, "skills")
_NO_SUCH_PAGE = N_(
    "You typed points for a page that no longer has any. Save again to keep the rest."
)
_PAGE_DROPPED = N_(
    "You typed points for a page that has been dropped. Save again to keep the rest."
)
LATE_RULES: Mapping[str, str] = {
    LateRule.NOTHING: Np_("late work", "It earns nothing"),
    LateRule.ONCE: Np_("late work", "It loses a percent, once"),
    LateRule.DAILY: Np_("late work", "It loses a percent for each day"),
}
OPTIONS: Mapping[str, str] = {
    Kind.LECTURE: N_("A lecture, which you start and pace"),
    Kind.HOMEWORK: N_("Homework, which opens and is due by the clock"),
    "no": N_("It has no points"),
    "yes": N_("It has points, and a column in the gradebook"),
}


class Adjustments(NamedTuple):
    """What the instructor has decided for one student."""

    override: Override
    extension: float | None


def points_entry(page: str) -> str:
    return f"points-{page or 'total'}"


def with_local_points(entries: Entries) -> dict[str, str]:
    """For showing a form. Its entries are compared with a decimal point, in every language."""
    return {name: _local(name, text) for name, text in entries.items()}


def _local(name: str, text: str) -> str:
    is_points = name.startswith("points-") and re.fullmatch(r"\d+\.\d\d?", text)
    return local_number(text) if is_points else text


def with_plain_points(sent: Submission) -> Submission:
    """A stored 2.5 that comes back as 2,5 is no change."""
    plain = {
        name: text.replace(",", ".")
        for name, text in sent.typed.items()
        if name.startswith("points-") and re.fullmatch(r"\d+,\d\d?", text)
    }
    return sent._replace(typed={**sent.typed, **plain})


def with_stored_title(sent: Submission, title: str) -> Submission:
    """A title that we gave is shown in translation, which is no change."""
    shown = assignment_title((sent.opened_with or {}).get("title", title))
    is_as_shown = sent.typed.get("title") in in_every_language(shown)
    return sent._replace(typed={**sent.typed, "title": shown}) if is_as_shown else sent


def policy_entries(policy: GradingPolicy, plan: Plan) -> dict[str, str]:
    """Until any points have been saved, those in the form are suggestions."""
    points, zone = policy.points or plan.suggested_points, policy.zone
    return {
        "is_on": "yes" if policy.is_on else "no",
        "zone": zone,
        "opens": as_entry(policy.opens, zone),
        "due": as_entry(policy.due, zone),
        "late_days": str(policy.late_days or ""),
        **{name: str(getattr(policy, name)) for name in ("late_rule", "skills", *_PERCENTS)},
        **{
            points_entry(id): plain_points(points[id]) if id in points else "0" for id in plan.names
        },
    }


def assignment_entries(assignment: Assignment) -> dict[str, str]:
    own = {"title": assignment.title, "kind": str(assignment.kind)}
    return own | policy_entries(assignment.policy, assignment.plan)


def without_offered_zone(sent: Submission, zone: str) -> Submission:
    """A browser offers its own zone with a first date. That must not replace a colleague's choice.

    The dates are then in conflict with the course's zone, so their author is asked to check them.
    """
    if sent.opened_with is None or sent.opened_with.get("zone"):
        return sent
    has_dates = sent.changes({}).keys() & {"opens", "due"}
    is_second = has_dates and zone not in ("", sent.typed.get("zone"))
    return sent._replace(typed={**sent.typed, "zone": ""}) if is_second else sent


def changed_assignment(sent: Submission, before: Assignment) -> Assignment:
    """Raises Invalid."""
    stored = assignment_entries(before)
    reader = Reader(entries := sent.over(stored))
    # A title of ours is shown in the reader's language, and is stored in English.
    title = reader.value("title", read_title) if "title" in sent.changes(stored) else before.title
    kind = reader.option(
        "kind", [before.kind] if before.has_fixed_plan else [Kind.LECTURE, Kind.HOMEWORK]
    )
    try:
        policy = read_policy(entries, before.plan, before.policy)
    except Invalid as cause:
        reader.errors |= cause.errors
    reader.require_no_errors()
    state = State.OPEN if (kind, before.state) == (Kind.HOMEWORK, State.ENDED) else before.state
    after = replace(before, title=title or "", kind=kind, state=state, policy=policy)
    groups = (("zone", "opens"), ("zone", "due"), ("late_rule", "late_percent", "late_days"))
    sent.require_no_conflict(stored, assignment_entries(after), groups, _wording)
    return after


def _wording(name: str, text: str) -> str:
    if name == "late_rule":
        return str(LATE_RULES[text])
    if name in ("kind", "is_on"):
        return str(OPTIONS.get(text, text))
    return entry_in_words(text) if name in ("opens", "due", "extension") else _local(name, text)


def read_policy(entries: Entries, plan: Plan, before: GradingPolicy) -> GradingPolicy:
    reader = Reader(entries)
    has_times = any(reader.has(name) for name in ("opens", "due"))
    zone = reader.value("zone", read_zone, optional=not has_times) or before.zone
    opens, due = (
        reader.value(name, partial(read_time, zone=zone), optional=True)
        for name in ("opens", "due")
    )
    if opens and due and due <= opens:
        reader.errors["due"] = _("The due time must come after the opening time.")
    pages = [each.id for each in plan.scored_pages]
    points = {id: reader.value(points_entry(id), read_points, optional=True) for id in pages}
    if any(name.startswith("points-") for name in entries.keys() - map(points_entry, plan.names)):
        reader.errors["points"] = _PAGE_DROPPED
    is_on = reader.option("is_on", ("yes", "no")) == "yes"
    if is_on and not any(points.values()) and not reader.errors:
        reader.errors["points"] = _("Give points to at least one page.")
    late, hint, solution = (reader.value(name, read_percent, optional=True) for name in _PERCENTS)
    late_rule = reader.option("late_rule", list(LateRule))
    if late_rule != LateRule.NOTHING and not reader.has("late_percent"):
        reader.errors["late_percent"] = _("Type the percent that late work loses. It can be 0.")
    read_days = partial(read_whole, least=1, most=MAX_LATE_DAYS)
    late_days = reader.value("late_days", read_days, optional=True)
    skills = reader.value("skills", partial(read_whole, least=1, most=len(SKILLS)))
    reader.require_no_errors()
    return replace(
        before,
        is_on=is_on,
        zone=zone,
        opens=opens,
        due=due,
        late_rule=late_rule,
        late_percent=late or 0,
        late_days=late_days,
        hint_percent=hint or 0,
        solution_percent=solution or 0,
        skills=skills or before.skills,
        points={id: each for id, each in {**before.points, **points}.items() if each},
    )


def adjustment_entries(adjustments: Adjustments, zone: str) -> dict[str, str]:
    (points, note), extension = adjustments
    entries = {points_entry(page): plain_points(each) for page, each in points.items()}
    return entries | {"note": note, "extension": as_entry(extension, zone), "zone": zone}


def changed_adjustments(
    sent: Submission, policy: GradingPolicy, score: Score, before: Adjustments
) -> Adjustments:
    """Raises Invalid. Only changes are read, because an old entry may be past a new limit."""
    stored = adjustment_entries(before, policy.zone)
    reader = Reader(changes := sent.changes(stored))
    (old_points, note), extension = before
    most = {each.page.id: each.possible for each in score.pages} | {TOTAL: score.possible}
    typed = {
        page: reader.value(points_entry(page), partial(read_points, most=possible), optional=True)
        for page, possible in most.items()
        if points_entry(page) in changes
    }
    for name in changes.keys() - map(points_entry, most):
        if name.startswith("points-") and reader.has(name):
            reader.errors["pages"] = _NO_SUCH_PAGE
    if "note" in changes:
        note = reader.value("note", read_comment) or ""
    if "extension" in changes:
        extension = reader.value("extension", partial(_read_extension, policy), optional=True)
    reader.require_no_errors()
    points = {page: each for page, each in {**old_points, **typed}.items() if each is not None}
    after = Adjustments(Override(points, note), extension)
    result = adjustment_entries(after, policy.zone)
    sent.require_no_conflict(stored, result, [("zone", "extension")], _wording)
    return after


def _read_extension(policy: GradingPolicy, text: str) -> float:
    extension = read_time(text, policy.zone)
    if policy.due is None:
        raise Unreadable(_("This assignment has no due time, so it needs no extension."))
    if extension <= policy.due:
        due = in_full(policy.due, policy.zone)
        raise Unreadable(
            _("An extension must come after the class's due time, %(time)s.", time=due)
        )
    return extension

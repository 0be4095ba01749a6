"""A course's settings: its title, zone and language, its staff, and its deletion."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment
from app.courses.codes import derived_key
from app.courses.course import StaffMember, StaffRole, read_name, read_title
from app.courses.grading.times import as_entry, read_zone, zone_names
from app.courses.queries import assignments, deletion, staff
from app.courses.routes import staff_keys
from app.courses.routes.access import (
    after_deletion,
    all_assignments,
    course_url,
    current_access,
    current_course,
    current_staff,
    for_owners_only,
    is_owner,
    posted_form_id,
)
from app.courses.routes.invitation import invitation
from app.courses.schedule import queries as schedule
from app.digests import fingerprint
from app.engine.edit import Refused
from app.engine.entries import Invalid, Reader
from app.i18n import _, in_every_language, languages, with_commas
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable
from app.web import language
from app.web.context import db
from app.web.entries import FormEntries
from app.web.forms import ConfirmationForm, submission

blueprint = Blueprint("manage", __name__)


@blueprint.get("/manage")
def show() -> ResponseReturnValue:
    return _page()


def _stored() -> dict[str, str]:
    course = current_course()
    return {
        "title": course.title,
        "zone": course.zone,
        "language": course.language,
        "own_name": current_staff().name,
        "role": StaffRole.ASSISTANT,
    }


def _page(form: FormEntries | None = None, confirmation: ConfirmationForm | None = None) -> str:
    access = current_access()
    made = staff.with_key(db(), _key_for(request.args.get("made", ""))) if is_owner() else None
    return render_template(
        "courses/manage.html",
        form=form or FormEntries.opening(_stored()),
        zones=zone_names(),
        roles=StaffRole,
        staff=staff.of_course(db(), access.course.id),
        own_link="" if access.expires else _link(access.key),
        made=made and (made.member, _link(made.key)),
        key_id=staff_keys.offer_spare_key(),
        confirmation=confirmation or ConfirmationForm(),
    )


def _link(key: str) -> str:
    return f"{invitation().root}/teach/open#{key}"


def _key_for(form_id: str) -> str:
    """Only its hash is stored, and yet a reload of the page that shows it shows it again."""
    return derived_key(current_access().key, printable(form_id))


def _back(**values: str) -> ResponseReturnValue:
    return redirect(course_url("manage.show", **values), 303)


def _refused(errors: Mapping[str, str]) -> ResponseReturnValue:
    stored = _stored()
    return _page(FormEntries({**stored, **request.form}, errors, stored)), 400


def _read_language(tag: str) -> str:
    if tag and tag not in languages():
        raise Unreadable(_("That is not one of the choices."))
    return tag


@blueprint.post("/manage")
def change() -> ResponseReturnValue:
    sent, stored = submission(), _stored()
    reader = Reader(changes := sent.changes(stored))
    readers = {"title": read_title, "zone": read_zone, "language": _read_language}
    new = {
        name: reader.value(name, read) or "" for name, read in readers.items() if name in changes
    }
    try:
        reader.require_no_errors()
        sent.require_no_conflict(stored, stored | new | {"zone": new.get("zone") or stored["zone"]})
    except Invalid as fault:
        return _page(FormEntries.refused(sent, stored, fault)), 400
    before = all_assignments()
    schedule.change_course(db(), current_course().id, **new)
    language.prefer(new.get("language", stored["language"]))
    flash(_("Your changes are saved."), "done")
    tell_of_new_zone(before)
    return _back()


def tell_of_new_zone(before: Sequence[Assignment]) -> None:
    """A new zone changes either the moment of each time or how it reads. Say which, and where."""
    earlier = {each.id: each.policy for each in before}
    reworded, moved = [], []
    for each in assignments.of_course(db(), current_course().id):
        old, new = earlier.get(each.id, each.policy), each.policy
        if old.zone == new.zone:
            continue
        if (times := (old.opens, old.due)) != (new.opens, new.due):
            moved.append(each.title)
        elif any(as_entry(at, old.zone) != as_entry(at, new.zone) for at in times):
            reworded.append(each.title)
    if reworded:
        message = _(
            "Students have begun these assignments, so their times are the same moments as before, "
            "and read differently in the new zone. Check them: %(titles)s.",
            titles=with_commas(reworded),
        )
        flash(message)
    if moved:
        message = _(
            "These assignments keep their times of day in the course's new zone, so they open or "
            "are due at another moment. Check them: %(titles)s.",
            titles=with_commas(moved),
        )
        flash(message)


@blueprint.post("/manage/staff/name")
@for_owners_only
def rename_self() -> ResponseReturnValue:
    reader = Reader(request.form)
    name = reader.value("own_name", read_name) or ""
    try:
        reader.require_no_errors()
        if name not in in_every_language(current_staff().name):  # ours is stored in English
            staff.change(db(), current_course().id, current_staff().id, name=name)
    except Refused as cause:
        return _refused({"own_name": str(cause)})
    flash(_("Your name is saved."), "done")
    return _back()


@blueprint.post("/manage/link")
@for_owners_only
def replace_own_link() -> ResponseReturnValue:
    (course, member, old, _expires), key = current_access(), staff_keys.posted_spare_key()
    if key and staff.replace_link(db(), course.id, member.id, key, old):
        staff_keys.hold_key(course.id, key)
        flash(_("You have a new link. No earlier link of yours works any more."))
    else:
        flash(_("That page was out of date, so the link was not replaced. Try again here."))
    return _back()


@blueprint.post("/manage/staff")
@for_owners_only
def invite() -> ResponseReturnValue:
    reader, form_id = Reader(request.form), posted_form_id()
    name, role = reader.value("name", read_name) or "", reader.option("role", list(StaffRole))
    made = f"{form_id}-{fingerprint(ascii((name, role)))}"  # Back may bring the same form again
    try:
        reader.require_no_errors()
        staff.invite(db(), current_course().id, name, role, _key_for(made))
    except Refused as cause:
        return _refused(cause.errors if isinstance(cause, Invalid) else {"name": str(cause)})
    if not staff.with_key(db(), _key_for(made)):
        flash(_("That page was out of date, so no link was made. Try again here."))
    return _back(made=made, _anchor="staff")


@blueprint.post("/manage/staff/change")
@for_owners_only
def change_staff() -> ResponseReturnValue:
    """The button that was pressed says what becomes of the staff member."""
    course_id, id = current_course().id, printable(request.form.get("member", ""))
    try:
        if "remove" in request.form:
            return _after_removal(staff.remove(db(), course_id, id))
        if "new_link" in request.form and id != current_staff().id:
            made = f"{posted_form_id()}-{id}"
            if not staff.replace_link(db(), course_id, id, _key_for(made)):
                raise Refused(_("That page was out of date, so no link was made. Try again here."))
            return _back(made=made, _anchor="staff")
        if (role := request.form.get("new_role", "")) not in list(StaffRole):
            raise Refused(_("Choose a role first."))
        staff.change(db(), course_id, id, role=role)
    except Refused as cause:
        return _refused({"staff": str(cause)})
    flash(_("The role is saved."), "done")
    return _back()


def _after_removal(member: StaffMember) -> ResponseReturnValue:
    flash(_("%(name)s is no longer among the staff, on any device.", name=member.name))
    return redirect(url_for("teach.show"), 303) if member.id == current_staff().id else _back()


@blueprint.post("/manage/delete")
@for_owners_only
def delete() -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(confirmation=confirmation), confirmation.error_status
    # The key stays in the cookie, so that a second click is also told that the course is deleted.
    deletion.delete_course(db(), current_course().id)
    return after_deletion(current_course().id)

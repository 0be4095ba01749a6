"""Create a class, or open one with its instructor link."""

from hmac import compare_digest

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import PasswordField, StringField

from app.classes.classroom import Classroom
from app.classes.codes import digest
from app.classes.names import read_title
from app.engine.errors import Refused
from app.store import classes
from app.views.http import rate_limits
from app.views.http.context import db, settings
from app.views.http.forms import PageForm, shows_refusal
from app.views.http.identity import instructor_keys, remember
from app.views.teach import keys

blueprint = Blueprint("teach", __name__, url_prefix="/teach")
MAX_CLASSES = 30  # their keys must fit in one cookie


class NewClassForm(PageForm):
    password = PasswordField("This server's password")
    title = StringField("Name of the class")

    @property
    def needs_password(self) -> bool:
        return bool(settings().password)

    @shows_refusal
    def validate_password(self, field: StringField) -> None:
        if not self.needs_password:
            return
        rate_limits.require_within(rate_limits.for_password())
        if not compare_digest(digest(field.data or ""), digest(settings().password)):
            rate_limits.count_wrong_guess(rate_limits.for_password())
            raise Refused("That is not this server's password.")

    @shows_refusal
    def validate_title(self, field: StringField) -> None:
        if not self.password.errors:
            title = read_title(field.data or "")
            _require_room_in_cookie()
            field.data = title


class InstructorLinkForm(PageForm):
    key = PasswordField("The whole instructor link")

    classroom: Classroom  # found by validation

    @shows_refusal
    def validate_key(self, field: StringField) -> None:
        field.data = (field.data or "").rpartition("#")[2].strip().strip("<>.")
        if not (found := classes.with_keys(db(), [field.data])):
            raise Refused("That link opens no class. It may be cut short, or have been replaced.")
        self.classroom = found[0]
        if self.classroom.id not in instructor_keys():
            _require_room_in_cookie()


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = NewClassForm(request.form)
    if request.method == "POST" and form.validate():
        if key := keys.posted_spare_key():
            return _create(form.title.data or "", key)
        form.title.errors = ["This page was out of date, so no class was created. Try again."]
    key_id = keys.offer_spare_key()
    page = render_template("teach/start.html", form=form, own_classes=_own_classes(), key_id=key_id)
    return page, form.error_status if form.errors else 200


def _create(title: str, key: str) -> ResponseReturnValue:
    classroom = classes.create(db(), title, key)
    if classroom.title != title:  # the same form has been filled in again, for another class
        key = keys.new_key()
        classroom = classes.create(db(), title, key)
    flash("Save the instructor link, under “Export and link”. It is your way back to this class.")
    return _open_dashboard(classroom, key)


@blueprint.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """The link's key follows a #, so it is in no log and no referrer. The page posts it."""
    form = InstructorLinkForm(request.form)
    if request.method == "POST" and form.validate():
        return _open_dashboard(form.classroom, form.key.data or "")
    return render_template("teach/open.html", form=form), form.error_status if form.errors else 200


def _own_classes() -> list[Classroom]:
    return classes.with_keys(db(), instructor_keys().values())


def _require_room_in_cookie() -> None:
    if len(_own_classes()) >= MAX_CLASSES:
        raise Refused(f"One browser can hold {MAX_CLASSES} classes. Delete one first.")


def _open_dashboard(classroom: Classroom, key: str) -> ResponseReturnValue:
    """The key goes into the cookie, and those that no longer open a class leave it."""
    held = instructor_keys()
    remember("keys", {own.id: held[own.id] for own in _own_classes()} | {classroom.id: key})
    return redirect(url_for(".class.dashboard.show", class_id=classroom.id), 303)

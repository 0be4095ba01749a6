"""The base of the ordinary forms, which are those outside an activity."""

import json
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from flask import abort, request
from wtforms import BooleanField, Form, StringField, ValidationError
from wtforms.validators import InputRequired

from app.engine.edit import Refused
from app.engine.submission import Submission
from app.i18n import N_, _
from app.parsing.numerals import Unreadable


def submission(all_names: Iterable[str] = ()) -> Submission:
    """The posted form. Any of `all_names` that it leaves out is taken to be empty."""
    typed = {name: text.replace("\r\n", "\n") for name, text in request.form.items()}
    typed = dict.fromkeys(all_names, "") | typed
    typed.pop("csrf_token", None)
    try:
        opened_with = json.loads(typed.pop("opened_with", "null"))
        is_whole = opened_with is None or all(isinstance(it, str) for it in opened_with.values())
    except (ValueError, AttributeError, RecursionError):
        is_whole = False
    if not is_whole:
        abort(400, _("That form is damaged. Open the page again, and repeat your change."))
    return Submission(typed, opened_with)


class PageForm(Form):
    """CSRF tokens are checked for the whole application, so a form declares none."""

    error_status = 400


AnyForm = TypeVar("AnyForm", bound=PageForm)
Validator = Callable[[AnyForm, StringField], Any]


def shows_refusal(validate: Validator[AnyForm]) -> Validator[AnyForm]:
    """Let a validator call the application's own readers, whose errors then show by the field."""

    @wraps(validate)
    def validator(form: AnyForm, field: StringField) -> None:
        try:
            validate(form, field)
        except (Refused, Unreadable) as cause:
            if isinstance(cause, TooManyGuesses):
                form.error_status = 429
            raise ValidationError(str(cause)) from cause

    return validator


class ConfirmationForm(PageForm):
    sure = BooleanField(validators=[InputRequired(N_("Tick the box to confirm."))])


class TooManyGuesses(Refused):
    pass

"""The base of the ordinary forms, which are those outside an activity."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from wtforms import BooleanField, Form, StringField, ValidationError
from wtforms.validators import InputRequired

from app.engine.errors import Refused
from app.parsing.numerals import Unreadable
from app.views.http.rate_limits import TooManyGuesses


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
    sure = BooleanField(validators=[InputRequired("Tick the box to confirm.")])

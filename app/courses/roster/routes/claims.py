"""The form with which a student claims their place on the class list."""

from collections.abc import Callable, Mapping

from flask import render_template
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.course import Course, ListRule
from app.courses.roster.entry import IdKind, read_claim
from app.courses.roster.queries import class_lists
from app.courses.routes import guess_limits
from app.engine.edit import Refused
from app.i18n import N_
from app.web.context import db
from app.web.forms import PageForm, TooManyGuesses

_LABELS: Mapping[tuple[str, ...], str] = {
    (IdKind.USER_NAME,): N_("Your user name"),
    (IdKind.STUDENT_ID,): N_("Your student id"),
    (IdKind.EMAIL,): N_("Your e-mail address"),
    (IdKind.USER_NAME, IdKind.STUDENT_ID): N_("Your user name or student id"),
    (IdKind.USER_NAME, IdKind.EMAIL): N_("Your user name or e-mail address"),
    (IdKind.STUDENT_ID, IdKind.EMAIL): N_("Your student id or e-mail address"),
    (IdKind.USER_NAME, IdKind.STUDENT_ID, IdKind.EMAIL): N_(
        "Your user name, student id or e-mail address"
    ),
}


class ClaimForm(PageForm):
    student_id = StringField(N_("Your student id or e-mail address"), default="")

    def attempt(self, course: Course, claim: Callable[[str], None]) -> bool:
        """Whether the claim was made. If it was not, the field has the reason."""
        browser, address = guess_limits.for_claims(course.id)
        try:
            guess_limits.require_within([browser, address])
            claim(read_claim(self.student_id.data or ""))
        except Refused as cause:
            if isinstance(cause, TooManyGuesses):
                self.error_status = 429
            else:
                guess_limits.count_wrong_guess([browser, address])
            self.student_id.errors = [str(cause)]
            return False
        guess_limits.count_wrong_guess([browser])  # one person must not claim place after place
        return True

    def page(self, course: Course, joining: Mapping[str, str] | None) -> ResponseReturnValue:
        """`joining` has the entries of the Join page, for a student who is not enrolled yet."""
        layout = class_lists.layout(db(), course.id)
        html = render_template(
            "courses/roster/claim.html",
            form=self,
            course=course,
            joining=joining,
            label=_LABELS.get(tuple(layout.id_kinds), "") if layout else "",
            can_skip=course.list_rule == ListRule.ANYONE,
        )
        return html, self.error_status if self.errors else 200

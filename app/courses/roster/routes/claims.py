"""The form with which a student claims their place on a class's list."""

from collections.abc import Callable, Mapping

from flask import render_template
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.assignment import Assignment, ListRule
from app.courses.roster.entry import NameDiffers, read_claim
from app.courses.roster.queries import class_lists, entries
from app.courses.routes import guess_limits
from app.engine.edit import Refused
from app.web.context import db
from app.web.forms import PageForm, TooManyGuesses


class ClaimForm(PageForm):
    student_id = StringField("Your student id or e-mail address", default="")
    confirmed = StringField(default="")  # the id that the student has been asked to check

    def attempt(self, assignment: Assignment, name: str, claim: Callable[[str], None]) -> bool:
        """Whether the claim was made. If it was not, the field has the reason."""
        browser, address = guess_limits.for_claims(assignment.id)
        try:
            guess_limits.require_within([browser, address])
            key = read_claim(self.student_id.data or "")
            if key != self.confirmed.data:
                entries.require_similar_name(db(), assignment.id, key, name)
            claim(key)
        except Refused as cause:
            if isinstance(cause, NameDiffers):
                self.confirmed.data = key
            if isinstance(cause, TooManyGuesses):
                self.error_status = 429
            else:
                guess_limits.count_wrong_guess([browser, address])
            self.student_id.errors = [str(cause)]
            return False
        guess_limits.count_wrong_guess([browser])  # one person must not claim place after place
        return True

    def page(
        self, assignment: Assignment, joining: Mapping[str, str] | None
    ) -> ResponseReturnValue:
        """`joining` has the entries of the Join page, for a student who is not a member yet."""
        layout = class_lists.layout(db(), assignment.id)
        html = render_template(
            "courses/roster/claim.html",
            form=self,
            assignment=assignment,
            joining=joining,
            id_kinds=layout.id_kinds if layout else (),
            can_skip=assignment.list_rule == ListRule.ANYONE,
        )
        return html, self.error_status if self.errors else 200

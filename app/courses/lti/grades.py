"""Post and read scores in a platform's gradebook, with LTI's Assignment and Grade Services."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from app.courses.grading.times import in_utc
from app.courses.lti import RESULT_SCOPE, SCORE_SCOPE
from app.courses.lti.client import PlatformSession
from app.courses.lti.errors import PlatformFailed, PlatformRefused, Problem
from app.courses.lti.platforms import Platform
from app.i18n import N_
from app.parsing.characters import printable

REPLY_SECONDS = 6  # for each of up to four calls, which must end within the queue's lease
_TOKEN_MARGIN = 30  # seconds
# These say that the token is too old, the timestamp is too early, or the platform is busy.
_TEMPORARY = (401, 408, 409, 425, 429)
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"  # other platforms ignore it
_RESULTS = "application/vnd.ims.lis.v2.resultcontainer+json"


class Report(NamedTuple):
    user_id: str
    points: Fraction
    possible: Fraction
    is_finished: bool
    submitted_at: float
    timestamp: float


class Gradebook(ServiceConnector):
    """One platform's, with the access tokens that it gave last."""

    def __init__(self, platform: Platform, own_keys: Registration) -> None:
        own_keys.set_issuer(platform.issuer).set_client_id(platform.client_id)
        own_keys.set_auth_token_url(platform.token_url)
        super().__init__(own_keys, PlatformSession(platform, REPLY_SECONDS))
        self.platform = platform
        self._tokens: dict[str, tuple[str, float]] = {}  # by scope, each with when it expires

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires = self._tokens.get(scope_key, ("", 0))
        return token if token and monotonic() < expires else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        lifetime = float(expires_in or 3600)
        expires = monotonic() + lifetime - min(_TOKEN_MARGIN, lifetime / 2)
        self._tokens[scope_key] = str(access_token), expires

    def post(self, line_item: str, report: Report, keeps_grade: bool) -> None:
        """Raises PlatformFailed. With `keeps_grade`, Canvas leaves any grade that it has."""
        service = AssignmentsGradesService(self, {"scope": [SCORE_SCOPE], "lineitem": line_item})  # type: ignore[list-item]
        extension = {_CANVAS_SUBMISSION: {"prioritize_non_tool_grade": keeps_grade}}
        # A score has been accepted even if the reply's body is not JSON.
        with self._calling(SCORE_SCOPE), suppress(requests.JSONDecodeError):
            service.put_grade(_grade(report).set_extra_claims(extension))

    def read(self, line_item: str, user_id: str) -> tuple[Fraction, Fraction] | None:
        """The student's points in Canvas and their maximum, if any. Raises PlatformFailed."""
        parts = urlsplit(line_item)
        query = "&".join(filter(None, (parts.query, urlencode({"user_id": user_id}))))
        url = parts._replace(path=f"{parts.path.rstrip('/')}/results", query=query).geturl()
        try:
            with self._calling(RESULT_SCOPE):
                found: Any = self.make_service_request([RESULT_SCOPE], url, accept=_RESULTS)["body"]
            if not found or found[0].get("resultScore") is None:
                return None
            return Fraction(found[0]["resultScore"]), Fraction(found[0].get("resultMaximum", 1))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as cause:
            raise PlatformFailed(Problem.UNREADABLE_GRADE) from cause

    @contextmanager
    def _calling(self, scope: str) -> Iterator[None]:
        self._require_token(scope)
        try:
            yield
        except LtiServiceException as cause:
            status = cause.response.status_code
            if status == 401:
                self._tokens.clear()
            failure = PlatformFailed if status in _TEMPORARY or status >= 500 else PlatformRefused
            raise failure(N_(Problem.ANSWERED, answer=_summary(cause.response))) from cause

    def _require_token(self, scope: str) -> None:
        try:
            self.get_access_token([scope])
        except LtiServiceException as cause:
            answer = _summary(cause.response)
            raise PlatformFailed(N_(Problem.NO_TOKEN, answer=answer)) from cause
        except (LookupError, TypeError, ValueError) as cause:
            raise PlatformFailed(Problem.UNREADABLE_TOKEN) from cause


def _grade(report: Report) -> Grade:
    return (
        Grade()
        .set_user_id(report.user_id)
        .set_score_given(float(report.points))
        .set_score_maximum(float(report.possible))
        .set_activity_progress("Completed" if report.is_finished else "InProgress")
        .set_grading_progress("FullyGraded")  # Moodle drops any other score
        .set_timestamp(in_utc(report.timestamp))
        .set_submitted_at(in_utc(report.submitted_at))
    )


def _summary(response: requests.Response) -> str:
    """Moodle gives its reason in the status line, with “[]” as the body. Canvas uses the body."""
    is_page = "html" in response.headers.get("Content-Type", "")
    body = "" if is_page else response.content[:200].decode(errors="replace")
    parts = (" ".join(printable(each).split()) for each in ((response.reason or "")[:200], body))
    said = ": ".join(part for part in parts if any(map(str.isalnum, part)))
    return f"{response.status_code}: “{said}”" if said else str(response.status_code)

"""Post a score to a platform's gradebook, with LTI's Assignment and Grade Services."""

from fractions import Fraction
from time import monotonic
from typing import NamedTuple

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from app.classes.homework.times import in_utc
from app.classes.platforms import Platform
from app.lti import SCORE_SCOPE
from app.lti.client import PlatformSession
from app.lti.errors import PlatformFailed, PlatformRefused
from app.parsing.characters import printable

REPLY_SECONDS = 6  # for each of two calls, which must end well within the queue's lease
_TOKEN_MARGIN = 30  # seconds
# These say that the token is too old, the timestamp is too early, or the platform is busy.
_TEMPORARY = (401, 408, 409, 425, 429)


class Report(NamedTuple):
    user_id: str
    points: Fraction
    possible: Fraction
    is_finished: bool
    submitted_at: float
    timestamp: float


class Gradebook(ServiceConnector):
    """One platform's, with the access token that it gave last."""

    def __init__(self, platform: Platform, own_keys: Registration) -> None:
        own_keys.set_issuer(platform.issuer).set_client_id(platform.client_id)
        own_keys.set_auth_token_url(platform.token_url)
        super().__init__(own_keys, PlatformSession(platform, REPLY_SECONDS))
        self.platform = platform
        self._token, self._token_expires = "", 0.0

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._token if monotonic() < self._token_expires else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        lifetime = float(expires_in or 3600)
        self._token = str(access_token)
        self._token_expires = monotonic() + lifetime - min(_TOKEN_MARGIN, lifetime / 2)

    def post(self, line_item: str, report: Report) -> None:
        """Raises PlatformFailed."""
        self._require_token()
        service = AssignmentsGradesService(self, {"scope": [SCORE_SCOPE], "lineitem": line_item})  # type: ignore[list-item]
        try:
            service.put_grade(_grade(report))
        except requests.JSONDecodeError:
            return  # the score was accepted, and only the reply's body is not JSON
        except LtiServiceException as cause:
            status = cause.response.status_code
            if status == 401:
                self._token_expires = 0
            failure = PlatformFailed if status in _TEMPORARY or status >= 500 else PlatformRefused
            raise failure(f"The platform answered {_summary(cause.response)}") from cause

    def _require_token(self) -> None:
        try:
            self.get_access_token([SCORE_SCOPE])
        except LtiServiceException as cause:
            answer = _summary(cause.response)
            raise PlatformFailed(
                f"The platform gave no access token. It answered {answer}"
            ) from cause
        except (LookupError, TypeError, ValueError) as cause:
            raise PlatformFailed("The platform's access token could not be read.") from cause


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
    is_page = "html" in response.headers.get("Content-Type", "")
    words = "" if is_page else response.content[:200].decode(errors="replace")
    said = " ".join(printable(words or response.reason or "").split())
    return f"{response.status_code}: “{said}”." if said else f"{response.status_code}."

"""The ways in which a launch or a call to a platform fails. Each message is shown to people."""

from app.courses.stored_words import recognised
from app.i18n import N_


class Problem:
    """Why a call failed. The queue stores the English, so a rewording leaves old rows in that."""

    NOT_HTTPS = N_("The platform's address for scores does not use HTTPS.")
    UNKNOWN_HOST = N_(
        "The host %(host)s is not registered for this platform. "
        "The server's operator can add it with “baserate lti add --service-url”."
    )
    CERTIFICATE = N_("The platform's certificate is not trusted.")
    SILENCE = N_("The platform did not answer.")
    REDIRECT = N_("The platform answered with a redirect, which is not followed.")
    TOO_LONG = N_("The platform's reply was too long.")
    UNREADABLE_GRADE = N_("The platform's grade could not be read.")
    UNREADABLE_TOKEN = N_("The platform's access token could not be read.")
    # Translators: the answer is an HTTP status, with any reason that the platform gave.
    NO_TOKEN = N_("The platform gave no access token. It answered %(answer)s.")
    # Translators: the answer is an HTTP status, with any reason that the platform gave.
    ANSWERED = N_("The platform answered %(answer)s.")
    NOT_REGISTERED = N_("The server's operator has removed this platform.")
    NO_COLUMN = N_("The platform has given this link no column that is worth any points.")
    KEPT = N_(
        "Canvas has a grade that this assignment did not send, so that grade is kept. "
        "To use this score in its place, clear the grade in Canvas, and then try again here."
    )
    OUR_FAULT = N_("This server had an error. See its log.")


def problem_in_words(stored: str) -> str:
    return recognised(stored, (text for name, text in vars(Problem).items() if name.isupper()))


class BadLaunch(Exception):
    """The launch is refused, with an HTTP status from 400 to 499."""

    def __init__(self, message: str, status: int = 401) -> None:
        super().__init__(message)
        self.status = status


class PlatformFailed(Exception):
    """The call did not work this time, and is worth trying again."""


class PlatformUnreachable(PlatformFailed):
    """No reply came, so the platform's other calls would wait in vain as well."""


class PlatformRefused(PlatformFailed):
    """The call is not likely to work until someone changes something."""


class GradeKept(PlatformRefused):
    """The platform holds a grade that is not ours, so the score is not posted."""

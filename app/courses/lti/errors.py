"""The ways in which a launch or a call to a platform fails. Each message is shown to people."""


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

"""The reasons why an edit is not applied."""


class Refused(ValueError):
    """A change that is not allowed. The message tells the user why."""


class Conflict(Refused):
    """The edit would overwrite newer work from another tab."""

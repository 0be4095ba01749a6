"""The ways in which using the database fails."""


class Unavailable(Exception):
    """The database cannot be used just now. The message says why."""

    @property
    def public_message(self) -> str:
        """The cause, for a student's screen. PostgreSQL's own words can name hosts and users."""
        return "no connection" if "connection" in str(self) else str(self)


class WriteConflict(Exception):
    """Another process wrote first, so the transaction must start again."""

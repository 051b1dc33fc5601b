"""The ways in which a read or a commit can fail."""


class Conflict(Exception):  # noqa: N818 - losing a race is no fault
    """A unique key is taken: another commit got there first."""


class DatabaseUnavailableError(Exception):
    """The database can't be used just now. The cause is already logged, and a retry may work."""


class DiskFullError(DatabaseUnavailableError):
    """Nothing was saved, since the database's disk has no room."""


class LockTimeoutError(DatabaseUnavailableError):
    """Nothing was saved, since another server keeps a row locked."""

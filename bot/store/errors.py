"""Why a database cannot be used, in words for whoever hosts it."""


class Unusable(Exception):
    """A database cannot be used, and has been left as it was."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy


class InUse(Unusable):
    """Another process has the database."""

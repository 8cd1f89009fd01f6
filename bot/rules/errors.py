"""The one kind of error that users read."""


class Refusal(Exception):
    """Why nothing was done. Name the cause, and give a call that works as the `hint`.

    The message is plain text and may quote what the user typed: it is escaped on its way to chat.
    """

    def __init__(self, message: str, *, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class UnknownCreature(Refusal):
    """A table or a document names a creature that the bestiary lacks."""

"""Spares a query whose answer cannot have changed, and a check that has passed on the same answers."""

_OF_DOCUMENTS = ("document", "among", "documents", "search", "passes", "count")


class Remembering:
    """A reader that asks the database about documents once, until `refresh` finds that it has changed."""

    def __init__(self, reader):
        self._reader, self._answers, self._version = reader, {}, None
        self.asked = []  # each question since this was last emptied, with its answer
        for name in _OF_DOCUMENTS:
            setattr(self, name, self._asking(name))

    def __getattr__(self, name):
        self.asked.append((object, (), None))  # what turns on the journal is always checked again
        return getattr(self._reader, name)

    def refresh(self):
        (version,) = self._reader._connection.execute("PRAGMA data_version").fetchone()
        if version != self._version:
            self._answers, self._version, self.asked = {}, version, []
        return self

    def _asking(self, name):
        query = getattr(self._reader, name)

        def answer(*question):
            if (key := (name, repr(question))) not in self._answers:
                self._answers[key] = query(*question)
            return self._answers[key]

        def ask(*question):
            self.asked.append((answer, question, given := answer(*question)))
            return given

        return ask


class Passed:
    """With fixed dice, a check depends on nothing but what it reads."""

    def __init__(self, reader):
        self._reader, self._asked = reader, {}

    def check(self, name, check):
        """Run a check, unless all that it read last time under this name is as it was."""
        self._reader.refresh()
        asked = self._asked.get(name)
        if asked is None or any(answer(*question) != given for answer, question, given in reversed(asked)):
            self._reader.asked = []
            check()
            self._asked[name], self._reader.asked = self._reader.asked, []

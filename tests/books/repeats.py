"""Spares a check that has passed already on the very data that it would read now."""


class _Watched:
    """A reader that notes every question and its answer."""

    def __init__(self, reader):
        self._reader, self.asked = reader, []

    def __getattr__(self, name):
        def ask(*question, **options):
            answer = getattr(self._reader, name)(*question, **options)
            self.asked.append((name, question, options, answer))
            return answer

        return ask


class Passed:
    """With fixed dice, a check depends on nothing but what it reads."""

    def __init__(self, reader):
        self._reader, self._asked = reader, {}

    def check(self, name, check):
        """Run `check(reader)`, unless all that it read last time under this name is as it was."""
        asked = self._asked.get(name)
        if asked is None or any(self._differs(*each) for each in reversed(asked)):
            check(watched := _Watched(self._reader))
            self._asked[name] = watched.asked

    def _differs(self, name, question, options, answer):
        return getattr(self._reader, name)(*question, **options) != answer

"""What a run tells whoever is watching."""

from collections.abc import Sequence
from typing import Protocol

from hypodb.methods.method import Watcher


class RunWatcher(Watcher, Protocol):
    def say(self, lines: Sequence[str]) -> None:
        """Lines of progress, in the words of the run's style."""

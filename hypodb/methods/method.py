"""What the cycle asks of a method, and what a method tells whoever is watching."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from hypodb.store.records import Hypothesis


class Watcher(Protocol):
    def phase(self, name: str, news: str) -> None: ...

    def warn(self, text: str) -> None: ...

    def progress(self, label: str, total: int | None) -> AbstractContextManager[Callable[[], None]]:
        """Long work. The value is to be called once for each unit done."""

    def board(self) -> AbstractContextManager[Callable[[str, Sequence[str]], None]]:
        """A live display. The value is to be called with a headline and the lines under it."""


class Method(Protocol):
    """Each step that returns text returns its news for the watcher."""

    def runnable(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """The hypotheses on which the method could add something now."""

    def design(self, lead: Hypothesis, hypotheses: Sequence[Hypothesis]) -> str:
        """Store what will be measured, before any of it is. `hypotheses` are the runnable ones, the lead included."""

    def run(self) -> str: ...

    def conclude(self) -> None: ...

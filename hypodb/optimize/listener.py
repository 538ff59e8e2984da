"""What a run tells whoever is watching."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol


class Listener(Protocol):
    def say(self, lines: Sequence[str]) -> None: ...

    def warn(self, text: str) -> None: ...

    def progress(self, label: str, total: int | None) -> AbstractContextManager[Callable[[], None]]: ...

"""What an import did."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy.orm import Session


class Repair(NamedTuple):
    id: str
    text: str


@dataclass
class Outcome:
    kind: str
    """What the file turned out to be."""
    added: Counter[str] = field(default_factory=Counter)
    """By plural noun. It is empty if the store did not change."""
    renamed: list[tuple[str, str]] = field(default_factory=list)
    """Each id in the file that could not be kept, with the one that it got."""
    repairs: list[Repair] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, things: str, number: int = 1) -> None:
        if number:
            self.added[things] += number

    def repair(self, label: str, *texts: str) -> None:
        self.repairs += (Repair(label, text) for text in texts)


Importer = Callable[[Session], Outcome]
"""A file that has been read, waiting for the one transaction in which it is stored."""

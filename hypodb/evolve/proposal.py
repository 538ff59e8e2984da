"""A change that waits for a person, and how a person is asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from hypodb.artifacts.ladder import Rung
from hypodb.store.decisions import FileChange
from hypodb.store.records import Action, Hypothesis


@dataclass(frozen=True)
class Proposal:
    hypothesis: Hypothesis
    action: Action
    grounds: Sequence[str]
    changes: Sequence[FileChange] = ()
    wording: str = ""
    """For a mutation: the new statement."""
    cautions: Sequence[str] = ()
    withheld: bool = False
    """Something speaks against it, so "apply all" passes it over and it must be accepted by name."""
    rung: Rung | None = None
    """For a graduate: what it becomes."""
    effects: Sequence[str] = ()
    """What accepting it would do, and for a hook what it would have done to past work."""
    offered: bool = False
    """It is offered as a hook, though the evidence does not support its words."""
    impossible: bool = False
    """A file stands in the way, and a caution says which."""


class Answer(NamedTuple):
    accepted: bool
    wording: str | None = None


class Person(Protocol):
    def decide(self, proposals: Sequence[Proposal]) -> Mapping[str, Answer]:
        """Answers by hypothesis id. A proposal with none is left unanswered."""

    def tell(self, outcome: str) -> None: ...

"""Pairs are tallied apart by where they came from, and better evidence outranks worse."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

JUDGED = ", model-judged"


class Basis(StrEnum):
    """In order of rank, highest first."""

    OUTCOME = "outcome-trials"
    COMPLIANCE = "compliance-trials"
    AGENT_HISTORY = "agent-history"
    HISTORY = "history"


@dataclass(frozen=True)
class Tally:
    basis: Basis
    detail: str = ""
    """For trials: the agent and model, and what was measured."""

    @classmethod
    def parse(cls, text: str) -> Self:
        basis, _, detail = text.partition(": ")
        return cls(Basis(basis), detail)

    @property
    def controlled(self) -> bool:
        return self.basis in (Basis.OUTCOME, Basis.COMPLIANCE)

    @property
    def judged(self) -> bool:
        """A model read the episodes against a rubric, in place of a check."""
        return self.detail.endswith(JUDGED)

    @property
    def rank(self) -> int:
        return list(Basis).index(self.basis)

    def __str__(self) -> str:
        return f"{self.basis}: {self.detail}" if self.detail else self.basis.value


HISTORY = Tally(Basis.HISTORY)
AGENT_HISTORY = Tally(Basis.AGENT_HISTORY)

"""Pairs are tallied apart by where they came from, and better evidence outranks worse."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

_JUDGED = ", model-judged"
_MEASURE = re.compile(r"[\w-]+, |`.*?`, (?:higher|lower) is better, ")
_CLIENT = re.compile(r"[\w-]+")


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
    def of_compliance(cls, agent: str, *, judged: bool = False) -> Self:
        return cls(Basis.COMPLIANCE, agent + (_JUDGED if judged else ""))

    @classmethod
    def of_outcome(cls, measure: str, agent: str) -> Self:
        return cls(Basis.OUTCOME, f"{measure}, {agent}")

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
        return self.detail.endswith(_JUDGED)

    @property
    def client(self) -> str | None:
        """The client that ran its trials, such as `codex` or `cmd`. None where no agent did."""
        if self.basis is Basis.COMPLIANCE:
            found = _CLIENT.match(self.detail)
        else:
            found = (measure := _MEASURE.match(self.detail)) and _CLIENT.match(self.detail, measure.end())
        return found[0] if found else None

    @property
    def rank(self) -> int:
        return list(Basis).index(self.basis)

    def __str__(self) -> str:
        return f"{self.basis}: {self.detail}" if self.detail else self.basis.value


HISTORY = Tally(Basis.HISTORY)
AGENT_HISTORY = Tally(Basis.AGENT_HISTORY)

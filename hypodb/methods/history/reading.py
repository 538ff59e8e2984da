"""What history says of one rule, in the form that the store keeps and reports show."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

import msgspec

from hypodb.belief.gate import Finding
from hypodb.belief.tally import AGENT_HISTORY, HISTORY, Tally
from hypodb.checks.scoring.result import Doubt
from hypodb.methods.history.limits import CONCLUSIVE

RECENT = 30
"""How many of the latest occasions stand for "now"."""


class Start(StrEnum):
    """What divides the episodes with the rule from those without."""

    BIRTH = "birth"
    FIRST_COMMIT = "first-commit"
    SHALLOW = "shallow"
    """The rule is older than a shallow clone's first commit."""
    FLAG = "flag"
    """No commit holds the rule, so an observational experiment's start stands in."""
    UNKNOWN = "unknown"


class Breach(StrEnum):
    """How a rule has been broken."""

    NOW = "now"
    """Clearly, in its recent occasions."""
    POSSIBLE = "possible"
    """Its recent violations, or else all of them, are doubtful."""
    EARLIER = "earlier"


@dataclass(frozen=True)
class Rate:
    followed: int = 0
    total: int = 0

    @property
    def broken(self) -> int:
        return self.total - self.followed


@dataclass(frozen=True)
class Violation:
    episode: str
    time: int
    author: str
    by_agent: bool
    receipt: str
    in_tests: bool
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Side:
    """One arm of a before-and-after comparison."""

    rate: Rate = Rate()
    days: int = 0
    authors: int = 0


@dataclass(frozen=True)
class Comparison:
    finding: Finding
    before: Side
    after: Side

    @property
    def pairs(self) -> int:
        return self.after.rate.total


@dataclass(frozen=True)
class Reading:
    start: Start
    birth: str | None
    born_at: int | None
    before: Rate
    since: Rate
    """Every occasion with the rule. Where its start is unknown, the recent ones."""
    agents: Rate
    recent: Rate
    recent_agents: Rate
    recent_in_tests: int
    broken_in_tests: int
    transcripts: int
    """How many of the occasions since were transcripts and not commits."""
    clients: tuple[str, ...]
    """The known clients behind the agents' occasions."""
    violations: tuple[Violation, ...]
    """The newest, newest first."""
    everyone: Comparison
    agents_only: Comparison
    doubtful: int = 0
    """How many of the violations since have a doubt."""
    recent_doubtful: int = 0

    @property
    def breach(self) -> Breach | None:
        if self.recent.broken:
            return Breach.NOW if self.recent.broken > self.recent_doubtful else Breach.POSSIBLE
        if self.since.broken:
            return Breach.EARLIER if self.since.broken > self.doubtful else Breach.POSSIBLE
        return None

    @property
    def witness(self) -> Violation:
        """The newest violation that shows the breach."""
        clear = (one for one in self.violations if not one.doubt and self.breach is not Breach.POSSIBLE)
        return next(clear, self.violations[0])

    @property
    def comparisons(self) -> dict[Tally, Comparison]:
        return {AGENT_HISTORY: self.agents_only, HISTORY: self.everyone}

    @property
    def tally(self) -> Tally:
        """The comparison that says most."""
        for findings in (CONCLUSIVE, (Finding.UNCHANGED,)):
            for tally, comparison in self.comparisons.items():
                if comparison.finding in findings:
                    return tally
        return HISTORY

    @property
    def comparison(self) -> Comparison:
        return self.comparisons[self.tally]

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.to_builtins(self)
        return data

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return msgspec.convert(data, cls)

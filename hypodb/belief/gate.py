"""The sequential gate: evidence from pairs that stays valid however often it is read.

Each statistic is an e-value: a bet against a null hypothesis, which under that null reaches 1/p with probability
at most p, whenever one chooses to stop.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from hypodb.belief.confidence import Verdict

BETS = (0.4, 0.8)
DIFFERENCE_THRESHOLD = 40
EQUIVALENCE_THRESHOLD = 10
VERDICT_THRESHOLD = 2
REDUNDANT_FROM = 0.75
IGNORED_UP_TO = 0.25

Outcomes = tuple[bool, bool]
"""One pair: whether the rule was followed with it, and without it."""


class Finding(StrEnum):
    HELPS = "helps"
    HARMS = "harms"
    REDUNDANT = "redundant"
    IGNORED = "ignored"
    NO_EFFECT = "no-effect"
    UNCHANGED = "unchanged"
    """History's word for a finding that it is not allowed to conclude."""
    UNDECIDED = "undecided"


UNHELPFUL = (Finding.HARMS, Finding.IGNORED, Finding.REDUNDANT, Finding.NO_EFFECT)
"""The worst first."""
OPEN_FINDINGS = (Finding.UNDECIDED, Finding.UNCHANGED)


def e_value(wins: float, losses: float, ties: float, margin: float) -> float:
    """Evidence that the true difference, wins less losses per pair, is above `margin`."""
    return sum(
        (1 + bet * (1 - margin) / (1 + margin)) ** wins
        * (1 - bet) ** losses
        * (1 - bet * margin / (1 + margin)) ** ties
        for bet in BETS
    ) / len(BETS)


def batch_size(domain: str) -> int:
    """How many pairs one experiment holds."""
    return {"testing": 5, "security": 25}.get(domain, 3)


@dataclass(frozen=True)
class Gate:
    """The state of one rule's tally. Every pair is a look."""

    safety: bool = False
    outcome: bool = False
    """The pairs compare how good the work was, so compliance cannot name an equivalence."""
    wins: int = 0
    losses: int = 0
    both: int = 0
    neither: int = 0
    gain_ruled_out: bool = False
    loss_ruled_out: bool = False
    finding: Finding = Finding.UNDECIDED

    @property
    def margin(self) -> float:
        return 0.10 if self.safety else 0.25

    @property
    def cap(self) -> int:
        return 200 if self.safety else 120

    @property
    def ties(self) -> int:
        return self.both + self.neither

    @property
    def pairs(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def helps(self) -> float:
        """H: evidence that the rule is followed more when it is present."""
        return e_value(self.wins, self.losses, self.ties, 0)

    @property
    def small(self) -> float:
        """S: evidence that any gain is below the margin."""
        return e_value(self.losses, self.wins, self.ties, -self.margin)

    @property
    def compliance(self) -> float:
        """The share of observations that followed the rule, both arms pooled."""
        return (self.wins + self.losses + 2 * self.both) / (2 * self.pairs)

    def after(self, pairs: Iterable[Outcomes]) -> Self:
        """The gate once it has seen these pairs too. Pairs past the cap are not looked at."""
        gate = self
        for with_rule, without_rule in pairs:
            if gate.pairs >= gate.cap:
                break
            gate = replace(
                gate,
                wins=gate.wins + (with_rule and not without_rule),
                losses=gate.losses + (without_rule and not with_rule),
                both=gate.both + (with_rule and without_rule),
                neither=gate.neither + (not with_rule and not without_rule),
            )._look()
        return gate

    def verdict_since(self, earlier: "Gate") -> Verdict:
        """The verdict of the experiment that holds the pairs seen since `earlier`."""
        net = (self.wins - earlier.wins) - (self.losses - earlier.losses)
        helps, small = self.helps, self.small
        if net > 0 and helps >= VERDICT_THRESHOLD and helps > small:
            return Verdict.SUPPORTS
        if net <= 0 and small >= VERDICT_THRESHOLD and small > helps:
            return Verdict.REFUTES
        return Verdict.INCONCLUSIVE

    def _look(self) -> Self:
        if self.finding is not Finding.UNDECIDED:
            return self
        if self.helps >= DIFFERENCE_THRESHOLD:
            return replace(self, finding=Finding.HELPS)
        if e_value(self.losses, self.wins, self.ties, 0) >= DIFFERENCE_THRESHOLD:
            return replace(self, finding=Finding.HARMS)
        no_gain = self.gain_ruled_out or self.small >= EQUIVALENCE_THRESHOLD
        no_loss = (
            self.loss_ruled_out or e_value(self.wins, self.losses, self.ties, -self.margin) >= EQUIVALENCE_THRESHOLD
        )
        finding = self._name_equivalence() if no_gain and no_loss else Finding.UNDECIDED
        return replace(self, gain_ruled_out=no_gain, loss_ruled_out=no_loss, finding=finding)

    def _name_equivalence(self) -> Finding:
        if self.outcome:
            return Finding.NO_EFFECT
        if self.compliance >= REDUNDANT_FROM:
            return Finding.REDUNDANT
        return Finding.IGNORED if self.compliance <= IGNORED_UP_TO else Finding.NO_EFFECT

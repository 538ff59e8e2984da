"""Where a hypothesis stands, computed from its verdicts and findings alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from hypodb.belief.confidence import Verdict, updated
from hypodb.belief.gate import OPEN_FINDINGS, Finding
from hypodb.belief.tally import Tally


class Status(StrEnum):
    UNPROVEN = "unproven"
    TESTING = "testing"
    SUPPORTED = "supported"
    REFUTED = "refuted"
    GRADUATED = "graduated"
    KILLED = "killed"


SETTLED = (Status.SUPPORTED, Status.REFUTED)
FINAL = (Status.GRADUATED, Status.KILLED)


class Entry(NamedTuple):
    verdict: Verdict
    tally: Tally | None = None
    """None for a person's verdict, which counts in every tally."""


class Balance(NamedTuple):
    """The belief that a hypothesis was imported with. Like a person's verdicts, it counts in every tally."""

    confidence: float
    evidence_for: int = 0
    evidence_against: int = 0
    tested: bool = True
    includes: frozenset[str] = frozenset()
    """The experiments whose verdicts are in these figures already."""


@dataclass(frozen=True)
class Standing:
    status: Status
    confidence: float
    evidence_for: int = 0
    evidence_against: int = 0
    finding: Finding = Finding.UNDECIDED
    tally: Tally | None = None
    """Where the finding comes from."""

    @property
    def correlational(self) -> bool:
        """There is a finding, and it comes from history."""
        return self.tally is not None and not self.tally.controlled and self.finding not in OPEN_FINDINGS


def standing_of(start: float | Balance, entries: Sequence[Entry], findings: Mapping[Tally, Finding]) -> Standing:
    """The standing of a hypothesis that has had an experiment, from its prior or its opening balance.

    Entries and findings come oldest first.
    """
    opening = start if isinstance(start, Balance) else Balance(start)
    tallies = _ranked([*findings, *(entry.tally for entry in entries if entry.tally)])
    decisive = {entry.tally for entry in entries if entry.verdict is not Verdict.INCONCLUSIVE}
    deciding = next((tally for tally in tallies if tally in decisive), None)
    verdicts = [entry.verdict for entry in entries if entry.tally in (None, deciding)]
    confidence = reduce(updated, verdicts, opening.confidence)
    supports = opening.evidence_for + verdicts.count(Verdict.SUPPORTS)
    refutes = opening.evidence_against + verdicts.count(Verdict.REFUTES)
    status = _by_thresholds(confidence, supports, refutes)
    if deciding and not _gate_allows(status, findings.get(deciding, Finding.UNDECIDED)):
        status = Status.TESTING
    shown = _most_telling(tallies, deciding, findings)
    finding = findings.get(shown, Finding.UNDECIDED) if shown else Finding.UNDECIDED
    return Standing(status, confidence, supports, refutes, finding, shown)


def _ranked(tallies: Sequence[Tally]) -> list[Tally]:
    """Highest rank first, and within a rank the latest."""
    return sorted(dict.fromkeys(reversed(tallies)), key=lambda tally: tally.rank)


def _by_thresholds(confidence: float, supports: int, refutes: int) -> Status:
    if confidence >= 0.8 and supports >= 3 and supports >= 3 * refutes:
        return Status.SUPPORTED
    if confidence < 0.2 and refutes >= 2:
        return Status.REFUTED
    return Status.TESTING


def _gate_allows(status: Status, finding: Finding) -> bool:
    if status is Status.SUPPORTED:
        return finding is Finding.HELPS
    return finding is not Finding.HELPS and finding not in OPEN_FINDINGS


def _most_telling(tallies: Sequence[Tally], deciding: Tally | None, findings: Mapping[Tally, Finding]) -> Tally | None:
    """A tally can reach its finding before its first batch is full, so one above the deciding tally may have news."""
    reached = {tally: findings.get(tally, Finding.UNDECIDED) for tally in tallies}
    candidates = (
        *(tally for tally in tallies if tally == deciding or reached[tally] not in OPEN_FINDINGS),
        *(tally for tally in tallies if reached[tally] is Finding.UNCHANGED),
        *tallies,
    )
    return next(iter(candidates), None)

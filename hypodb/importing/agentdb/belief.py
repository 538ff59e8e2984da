"""agentdb's confidence, counters and status become an opening balance."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import reduce

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict, updated
from hypodb.belief.lifecycle import FINAL, Balance, Status
from hypodb.importing.agentdb.cells import Cells
from hypodb.importing.outcome import Outcome
from hypodb.store.balances import add_balance, counted, current_balance
from hypodb.store.connection import configured_prior
from hypodb.store.finality import final_status
from hypodb.store.models.decisions import DecisionRow
from hypodb.store.models.hypotheses import VerdictRow
from hypodb.store.records import Action
from hypodb.store.standings import restate
from hypodb.text import shorten

_DECIDED = {Status.GRADUATED.value: Action.GRADUATE, Status.KILLED.value: Action.KILL}
_TESTED = (Status.TESTING, Status.SUPPORTED, Status.REFUTED, "inconclusive")
_REASON = "It had this status when it was imported."
_ENOUGH = 200
"""More verdicts than this in a row no longer move a confidence."""


@dataclass
class Belief:
    """What a file says of one hypothesis."""

    label: str
    cells: Cells
    includes: set[str] = field(default_factory=set)
    """The experiments whose verdicts this run found in the file."""
    last_verdicts: dict[int, VerdictRow] = field(default_factory=dict)
    """The last one that this run added, by revision id."""


def settle(session: Session, revision_id: int, belief: Belief, outcome: Outcome) -> None:
    cells, earlier = belief.cells, current_balance(session, revision_id)
    includes = frozenset(belief.includes) | (earlier.includes if earlier else frozenset())
    balance = _balance(cells, includes, counted(session, revision_id, includes), configured_prior(session))
    if balance != (earlier or Balance(configured_prior(session), tested=False)):
        add_balance(session, revision_id, balance)
        outcome.add("opening balances")
    claimed = cells.word("status")
    if claimed in _DECIDED and _is_undecided(session, revision_id):
        when = cells.time("graduated_at") or cells.time("updated_at") or datetime.now(UTC)
        answer = {"action": _DECIDED[claimed], "accepted": True, "reason": _REASON, "files": []}
        session.add(DecisionRow(revision_id=revision_id, **answer, created_at=when))
        outcome.add("decisions")
    status = _restate(session, revision_id, belief)
    if claimed and claimed != status:
        reason = "a decision here" if status in FINAL or claimed in _DECIDED else "its evidence"
        cells.repairs.append(f"was {shorten(claimed, 30)} in the file; {reason} makes it {status}")
    outcome.repair(belief.label, *cells.repairs)


def _is_undecided(session: Session, revision_id: int) -> bool:
    """A decision that was imported and then undone is not made again."""
    imported = select(DecisionRow.id).filter_by(revision_id=revision_id, reason=_REASON).limit(1)
    return not final_status(session, revision_id) and not session.scalar(imported)


def _restate(session: Session, revision_id: int, belief: Belief) -> Status:
    """Only the last verdict gets a standing of its own: the file does not say what the others left."""
    session.flush()
    verdicts = {revision_id: None} | {revision: verdict.id for revision, verdict in belief.last_verdicts.items()}
    standings = {revision: restate(session, revision, verdict, learn=False) for revision, verdict in verdicts.items()}
    return standings[revision_id].status


def _balance(cells: Cells, includes: frozenset[str], rows: tuple[int, int], prior: float) -> Balance:
    counters = cells.count("evidence_for") or 0, cells.count("evidence_against") or 0
    supports, refutes = map(max, counters, rows)
    if (supports, refutes) != counters:
        cells.repairs.append(
            f"its counters left out verdicts of its experiments, and are now {_both(supports, refutes)}"
        )
    if (supports, refutes) != rows:
        extra = _both(supports - rows[0], refutes - rows[1])
        cells.repairs.append(f"no experiment explains {extra}; kept as an opening balance")
    confidence = _confidence(cells, any(counters), supports, refutes, prior)
    tested = bool(supports or refutes or includes) or cells.word("status") in _TESTED
    return Balance(confidence, supports, refutes, tested, includes)


def _confidence(cells: Cells, counted_any: bool, supports: int, refutes: int, prior: float) -> float:
    given = cells.number("confidence")
    # agentdb starts at 0, where an untested rule would look refuted and never be picked.
    if given is None or (given == 0 and not counted_any):
        verdicts = [Verdict.SUPPORTS] * min(supports, _ENOUGH) + [Verdict.REFUTES] * min(refutes, _ENOUGH)
        confidence = reduce(updated, verdicts, prior)
        had = "had no confidence" if given is None else "had not moved from confidence 0"
        now = "its verdicts give" if verdicts else "it starts at the prior,"
        cells.repairs.append(f"{had}; {now} {confidence:.3g}")
    elif (confidence := min(1.0, max(0.0, given))) != given:
        cells.repairs.append(f"confidence {given:g} is outside 0 to 1, and became {confidence:g}")
    return confidence


def _both(supports: int, refutes: int) -> str:
    return f"{supports:,} for and {refutes:,} against"

"""Keeping a revision's standing in step with its evidence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Integer, bindparam, select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.gate import Finding
from hypodb.belief.lifecycle import SETTLED, Balance, Entry, Standing, Status, standing_of
from hypodb.belief.tally import Tally
from hypodb.store.balances import add_balance, current_balance
from hypodb.store.connection import configured_prior
from hypodb.store.finality import final_status
from hypodb.store.hypotheses import to_standing
from hypodb.store.models.hypotheses import ExperimentRow, FindingRow, RevisionRow, StandingRow, VerdictRow
from hypodb.store.models.journal import LearningRow

# These run several times for every verdict, and building a query takes longer than running it.
_OF_REVISION = {"revision_id": bindparam("revision", type_=Integer)}
_FINDINGS = select(FindingRow.tally, FindingRow.finding).filter_by(**_OF_REVISION).order_by(FindingRow.id)
_DESIGNED = select(ExperimentRow.id).filter_by(**_OF_REVISION).limit(1)
_NEWEST = select(StandingRow).filter_by(**_OF_REVISION).order_by(StandingRow.id.desc()).limit(1)
_VERDICTS = (
    select(VerdictRow.verdict, VerdictRow.tally, VerdictRow.prior, VerdictRow.evidence, ExperimentRow.label)
    .join(ExperimentRow)
    .filter_by(**_OF_REVISION)
    .order_by(VerdictRow.id)
)


class _Given(NamedTuple):
    verdict: str
    tally: str | None
    prior: float
    evidence: str
    label: str


def current_findings(session: Session, revision_id: int) -> dict[Tally, Finding]:
    rows = session.execute(_FINDINGS, {"revision": revision_id})
    return {Tally.parse(tally): Finding(finding) for tally, finding in rows}


def record_finding(session: Session, revision_id: int, tally: Tally, finding: Finding) -> None:
    if current_findings(session, revision_id).get(tally) != finding:
        session.add(FindingRow(revision_id=revision_id, tally=str(tally), finding=finding))
        restate(session, revision_id)


def standing_in(session: Session, revision_id: int, tally: Tally) -> Standing:
    """Where a revision would stand if this tally were its only one."""
    verdicts = [row for row in _verdicts(session, revision_id) if row.tally in (None, str(tally))]
    finding = current_findings(session, revision_id).get(tally, Finding.UNDECIDED)
    return _computed(session, current_balance(session, revision_id), verdicts, {tally: finding})


def recomputed(session: Session, revision_id: int) -> Standing:
    """What the opening balance and the log of verdicts, findings and decisions give, whatever standing is stored."""
    return _decided(session, revision_id, current_balance(session, revision_id), _verdicts(session, revision_id))


def _decided(session: Session, revision_id: int, balance: Balance | None, verdicts: Sequence[_Given]) -> Standing:
    findings = current_findings(session, revision_id)
    standing = _computed(session, balance, verdicts, findings)
    tested = (
        verdicts or findings or (balance and balance.tested) or session.scalar(_DESIGNED, {"revision": revision_id})
    )
    status = standing.status if tested else Status.UNPROVEN
    return replace(standing, status=final_status(session, revision_id) or status)


def restate(session: Session, revision_id: int, verdict_id: int | None = None, *, learn: bool = True) -> Standing:
    """Recompute a standing from the log, and append it if there is news. Settling it records a learning."""
    balance, verdicts = current_balance(session, revision_id), _verdicts(session, revision_id)
    standing = _decided(session, revision_id, balance, verdicts)
    previous = to_standing(session.scalar(_NEWEST, {"revision": revision_id}), configured_prior(session))
    if verdict_id or standing != previous:
        session.add(_row(revision_id, verdict_id, standing, has_verdicts=bool(verdicts or balance)))
    if learn and verdicts and standing.status in SETTLED and standing.status != previous.status:
        session.add(_learning(session.get_one(RevisionRow, revision_id), standing, verdicts[-1]))
    return standing


def carry_balance(session: Session, old_revision_id: int, new_revision_id: int) -> None:
    if balance := current_balance(session, old_revision_id):
        add_balance(session, new_revision_id, balance)
        restate(session, new_revision_id, learn=False)


def _verdicts(session: Session, revision_id: int) -> Sequence[_Given]:
    return [_Given(*row) for row in session.execute(_VERDICTS, {"revision": revision_id})]


def _computed(
    session: Session, balance: Balance | None, verdicts: Sequence[_Given], findings: dict[Tally, Finding]
) -> Standing:
    # The first verdict fixes the prior, so a later change of the setting rewrites nobody's confidence.
    start = balance or (verdicts[0].prior if verdicts else configured_prior(session))
    entries = [
        Entry(Verdict(row.verdict), Tally.parse(row.tally) if row.tally else None)
        for row in verdicts
        if not (balance and row.label in balance.includes)
    ]
    return standing_of(start, entries, findings)


def _row(revision_id: int, verdict_id: int | None, standing: Standing, has_verdicts: bool) -> StandingRow:
    return StandingRow(
        revision_id=revision_id,
        verdict_id=verdict_id,
        status=standing.status,
        confidence=standing.confidence if has_verdicts else None,
        evidence_for=standing.evidence_for,
        evidence_against=standing.evidence_against,
        finding=standing.finding,
        tally=standing.tally and str(standing.tally),
    )


def _learning(revision: RevisionRow, standing: Standing, verdict: _Given) -> LearningRow:
    basis = f" ({standing.finding}, from {standing.tally})" if standing.tally and verdict.tally else ""
    return LearningRow(
        type="pattern" if standing.status is Status.SUPPORTED else "failure",
        insight=f"{standing.status.capitalize()}{basis}: {revision.statement}",
        evidence=verdict.evidence,
        domain=revision.domain,
        hypothesis_id=revision.hypothesis_id,
    )

"""Keeping a revision's standing in step with its evidence."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.gate import Finding
from hypodb.belief.lifecycle import SETTLED, Entry, Standing, Status, standing_of
from hypodb.belief.tally import Tally
from hypodb.store.connection import configured_prior
from hypodb.store.finality import final_status
from hypodb.store.hypotheses import to_standing
from hypodb.store.models.hypotheses import ExperimentRow, FindingRow, RevisionRow, StandingRow, VerdictRow
from hypodb.store.models.journal import LearningRow


def current_findings(session: Session, revision_id: int) -> dict[Tally, Finding]:
    query = select(FindingRow.tally, FindingRow.finding).filter_by(revision_id=revision_id).order_by(FindingRow.id)
    return {Tally.parse(tally): Finding(finding) for tally, finding in session.execute(query)}


def record_finding(session: Session, revision_id: int, tally: Tally, finding: Finding) -> None:
    if current_findings(session, revision_id).get(tally) != finding:
        session.add(FindingRow(revision_id=revision_id, tally=str(tally), finding=finding))
        restate(session, revision_id)


def standing_in(session: Session, revision_id: int, tally: Tally) -> Standing:
    """Where a revision would stand if this tally were its only one."""
    verdicts = [row for row in _verdicts(session, revision_id) if row.tally in (None, str(tally))]
    finding = current_findings(session, revision_id).get(tally, Finding.UNDECIDED)
    return _computed(session, verdicts, {tally: finding})


def recomputed(session: Session, revision_id: int) -> Standing:
    """What the log of verdicts, findings and decisions gives, whatever standing is stored."""
    return _decided(session, revision_id, _verdicts(session, revision_id))


def _decided(session: Session, revision_id: int, verdicts: Sequence[VerdictRow]) -> Standing:
    standing = _computed(session, verdicts, current_findings(session, revision_id))
    return replace(standing, status=final_status(session, revision_id) or standing.status)


def restate(session: Session, revision_id: int, verdict_id: int | None = None) -> Standing:
    """Recompute a standing from the log, and append it if there is news."""
    verdicts = _verdicts(session, revision_id)
    standing = _decided(session, revision_id, verdicts)
    newest = select(StandingRow).filter_by(revision_id=revision_id).order_by(StandingRow.id.desc()).limit(1)
    previous = to_standing(session.scalar(newest), configured_prior(session))
    if verdict_id or standing != previous:
        session.add(_row(revision_id, verdict_id, standing, has_verdicts=bool(verdicts)))
    if standing.status in SETTLED and standing.status != previous.status:
        session.add(_learning(session.get_one(RevisionRow, revision_id), standing, verdicts[-1]))
    return standing


def _verdicts(session: Session, revision_id: int) -> Sequence[VerdictRow]:
    query = select(VerdictRow).join(ExperimentRow).where(ExperimentRow.revision_id == revision_id)
    return session.scalars(query.order_by(VerdictRow.id)).all()


def _computed(session: Session, verdicts: Sequence[VerdictRow], findings: dict[Tally, Finding]) -> Standing:
    # The first verdict fixes the prior, so a later change of the setting rewrites nobody's confidence.
    prior = verdicts[0].prior if verdicts else configured_prior(session)
    entries = [Entry(Verdict(row.verdict), Tally.parse(row.tally) if row.tally else None) for row in verdicts]
    return standing_of(prior, entries, findings)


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


def _learning(revision: RevisionRow, standing: Standing, verdict: VerdictRow) -> LearningRow:
    basis = f" ({standing.finding}, from {standing.tally})" if standing.tally and verdict.tally else ""
    return LearningRow(
        type="pattern" if standing.status is Status.SUPPORTED else "failure",
        insight=f"{standing.status.capitalize()}{basis}: {revision.statement}",
        evidence=verdict.evidence,
        domain=revision.domain,
        hypothesis_id=revision.hypothesis_id,
    )

"""Opening balances: the belief that a hypothesis was imported with."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.lifecycle import Balance
from hypodb.store.models.hypotheses import ExperimentRow, RevisionRow, VerdictRow
from hypodb.store.models.imports import BalanceRow
from hypodb.store.queries import newest_ids


class Opening(NamedTuple):
    """The confidence that a revision was imported with, and the verdicts in it that no experiment shows."""

    confidence: float
    evidence_for: int
    evidence_against: int

    @property
    def verdicts(self) -> int:
        return self.evidence_for + self.evidence_against


def current_balance(session: Session, revision_id: int) -> Balance | None:
    row = session.scalar(select(BalanceRow).filter_by(revision_id=revision_id).order_by(BalanceRow.id.desc()).limit(1))
    if row is None:
        return None
    return Balance(row.confidence, row.evidence_for, row.evidence_against, row.tested, frozenset(row.includes))


def add_balance(session: Session, revision_id: int, balance: Balance) -> None:
    session.add(BalanceRow(revision_id=revision_id, **balance._asdict() | {"includes": sorted(balance.includes)}))


def counted(session: Session, revision_id: int, labels: Collection[str]) -> tuple[int, int]:
    """How many of these experiments support, and how many refute. They can be of the revisions that came before."""
    owner = session.scalar(select(RevisionRow.hypothesis_id).filter_by(id=revision_id))
    query = select(ExperimentRow.label, VerdictRow.verdict).select_from(ExperimentRow).join(VerdictRow)
    query = query.join(RevisionRow, RevisionRow.id == ExperimentRow.revision_id)
    rows = session.execute(query.where(RevisionRow.hypothesis_id == owner))
    verdicts = [verdict for label, verdict in rows if label in labels]
    return verdicts.count(Verdict.SUPPORTS), verdicts.count(Verdict.REFUTES)


def openings(session: Session) -> dict[int, Opening]:
    """By revision id."""
    found = {}
    for row in session.scalars(
        select(BalanceRow).where(BalanceRow.id.in_(newest_ids(BalanceRow, BalanceRow.revision_id)))
    ):
        supports, refutes = counted(session, row.revision_id, row.includes) if row.includes else (0, 0)
        found[row.revision_id] = Opening(row.confidence, row.evidence_for - supports, row.evidence_against - refutes)
    return found

"""How every hypothesis came to stand where it does, in one query each however many there are."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.belief.lifecycle import Standing
from hypodb.belief.tally import Tally
from hypodb.store.connection import configured_prior
from hypodb.store.hypotheses import to_standing
from hypodb.store.models.hypotheses import ExperimentRow, RevisionRow, StandingRow, VerdictRow
from hypodb.store.queries import newest_ids


class Step(NamedTuple):
    """A verdict, and the confidence that it left."""

    experiment: str
    verdict: Verdict
    tally: Tally | None
    """None for a person's verdict."""
    confidence: float
    created_at: datetime


class Wording(NamedTuple):
    """A revision, and where it last stood."""

    revision_id: int
    number: int
    statement: str
    reason: str
    standing: Standing
    created_at: datetime


def confidence_steps(session: Session) -> dict[int, list[Step]]:
    """By revision id, in the order of the verdicts, which need not be that of the experiments."""
    query = (
        select(StandingRow.revision_id, StandingRow.confidence, ExperimentRow.label, VerdictRow)
        .join(VerdictRow, VerdictRow.id == StandingRow.verdict_id)
        .join(ExperimentRow, ExperimentRow.id == VerdictRow.experiment_id)
        .order_by(StandingRow.id)
    )
    steps: dict[int, list[Step]] = {}
    for revision_id, confidence, label, row in session.execute(query):
        if confidence is not None:
            tally = Tally.parse(row.tally) if row.tally else None
            step = Step(label, Verdict(row.verdict), tally, confidence, row.created_at)
            steps.setdefault(revision_id, []).append(step)
    return steps


def wordings(session: Session) -> dict[int, list[Wording]]:
    """By the hypothesis's row id, oldest first."""
    newest = select(StandingRow).where(StandingRow.id.in_(newest_ids(StandingRow, StandingRow.revision_id)))
    standings, prior = {row.revision_id: row for row in session.scalars(newest)}, configured_prior(session)
    found: dict[int, list[Wording]] = {}
    for row in session.scalars(select(RevisionRow).order_by(RevisionRow.number)):
        standing = to_standing(standings.get(row.id), prior)
        found.setdefault(row.hypothesis_id, []).append(
            Wording(row.id, row.number, row.statement, row.reason, standing, row.created_at)
        )
    return found

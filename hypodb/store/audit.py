"""Checking a store against its own logs."""

import math
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from hypodb.belief.lifecycle import Standing
from hypodb.errors import HypodbError
from hypodb.store.connection import configured_prior
from hypodb.store.hypotheses import to_standing
from hypodb.store.models.hypotheses import RULE, HypothesisRow, PairRow, RevisionRow, StandingRow, VerdictRow
from hypodb.store.models.trials import RunRow
from hypodb.store.queries import newest_ids
from hypodb.store.standings import recomputed


class Mismatch(NamedTuple):
    """A revision whose stored standing is not what its log gives."""

    revision_id: int
    name: str
    stored: Standing
    logged: Standing

    def __str__(self) -> str:
        return f"{self.name} is stored as {_words(self.stored)}, and its log gives {_words(self.logged)}"


def _words(standing: Standing) -> str:
    evidence = f"+{standing.evidence_for} -{standing.evidence_against}"
    basis = f" from {standing.tally}" if standing.tally else ""
    return f"{standing.status} at {standing.confidence:.3f} ({evidence}, {standing.finding}{basis})"


def totals(session: Session) -> tuple[int, int]:
    """How many hypotheses about rules, and how many verdicts."""
    rules = select(func.count()).where(HypothesisRow.kind == RULE)
    return session.scalar(rules) or 0, session.scalar(select(func.count(VerdictRow.id))) or 0


def audit(session: Session) -> tuple[list[Mismatch], list[str]]:
    """The standings that can be computed again, and the faults of the log itself."""
    newest = select(StandingRow).where(StandingRow.id.in_(newest_ids(StandingRow, StandingRow.revision_id)))
    standings = {row.revision_id: row for row in session.scalars(newest)}
    revisions = select(RevisionRow.id, HypothesisRow.label, RevisionRow.number).join(HypothesisRow)
    mismatches, faults = [], _counted_twice(session)
    for revision_id, label, number in session.execute(revisions.order_by(RevisionRow.id)).all():
        name = label if number == 1 else f"{label}, revision {number},"
        try:
            stored = to_standing(standings.get(revision_id), configured_prior(session))
            logged = recomputed(session, revision_id)
        except (ValueError, TypeError, HypodbError) as error:
            faults.append(f"{name} has a row that cannot be read: {error}")
            continue
        if not math.isclose(stored.confidence, logged.confidence) or stored != replace(
            logged, confidence=stored.confidence
        ):
            mismatches.append(Mismatch(revision_id, name, stored, logged))
    return mismatches, faults


def _counted_twice(session: Session) -> list[str]:
    """What no unique key rules out."""
    other = aliased(PairRow)
    same = (other.revision_id == PairRow.revision_id) & (other.tally == PairRow.tally)
    both_arms = select(PairRow.with_episode).join(other, same & (other.without_episode == PairRow.with_episode))
    finished = select(RunRow.trial_id).filter_by(failure=None).where(RunRow.trial_id.is_not(None))
    repeated = finished.group_by(RunRow.trial_id, RunRow.arm).having(func.count() > 1)
    return [
        *(f"The episode {episode} counts both with a rule and without it" for episode in session.scalars(both_arms)),
        *(f"Trial {trial} counts two runs for one arm" for trial in session.scalars(repeated)),
    ]

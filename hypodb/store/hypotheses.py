"""Hypotheses, their revisions and their places in files."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, aliased

from hypodb.belief.gate import Finding
from hypodb.belief.lifecycle import Standing, Status
from hypodb.belief.tally import Tally
from hypodb.checks.check import from_data, to_data
from hypodb.errors import HypodbError
from hypodb.store import views
from hypodb.store.connection import configured_prior
from hypodb.store.models.hypotheses import ExperimentRow, HypothesisRow, PlacementRow, RevisionRow, StandingRow
from hypodb.store.queries import next_number, spellings
from hypodb.store.records import Claim, Hypothesis, Origin, Presence, Source
from hypodb.text import shorten


class Revision(NamedTuple):
    number: int
    statement: str
    reason: str
    created_at: datetime


def add_hypotheses(
    session: Session, entries: Sequence[tuple[Claim, Presence, Sequence[Source]]], parent: Hypothesis | None = None
) -> list[str]:
    """Store new hypotheses and return their ids."""
    first = next_number(session, HypothesisRow.number)
    rows = [
        HypothesisRow(number=number, label=f"H{number:03}", parent_id=parent and parent.row_id)
        for number in range(first, first + len(entries))
    ]
    session.add_all(rows)
    session.flush()
    for row, (claim, presence, sources) in zip(rows, entries, strict=True):
        session.add_all([revision_row(row.id, 1, claim, "first"), placement_row(row.id, presence, sources)])
    return [row.label for row in rows]


def revise(session: Session, hypothesis: Hypothesis, claim: Claim, reason: str, *, seeded: bool = False) -> None:
    """Start a revision with no evidence. The old evidence stays with the old one.

    An opening balance is about the words and owes nothing to a check, so it lasts as long as they do.
    """
    if seeded and views.return_to(session, hypothesis, claim):
        return
    session.add(row := revision_row(hypothesis.row_id, views.next_revision(session, hypothesis), claim, reason))
    views.show_revision(session, hypothesis, row, everywhere=not seeded)
    if claim.statement == hypothesis.statement:
        # Imported here, since listing hypotheses should not pay for the tables that a standing rests on.
        from hypodb.store.standings import carry_balance

        session.flush()
        carry_balance(session, hypothesis.revision_id, row.id)


def place(session: Session, hypothesis: Hypothesis, presence: Presence, sources: Sequence[Source]) -> None:
    session.add(row := placement_row(hypothesis.row_id, presence, sources))
    views.show_placement(session, row)


def list_hypotheses(session: Session) -> list[Hypothesis]:
    return _load(session)


def get_hypothesis(session: Session, label: str) -> Hypothesis:
    for spelling in spellings(HypothesisRow.label, label, "H"):
        if found := _load(session, spelling):
            return found[0]
    raise HypodbError(f"There is no hypothesis {shorten(label, 40)}", "`hypodb hypothesis list` shows their ids.")


def list_revisions(session: Session, hypothesis: Hypothesis) -> list[Revision]:
    rows = session.scalars(select(RevisionRow).filter_by(hypothesis_id=hypothesis.row_id).order_by(RevisionRow.number))
    return [Revision(row.number, row.statement, row.reason, row.created_at) for row in rows]


def revision_row(hypothesis_id: int, number: int, claim: Claim, reason: str) -> RevisionRow:
    return RevisionRow(
        hypothesis_id=hypothesis_id,
        number=number,
        statement=claim.statement,
        domain=claim.domain,
        safety=claim.safety,
        check=claim.check and to_data(claim.check),
        check_origin=claim.check_origin,
        reason=reason,
    )


def placement_row(hypothesis_id: int, presence: Presence, sources: Sequence[Source]) -> PlacementRow:
    return PlacementRow(hypothesis_id=hypothesis_id, presence=presence, sources=[asdict(source) for source in sources])


def _current(table: Any, owner: str, owner_id: Any) -> ColumnElement[bool]:
    other = aliased(table)
    newest = select(func.max(other.id)).where(getattr(other, owner) == owner_id).scalar_subquery()
    condition: ColumnElement[bool] = table.id == newest
    return condition


def _load(session: Session, *conditions: ColumnElement[bool]) -> list[Hypothesis]:
    parent = aliased(HypothesisRow)
    experiments = select(func.count()).where(ExperimentRow.revision_id == RevisionRow.id).scalar_subquery()
    query = (
        select(HypothesisRow.label, RevisionRow, PlacementRow, StandingRow, experiments, parent.label)
        .select_from(HypothesisRow)
        .join(RevisionRow, RevisionRow.id == views.revision_seen(session))
        .join(PlacementRow, PlacementRow.id == views.placement_seen(session))
        .outerjoin(StandingRow, _current(StandingRow, "revision_id", RevisionRow.id))
        .outerjoin(parent, parent.id == HypothesisRow.parent_id)
        .where(*conditions)
        .order_by(HypothesisRow.id)
    )
    prior = configured_prior(session)
    return [
        Hypothesis(
            id=label,
            row_id=revision.hypothesis_id,
            revision_id=revision.id,
            revision=revision.number,
            claim=_claim(revision),
            presence=Presence(placement.presence),
            sources=tuple(Source(**source | {"scope": tuple(source["scope"])}) for source in placement.sources),
            standing=to_standing(standing, prior),
            experiments=count,
            parent=parent_label,
        )
        for label, revision, placement, standing, count, parent_label in session.execute(query)
    ]


def _claim(row: RevisionRow) -> Claim:
    check = from_data(row.check) if row.check else None
    return Claim(row.statement, row.domain, row.safety, check, Origin(row.check_origin))


def to_standing(row: StandingRow | None, prior: float) -> Standing:
    if row is None:
        return Standing(Status.UNPROVEN, prior)
    return Standing(
        Status(row.status),
        prior if row.confidence is None else row.confidence,
        row.evidence_for,
        row.evidence_against,
        Finding(row.finding),
        Tally.parse(row.tally) if row.tally else None,
    )

"""Checkouts that share a store may hold different instruction files, so each has its own view of a hypothesis.

The evidence belongs to revisions, and is everyone's. A checkout with no view of a hypothesis sees its newest rows.
"""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, aliased

from hypodb.checks.check import to_data
from hypodb.store.checkouts import checkout_of
from hypodb.store.models.hypotheses import RULE, HypothesisRow, PlacementRow, RevisionRow
from hypodb.store.models.views import ViewRow
from hypodb.store.records import Claim, Hypothesis, Presence


def revision_seen(session: Session) -> ColumnElement[Any]:
    """The id of the current revision, for a query over hypotheses."""
    return _seen(session, RevisionRow, ViewRow.revision_id)


def placement_seen(session: Session) -> ColumnElement[Any]:
    return _seen(session, PlacementRow, ViewRow.placement_id)


def _seen(session: Session, table: Any, viewed: Any) -> ColumnElement[Any]:
    other = aliased(table)
    rows = select(func.max(other.id)).where(other.hypothesis_id == HypothesisRow.id)
    newest = rows.correlate(HypothesisRow).scalar_subquery()
    if (checkout := checkout_of(session)) is None:
        return newest
    views = select(viewed).where(ViewRow.hypothesis_id == HypothesisRow.id, ViewRow.checkout == checkout.key)
    return func.coalesce(views.order_by(ViewRow.id.desc()).limit(1).correlate(HypothesisRow).scalar_subquery(), newest)


def next_revision(session: Session, hypothesis: Hypothesis) -> int:
    numbers = select(func.max(RevisionRow.number)).filter_by(hypothesis_id=hypothesis.row_id)
    return (session.scalar(numbers) or 0) + 1


def return_to(session: Session, hypothesis: Hypothesis, claim: Claim) -> bool:
    """Go to the revision that makes this claim already, with its evidence, if there is one."""
    if checkout_of(session) is None:
        return False
    wanted = claim.statement, claim.check and to_data(claim.check), claim.check_origin
    rows = session.scalars(select(RevisionRow).filter_by(hypothesis_id=hypothesis.row_id).order_by(RevisionRow.id))
    same = [row for row in rows if _plain((row.statement, row.check, row.check_origin)) == _plain(wanted)]
    if same:
        _see(session, hypothesis.row_id, revision_id=same[-1].id)
    return bool(same)


def _plain(value: Any) -> Any:
    """As JSON gives it back."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def show_revision(session: Session, hypothesis: Hypothesis, row: RevisionRow, *, everywhere: bool) -> None:
    """A file's wording is one checkout's. A person's or a model's change is for all that held the old revision."""
    session.flush()
    newest = select(func.max(ViewRow.id)).filter_by(hypothesis_id=hypothesis.row_id).group_by(ViewRow.checkout)
    holders = select(ViewRow).where(ViewRow.id.in_(newest), ViewRow.revision_id == hypothesis.revision_id)
    for view in session.scalars(holders).all() if everywhere else ():
        _add(session, view.checkout, view.hypothesis_id, row.id, view.placement_id)
    _see(session, hypothesis.row_id, revision_id=row.id)


def show_placement(session: Session, row: PlacementRow) -> None:
    if checkout_of(session):
        session.flush()
        _see(session, row.hypothesis_id, placement_id=row.id)


def recall(session: Session, in_files: Collection[str], key_of: Callable[[str], str]) -> None:
    """Where another checkout has held the words that are in the files now, see the hypothesis as that one did.

    So a rule that was reworded many times over, or that the newest branch has dropped, is still recognised.
    """
    if (checkout := checkout_of(session)) is None:
        return

    def words(placement: PlacementRow) -> set[str]:
        return {key_of(source["text"]) for source in placement.sources if source["text"]}.intersection(in_files)

    current = select(HypothesisRow.id, PlacementRow).join(PlacementRow, PlacementRow.id == placement_seen(session))
    own = set(session.scalars(select(ViewRow.hypothesis_id).filter_by(checkout=checkout.key)))
    held = {number: words(placement) for number, placement in session.execute(current) if number in own}
    settled, taken = {number for number in held if held[number]}, set().union(*held.values())
    distinct = select(func.max(ViewRow.id)).group_by(ViewRow.revision_id, ViewRow.placement_id)
    views = select(ViewRow, PlacementRow).join(PlacementRow, PlacementRow.id == ViewRow.placement_id)
    views = views.where(ViewRow.id.in_(distinct), PlacementRow.presence == Presence.IN_FILE)
    for view, placement in session.execute(views.order_by(ViewRow.revision_id.desc(), ViewRow.id.desc())).all():
        if view.hypothesis_id not in settled and (found := words(placement)) and taken.isdisjoint(found):
            _add(session, checkout.key, view.hypothesis_id, view.revision_id, view.placement_id)
            settled.add(view.hypothesis_id)
            taken |= found


def pin(session: Session) -> None:
    """Hold on to what is seen now, so that no other checkout's seeding changes it."""
    if checkout := checkout_of(session):
        own = select(ViewRow.hypothesis_id).filter_by(checkout=checkout.key)
        for number, revision_id, placement_id in session.execute(_current(session).where(~HypothesisRow.id.in_(own))):
            _add(session, checkout.key, number, revision_id, placement_id)


def _current(session: Session) -> Any:
    query = select(HypothesisRow.id, revision_seen(session), placement_seen(session))
    return query.where(HypothesisRow.kind == RULE)


def _see(session: Session, number: int, revision_id: int | None = None, placement_id: int | None = None) -> None:
    if checkout := checkout_of(session):
        _, revision, placement = session.execute(_current(session).where(HypothesisRow.id == number)).one()
        _add(session, checkout.key, number, revision_id or revision, placement_id or placement)


def _add(session: Session, checkout: str, number: int, revision_id: int, placement_id: int) -> None:
    """One row a transaction: a new revision with the old placement is a view that nobody held, and is not recalled."""
    added: dict[tuple[str, int], ViewRow] = session.info.setdefault("views", {})
    row = added.setdefault((checkout, number), ViewRow(checkout=checkout, hypothesis_id=number))
    row.revision_id, row.placement_id = revision_id, placement_id
    session.add(row)

"""Which checkout gave which answer, in a store that several may share. An answer is known by its decisions' time."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.store.checkouts import checkout_of
from hypodb.store.decisions import Decision
from hypodb.store.journal import list_events, record_event
from hypodb.store.models.views import ViewRow

_EVENT = "experiment-answer"


def sign_answer(session: Session, at: datetime) -> None:
    if checkout := checkout_of(session):
        record_event(session, _EVENT, {"checkout": checkout.key, "at": at.isoformat()})


def made_here(session: Session, decisions: Sequence[Decision]) -> list[Decision]:
    """An imported decision may be unsigned. It counts as this checkout's only while no other has used the store."""
    if (checkout := checkout_of(session)) is None:
        return list(decisions)
    signed = {str(one.data.get("at")): one.data.get("checkout") for one in list_events(session, name=_EVENT)}
    others = session.scalar(select(ViewRow.id).where(ViewRow.checkout != checkout.key).limit(1))
    unsigned = None if others else checkout.key
    return [one for one in decisions if signed.get(one.created_at.isoformat(), unsigned) == checkout.key]

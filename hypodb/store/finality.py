"""The status that a person's decisions have given a revision."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.lifecycle import Status
from hypodb.store.models.decisions import DecisionRow
from hypodb.store.records import Action

_FINAL_STATUS = {Action.GRADUATE.value: Status.GRADUATED, Action.KILL.value: Status.KILLED}


def final_status(session: Session, revision_id: int) -> Status | None:
    decided = select(DecisionRow.action).filter_by(revision_id=revision_id, accepted=True)
    statuses = map(_FINAL_STATUS.get, session.scalars(decided.order_by(DecisionRow.id.desc())).all())
    return next(filter(None, statuses), None)

"""The status that a person's decisions have given a revision."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.lifecycle import Status
from hypodb.store.models.decisions import DecisionRow
from hypodb.store.records import Action

_FINAL_STATUS = {Action.GRADUATE.value: Status.GRADUATED, Action.KILL.value: Status.KILLED}


def standing_decisions(session: Session, revision_id: int | None = None) -> list[int]:
    """The ids of the accepted decisions that no undo has taken back, oldest first."""
    query = select(DecisionRow.id, DecisionRow.revision_id, DecisionRow.action).filter_by(accepted=True)
    query = query if revision_id is None else query.filter_by(revision_id=revision_id)
    stacks: dict[int, list[int]] = {}
    for number, revision, action in session.execute(query.order_by(DecisionRow.id)):
        stack = stacks.setdefault(revision, [])
        stack[:] = stack[:-1] if action == Action.UNDO else [*stack, number]
    return sorted(number for stack in stacks.values() for number in stack)


def final_status(session: Session, revision_id: int) -> Status | None:
    actions = (session.get_one(DecisionRow, one).action for one in reversed(standing_decisions(session, revision_id)))
    return next(filter(None, map(_FINAL_STATUS.get, actions)), None)

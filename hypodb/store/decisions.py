"""People's answers to proposals, with the bytes that each changed."""

import base64
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.store.models.decisions import DecisionRow
from hypodb.store.models.hypotheses import RevisionRow
from hypodb.store.records import Action, Hypothesis
from hypodb.store.standings import restate


class FileChange(NamedTuple):
    path: str
    before: bytes
    after: bytes


class Decision(NamedTuple):
    hypothesis_row_id: int
    revision_id: int
    action: Action
    accepted: bool
    reason: str
    created_at: datetime


def record_decision(
    session: Session,
    hypothesis: Hypothesis,
    action: Action,
    accepted: bool,
    reason: str,
    changes: Sequence[FileChange] = (),
) -> None:
    files = [
        {"path": path, "before": base64.b64encode(before).decode(), "after": base64.b64encode(after).decode()}
        for path, before, after in changes
    ]
    revision_id = hypothesis.revision_id
    session.add(DecisionRow(revision_id=revision_id, action=action, accepted=accepted, reason=reason, files=files))
    restate(session, revision_id)


def list_decisions(session: Session) -> list[Decision]:
    columns = (DecisionRow.action, DecisionRow.accepted, DecisionRow.reason, DecisionRow.created_at)
    query = select(RevisionRow.hypothesis_id, RevisionRow.id, *columns).join(RevisionRow).order_by(DecisionRow.id)
    return [
        Decision(hypothesis, revision, Action(action), accepted, reason, at)
        for hypothesis, revision, action, accepted, reason, at in session.execute(query)
    ]

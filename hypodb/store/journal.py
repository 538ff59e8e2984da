"""Learnings and events."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.store.models.journal import EventRow, LearningRow


class Learning(NamedTuple):
    type: str
    insight: str
    evidence: str
    domain: str | None


def record_event(session: Session, name: str, data: Mapping[str, Any]) -> None:
    session.add(EventRow(category="command", name=name, data=dict(data)))


def list_learnings(session: Session) -> list[Learning]:
    rows = session.scalars(select(LearningRow).order_by(LearningRow.id))
    return [Learning(row.type, row.insight, row.evidence, row.domain) for row in rows]

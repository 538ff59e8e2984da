"""Learnings and events."""

import json
import math
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from hypodb.store.models.journal import EventRow, LearningRow
from hypodb.text import printable

FOR_AGENTS = "agent"
CHECKPOINT = "checkpoint"
"""The name of the event that `write-end` records."""


class Learning(NamedTuple):
    type: str
    insight: str
    evidence: str
    domain: str | None
    label: str | None
    visibility: str
    sensitivity: str
    archived: bool
    created_at: datetime


class Event(NamedTuple):
    category: str
    name: str
    data: dict[str, Any]
    duration_ms: int | None
    agent: str | None
    session: str | None
    created_at: datetime


def record_event(
    session: Session,
    name: str,
    data: Mapping[str, Any],
    category: str = "command",
    duration_ms: int | None = None,
    agent: str | None = None,
    session_id: str | None = None,
) -> None:
    row = EventRow(category=category, name=printable(name), data=dict(data), duration_ms=duration_ms)
    row.agent, row.session = (printable(text) if text else None for text in (agent, session_id))
    session.add(row)


def record_checkpoint(session: Session, data: Mapping[str, Any], agent: str | None = None) -> None:
    record_event(session, CHECKPOINT, data, "session", agent=agent)


def json_object(text: str) -> dict[str, Any] | None:
    """The object that a text holds, if it is one that every database accepts. No text is an empty object."""
    try:
        data = json.loads(text.strip() or "{}", parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def parse_data(text: str) -> dict[str, Any]:
    """agentdb takes any text for an event's data, so what is no JSON object is kept too."""
    data = json_object(text)
    return {"text": printable(text)} if data is None else data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def last_event(session: Session) -> int:
    """A position in the event log, for `events_since`."""
    return session.scalar(select(func.max(EventRow.id))) or 0


def events_since(session: Session, position: int, name: str) -> list[Event]:
    return _events(session, None, EventRow.id > position, EventRow.name == name)


def list_events(session: Session, limit: int | None = None, **wanted: str | None) -> list[Event]:
    """The newest events whose fields have these values, oldest first."""
    conditions = (getattr(EventRow, name) == printable(value) for name, value in wanted.items() if value)
    return _events(session, limit, *conditions)


def _events(session: Session, limit: int | None, *conditions: ColumnElement[bool]) -> list[Event]:
    query = select(*(getattr(EventRow, name) for name in Event._fields)).where(*conditions)
    rows = session.execute(query.order_by(EventRow.created_at.desc(), EventRow.id.desc()).limit(limit))
    return [Event(*row) for row in rows][::-1]


def record_learning(session: Session, kind: str, insight: str, evidence: str, domain: str, **access: str) -> bool:
    """False if this very learning is there already."""
    fields = {"type": kind, "insight": printable(insight), "evidence": printable(evidence), "domain": printable(domain)}
    same = select(LearningRow).filter_by(**fields).order_by(LearningRow.id.desc()).limit(1)
    known = session.scalar(same)
    if known and not known.archived and all(getattr(known, name) == value for name, value in access.items()):
        return False
    session.add(LearningRow(**fields, **access))
    return True


def list_learnings(session: Session, everything: bool = False, *, not_of: Collection[int] = ()) -> list[Learning]:
    """Oldest first. Agents read reports too, so those archived or not meant for them come only on request.

    `not_of` holds the row ids of hypotheses whose learnings are left out.
    """
    query = select(*(getattr(LearningRow, name) for name in Learning._fields)).order_by(LearningRow.id)
    rows = session.execute(query.where(func.coalesce(LearningRow.hypothesis_id, 0).not_in(not_of)))
    # A later import can bring a newer version of a learning, such as one that has been archived since.
    current = {(one.label, one.type, one.insight, one.created_at): one for one in map(Learning._make, rows)}
    chosen = (one for one in current.values() if everything or (one.visibility == FOR_AGENTS and not one.archived))
    return sorted(chosen, key=lambda one: one.created_at)

"""Learnings and events."""

from typing import Any

from sqlalchemy import BigInteger, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import Logged


class LearningRow(Logged):
    __tablename__ = "learnings"
    type: Mapped[str]
    insight: Mapped[str]
    evidence: Mapped[str]
    domain: Mapped[str | None]
    hypothesis_id: Mapped[int | None] = mapped_column(ForeignKey("hypotheses.id"))
    label: Mapped[str | None]
    """The id that it had in agentdb."""
    visibility: Mapped[str] = mapped_column(server_default="agent")
    sensitivity: Mapped[str] = mapped_column(server_default="low")
    archived: Mapped[bool] = mapped_column(server_default=false())


class EventRow(Logged):
    __tablename__ = "events"
    category: Mapped[str]
    name: Mapped[str]
    data: Mapped[dict[str, Any]]
    duration_ms: Mapped[int | None] = mapped_column(BigInteger)
    agent: Mapped[str | None]
    session: Mapped[str | None] = mapped_column("session_id")

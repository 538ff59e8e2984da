"""Learnings and events."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import Logged


class LearningRow(Logged):
    __tablename__ = "learnings"
    type: Mapped[str]
    insight: Mapped[str]
    evidence: Mapped[str]
    domain: Mapped[str | None]
    hypothesis_id: Mapped[int | None] = mapped_column(ForeignKey("hypotheses.id"))


class EventRow(Logged):
    __tablename__ = "events"
    category: Mapped[str]
    name: Mapped[str]
    data: Mapped[dict[str, Any]]

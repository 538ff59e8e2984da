"""People's answers to proposals."""

from typing import Any

from sqlalchemy.orm import Mapped

from hypodb.store.models.base import Logged, RevisionId


class DecisionRow(Logged):
    __tablename__ = "decisions"
    revision_id: Mapped[RevisionId]
    action: Mapped[str]
    accepted: Mapped[bool]
    reason: Mapped[str]
    files: Mapped[list[Any]]
    """Each changed file's `path`, and its bytes `before` and `after` in base 64, or null where there was none."""

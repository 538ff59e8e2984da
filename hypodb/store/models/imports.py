"""What imports have brought in."""

from typing import Any

from sqlalchemy.orm import Mapped

from hypodb.store.models.base import Logged, RevisionId


class BalanceRow(Logged):
    """The belief that a revision came with."""

    __tablename__ = "balances"
    revision_id: Mapped[RevisionId]
    confidence: Mapped[float]
    evidence_for: Mapped[int]
    evidence_against: Mapped[int]
    tested: Mapped[bool]
    includes: Mapped[list[Any]]
    """The labels of the experiments whose verdicts are in these figures already."""


class ImportedRow(Logged):
    """One version of a row of an imported file, whole."""

    __tablename__ = "imported_rows"
    source_table: Mapped[str]
    key: Mapped[str]
    """A digest of what makes it the same row in a later file."""
    digest: Mapped[str]
    label: Mapped[str | None]
    """Its id here, if it became a hypothesis or an experiment."""
    data: Mapped[dict[str, Any]]

"""Hypotheses and their evidence."""

from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import HypothesisId, Logged, RevisionId

RULE, ATTEMPT = "rule", "attempt"
"""The kinds of hypothesis. An attempt of the metric loop has no placement, and is in no list of rules."""


class ProjectRow(Logged):
    __tablename__ = "projects"
    first_commit: Mapped[str]
    name: Mapped[str]


class HypothesisRow(Logged):
    __tablename__ = "hypotheses"
    label: Mapped[str] = mapped_column(unique=True)
    number: Mapped[int | None] = mapped_column(index=True)
    """The 7 of H007. None where the label is of another form."""
    kind: Mapped[str] = mapped_column(default=RULE)
    parent_id: Mapped[int | None] = mapped_column(ForeignKey("hypotheses.id"))


class RevisionRow(Logged):
    __tablename__ = "revisions"
    __table_args__ = (UniqueConstraint("hypothesis_id", "number"),)
    hypothesis_id: Mapped[HypothesisId]
    number: Mapped[int]
    statement: Mapped[str]
    domain: Mapped[str]
    safety: Mapped[bool]
    check: Mapped[dict[str, Any] | None] = mapped_column("check_data")
    check_origin: Mapped[str]
    reason: Mapped[str]


class PlacementRow(Logged):
    """Where a hypothesis's rule stands."""

    __tablename__ = "placements"
    hypothesis_id: Mapped[HypothesisId]
    presence: Mapped[str]
    sources: Mapped[list[Any]]


class ExperimentRow(Logged):
    __tablename__ = "experiments"
    label: Mapped[str] = mapped_column(unique=True)
    number: Mapped[int | None] = mapped_column(index=True)
    """The 7 of EXP-007. None where the label is of another form."""
    revision_id: Mapped[RevisionId]
    tally: Mapped[str | None]
    method: Mapped[str]
    measurement: Mapped[str]
    control: Mapped[str]
    pass_criteria: Mapped[str]
    fail_criteria: Mapped[str]
    head: Mapped[str | None]


class VerdictRow(Logged):
    __tablename__ = "verdicts"
    experiment_id: Mapped[int] = mapped_column(ForeignKey("experiments.id"), unique=True)
    verdict: Mapped[str]
    evidence: Mapped[str]
    tally: Mapped[str | None]
    """None for a person's verdict."""
    prior: Mapped[float]


class PairRow(Logged):
    __tablename__ = "pairs"
    __table_args__ = (
        UniqueConstraint("revision_id", "tally", "with_episode"),
        UniqueConstraint("revision_id", "tally", "without_episode"),
    )
    experiment_id: Mapped[int] = mapped_column(ForeignKey("experiments.id"), index=True)
    revision_id: Mapped[RevisionId]
    tally: Mapped[str]
    with_episode: Mapped[str]
    with_followed: Mapped[bool]
    with_receipt: Mapped[str]
    without_episode: Mapped[str]
    without_followed: Mapped[bool]
    without_receipt: Mapped[str]


class FindingRow(Logged):
    __tablename__ = "findings"
    revision_id: Mapped[RevisionId]
    tally: Mapped[str]
    finding: Mapped[str]


class StandingRow(Logged):
    """Derived from verdicts, findings and decisions, in the transaction that adds one of those."""

    __tablename__ = "standings"
    revision_id: Mapped[RevisionId]
    verdict_id: Mapped[int | None] = mapped_column(ForeignKey("verdicts.id"))
    status: Mapped[str]
    confidence: Mapped[float | None]
    """None until the first verdict, while the configured prior stands."""
    evidence_for: Mapped[int]
    evidence_against: Mapped[int]
    finding: Mapped[str]
    tally: Mapped[str | None]

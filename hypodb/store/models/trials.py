"""Trials, their paid runs, and what models drafted."""

from typing import Any

from sqlalchemy import Double, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import Base, Logged, RevisionId


class TrialRow(Logged):
    """Two runs of one task, planned before either starts."""

    __tablename__ = "trials"
    purpose: Mapped[str]
    agent: Mapped[str] = mapped_column(index=True)
    task: Mapped[str]
    plan: Mapped[dict[str, Any]]


class RunRow(Logged):
    """One paid start of an agent."""

    __tablename__ = "runs"
    trial_id: Mapped[int | None] = mapped_column(ForeignKey("trials.id"), index=True)
    arm: Mapped[int | None]
    purpose: Mapped[str]
    agent: Mapped[str]
    model: Mapped[str | None]
    cost: Mapped[float | None]
    failure: Mapped[str | None]
    result: Mapped[dict[str, Any]]


class DraftRow(Logged):
    """A check or a wording that a model wrote for a revision."""

    __tablename__ = "drafts"
    revision_id: Mapped[RevisionId]
    kind: Mapped[str]
    agent: Mapped[str]
    accepted: Mapped[bool]
    content: Mapped[str]
    """The draft, or why it was turned down."""


class CandidateRow(Logged):
    """Whether a commit makes a task: its tests fail before it and pass after."""

    __tablename__ = "task_candidates"
    commit: Mapped[str] = mapped_column("commit_id", index=True)
    commands: Mapped[str]
    usable: Mapped[bool]
    note: Mapped[str]


class LeaseRow(Base):
    """A process's claim on a piece of paid work. It is no evidence, so it alone is changed and deleted."""

    __tablename__ = "leases"
    subject: Mapped[str] = mapped_column(primary_key=True)
    holder: Mapped[str]
    expires_at: Mapped[float] = mapped_column(Double)
    """In seconds, by the database's clock."""

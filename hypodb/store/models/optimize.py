"""Runs of the metric loop, and their attempts."""

from typing import Annotated, Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import Logged

OptimizationId = Annotated[int, mapped_column(ForeignKey("optimizations.id"), index=True)]


class OptimizationRow(Logged):
    __tablename__ = "optimizations"
    number: Mapped[int] = mapped_column(unique=True)
    token: Mapped[str] = mapped_column(unique=True)
    data: Mapped[dict[str, Any]]


class MilestoneRow(Logged):
    """A start or an end of work on a run. A run that is resumed has several."""

    __tablename__ = "milestones"
    optimization_id: Mapped[OptimizationId]
    kind: Mapped[str]
    data: Mapped[dict[str, Any]]


class AttemptRow(Logged):
    """Its description is the statement of its experiment's hypothesis."""

    __tablename__ = "attempts"
    __table_args__ = (UniqueConstraint("optimization_id", "iteration"),)
    optimization_id: Mapped[OptimizationId]
    iteration: Mapped[int]
    experiment_id: Mapped[int] = mapped_column(ForeignKey("experiments.id"))
    area: Mapped[str | None]


class AttemptStepRow(Logged):
    """What an agent changed, each repair of that, and at last the outcome."""

    __tablename__ = "attempt_steps"
    attempt_id: Mapped[int] = mapped_column(ForeignKey("attempts.id"), index=True)
    kind: Mapped[str]
    data: Mapped[dict[str, Any]]

"""The tables. Rows are only ever added: where something can change, the row with the highest id is current."""

from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, ForeignKey, MetaData, Text, TypeDecorator, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Id = Annotated[int, mapped_column(primary_key=True)]
HypothesisId = Annotated[int, mapped_column(ForeignKey("hypotheses.id"), index=True)]
RevisionId = Annotated[int, mapped_column(ForeignKey("revisions.id"), index=True)]


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        datetime: UtcTime,
        dict[str, Any]: JSON(none_as_null=True),
        list[Any]: JSON(none_as_null=True),
    }


class Logged(Base):
    __abstract__ = True
    id: Mapped[Id] = mapped_column(sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(default=lambda: datetime.now(UTC))


class ProjectRow(Logged):
    __tablename__ = "projects"
    first_commit: Mapped[str]
    name: Mapped[str]


class HypothesisRow(Logged):
    __tablename__ = "hypotheses"
    label: Mapped[str] = mapped_column(unique=True)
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


class DecisionRow(Logged):
    __tablename__ = "decisions"
    revision_id: Mapped[RevisionId]
    action: Mapped[str]
    accepted: Mapped[bool]
    reason: Mapped[str]
    files: Mapped[list[Any]]
    """Each changed file's `path`, and its bytes `before` and `after` in base 64."""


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


class EpisodeRow(Base):
    """A commit, or a transcript at one size."""

    __tablename__ = "episodes"
    __table_args__ = (UniqueConstraint("key", "version"),)
    id: Mapped[Id]
    key: Mapped[str]
    version: Mapped[int] = mapped_column(BigInteger)
    source: Mapped[str]
    time: Mapped[int] = mapped_column(BigInteger)
    author: Mapped[str]
    by_agent: Mapped[bool]
    with_bot: Mapped[bool]
    title: Mapped[str]
    client: Mapped[str | None]
    subjects: Mapped[list[Any] | None]
    """The subjects of the commits that a transcript made."""


class ScorerRow(Base):
    """One check under one version of the scoring code."""

    __tablename__ = "scorers"
    __table_args__ = (UniqueConstraint("fingerprint", "version"),)
    id: Mapped[Id]
    fingerprint: Mapped[str]
    version: Mapped[int]


class ScanRow(Base):
    """A range of episode ids that a scorer has seen. One in it with no score gave no occasion."""

    __tablename__ = "scans"
    id: Mapped[Id]
    scorer_id: Mapped[int] = mapped_column(ForeignKey("scorers.id"), index=True)
    first: Mapped[int]
    last: Mapped[int]


class ScoreRow(Base):
    __tablename__ = "scores"
    __table_args__ = ({"sqlite_with_rowid": False},)
    scorer_id: Mapped[int] = mapped_column(ForeignKey("scorers.id"), primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"), primary_key=True)
    followed: Mapped[bool]
    in_tests: Mapped[bool]
    receipt: Mapped[str]
    with_rule: Mapped[bool | None]
    """Whether a transcript's recorded instructions held the rule. None where it recorded none."""


class ReadingRow(Logged):
    """What history said of a revision when it was in one state."""

    __tablename__ = "readings"
    revision_id: Mapped[RevisionId]
    state: Mapped[str]
    data: Mapped[dict[str, Any]]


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

"""What history has been read with which check, and what it said."""

from typing import Any

from sqlalchemy import BigInteger, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from hypodb.store.models.base import Base, Id, Logged, RevisionId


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
    checkout: Mapped[str | None]
    """Who read it, in a shared store. The next two are that checkout's."""
    head: Mapped[str | None]
    commits: Mapped[int | None]
    behind: Mapped[bool | None]
    """Another checkout had read more history, so this reading concluded nothing."""

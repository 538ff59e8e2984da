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


class UsualScoreRow(Base):
    """Scores that many checks share, as all bans on Python code do where a commit holds none of their words."""

    __tablename__ = "usual_scores"
    id: Mapped[Id]
    scores: Mapped[list[Any]]


class ScoreRow(Base):
    """What a scorer made of some episodes. One with no score, of its own or usual, gave no occasion."""

    __tablename__ = "scores"
    id: Mapped[Id]
    scorer_id: Mapped[int] = mapped_column(ForeignKey("scorers.id"), index=True)
    episodes: Mapped[list[Any]]
    """The first and last id of each run of episodes that it has seen."""
    scores: Mapped[list[Any]]
    """Each is a `Scored`, as a list."""
    usual_id: Mapped[int | None] = mapped_column(ForeignKey("usual_scores.id"))
    unusual: Mapped[list[Any]]
    """The episodes for which the usual score does not stand."""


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

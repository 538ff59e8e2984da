"""History's episodes and their scores, kept so that each is read once and outlives its source."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, insert, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from hypodb.store.checkouts import checkout_of
from hypodb.store.models.history import EpisodeRow, ReadingRow, ScanRow, ScoreRow, ScorerRow
from hypodb.store.queries import newest_ids

COMMIT = "commit"
TRANSCRIPT = "transcript"
_LEADING = ReadingRow.behind.is_not(True)
_COMPARISONS = ("everyone", "agents_only")


class Work(NamedTuple):
    """What is kept of an episode."""

    key: str
    version: int
    source: str
    time: int
    author: str
    by_agent: bool
    with_bot: bool
    title: str
    client: str | None = None
    subjects: list[str] | None = None


class Scored(NamedTuple):
    """An episode that gave a check an occasion."""

    episode_id: int
    followed: bool
    in_tests: bool
    receipt: str
    with_rule: bool | None = None


def known_work(session: Session) -> dict[int, Work]:
    rows = session.execute(select(EpisodeRow.id, *(getattr(EpisodeRow, name) for name in Work._fields)))
    return {row[0]: Work(*row[1:]) for row in rows}


def work_ids(session: Session, source: str) -> dict[tuple[str, int], int]:
    """Episode ids by key and version."""
    rows = session.execute(select(EpisodeRow.key, EpisodeRow.version, EpisodeRow.id).filter_by(source=source))
    return {(key, version): number for key, version, number in rows}


def add_work(session: Session, works: Sequence[Work]) -> list[int]:
    """The id of each episode, which is added unless another process got there first."""
    ids = work_ids(session, works[0].source) if works else {}
    new = [work for work in works if (work.key, work.version) not in ids]
    if new:
        first = (session.scalar(select(func.max(EpisodeRow.id))) or 0) + 1
        ids |= {(work.key, work.version): number for number, work in enumerate(new, first)}
        rows = [{"id": ids[work.key, work.version], **work._asdict()} for work in new]
        session.connection().execute(insert(EpisodeRow), rows)
    return [ids[work.key, work.version] for work in works]


def scorer_id(session: Session, fingerprint: str, version: int) -> int:
    row = session.scalar(select(ScorerRow).filter_by(fingerprint=fingerprint, version=version))
    if row is None:
        session.add(row := ScorerRow(fingerprint=fingerprint, version=version))
        session.flush()
    return row.id


def scanned(session: Session, scorer: int) -> set[int]:
    return set().union(*(range(first, last + 1) for first, last in _ranges(session, scorer)))


def _ranges(session: Session, scorer: int) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    query = select(ScanRow.first, ScanRow.last).filter_by(scorer_id=scorer).order_by(ScanRow.first)
    for first, last in session.execute(query):
        if merged and merged[-1][1] + 1 == first:
            first = merged.pop()[0]
        merged.append((first, last))
    return merged


def save_scores(session: Session, scorer: int, episode_ids: Collection[int], scores: Iterable[Scored]) -> None:
    """Mark episodes as seen, and keep the scores of those that gave an occasion."""
    new = set(episode_ids)
    for first, last in _ranges(session, scorer):
        new -= {number for number in new if first <= number <= last}
    if rows := [{"scorer_id": scorer, **score._asdict()} for score in scores if score.episode_id in new]:
        session.connection().execute(insert(ScoreRow), rows)
    for _, members in groupby(enumerate(sorted(new)), lambda item: item[1] - item[0]):
        run = [number for _, number in members]
        session.add(ScanRow(scorer_id=scorer, first=run[0], last=run[-1]))


def load_scores(session: Session, fingerprint: str) -> list[Scored]:
    """The scores of a check. A deleted transcript cannot be scored again, so older scoring code speaks for it."""
    scorers = session.scalars(
        select(ScorerRow.id).filter_by(fingerprint=fingerprint).order_by(ScorerRow.version.desc())
    )
    scores: list[Scored] = []
    seen: set[int] = set()
    for scorer in scorers.all():
        query = select(*(getattr(ScoreRow, name) for name in Scored._fields)).filter_by(scorer_id=scorer)
        scores += (Scored(*row) for row in session.connection().execute(query) if row[0] not in seen)
        seen |= scanned(session, scorer)
    return scores


def save_reading(session: Session, revision_id: int, state: str, data: Mapping[str, Any]) -> None:
    row = ReadingRow(revision_id=revision_id, state=state, data=dict(data))
    if checkout := checkout_of(session):
        row.checkout, row.head, row.commits = checkout.key, checkout.head, checkout.commits
        row.behind = not has_most_history(session, revision_id)
    session.add(row)


def has_most_history(session: Session, revision_id: int) -> bool:
    """Whether this checkout may conclude for all. One that is behind, or shallow, would undo what another found."""
    if (checkout := checkout_of(session)) is None:
        return True
    query = select(ReadingRow.checkout, ReadingRow.head, ReadingRow.commits).filter_by(revision_id=revision_id)
    leader = session.execute(query.where(_LEADING).order_by(ReadingRow.id.desc()).limit(1)).first()
    if leader is None or checkout.commits > (leader.commits or 0):
        return True
    # Of two branches that are as long, the first to be read stands.
    return checkout.commits == (leader.commits or 0) and (
        checkout.key == leader.checkout or checkout.head == leader.head
    )


def reading_states(session: Session) -> dict[int, str]:
    """The state in which this checkout last read history, by revision id."""
    checkout = checkout_of(session)
    return _newest(session, ReadingRow.state, *([ReadingRow.checkout == checkout.key] if checkout else []))


def current_readings(session: Session) -> dict[int, dict[str, Any]]:
    """Adherence as this checkout read it, beside the comparisons that the team's finding rests on."""
    readings = _newest(session, ReadingRow.data, _LEADING)
    if checkout := checkout_of(session):
        for revision, own in _newest(session, ReadingRow.data, ReadingRow.checkout == checkout.key).items():
            readings[revision] = own | {name: readings.get(revision, own)[name] for name in _COMPARISONS}
    return readings


def _newest(session: Session, column: InstrumentedAttribute[Any], *conditions: ColumnElement[bool]) -> dict[int, Any]:
    newest = newest_ids(ReadingRow, ReadingRow.revision_id).where(*conditions)
    rows = session.execute(select(ReadingRow.revision_id, column).where(ReadingRow.id.in_(newest)))
    return {row[0]: row[1] for row in rows}

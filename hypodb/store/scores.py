"""History's episodes and their scores, kept so that each is read once and outlives its source."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, insert, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from hypodb.store.checkouts import checkout_of
from hypodb.store.models.history import EpisodeRow, ReadingRow, ScoreRow, ScorerRow, UsualScoreRow
from hypodb.store.queries import newest_ids

COMMIT = "commit"
TRANSCRIPT = "transcript"
_LEADING = ReadingRow.behind.is_not(True)
_COMPARISONS = ("everyone", "agents_only")
_SCORES_OF = (
    select(ScorerRow.version, ScoreRow.episodes, ScoreRow.scores, ScoreRow.usual_id, ScoreRow.unusual)
    .join_from(ScorerRow, ScoreRow)
    .where(ScorerRow.fingerprint == bindparam("fingerprint"))
    .order_by(ScorerRow.version, ScoreRow.id)
)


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
    """Whether a transcript's recorded instructions held the rule. None where it recorded none."""
    doubt: str | None = None


class Sheet(NamedTuple):
    """One check's scores for a batch of episodes, each with the fields of `Scored`."""

    scores: Sequence[tuple[Any, ...]]
    usual: int | None = None
    """Which of the batch's usual scores stand for the rest."""
    unusual: Sequence[int] = ()
    """The episodes for which those do not."""


def known_work(session: Session) -> dict[int, Work]:
    rows = session.connection().execute(select(EpisodeRow.id, *(getattr(EpisodeRow, name) for name in Work._fields)))
    return {row[0]: Work._make(row[1:]) for row in rows}


def last_work_id(session: Session) -> int:
    return session.scalar(select(func.max(EpisodeRow.id))) or 0


def work_ids(session: Session, source: str) -> dict[tuple[str, int], int]:
    """Episode ids by key and version."""
    rows = session.execute(select(EpisodeRow.key, EpisodeRow.version, EpisodeRow.id).filter_by(source=source))
    return {(key, version): number for key, version, number in rows}


def add_work(session: Session, works: Sequence[Work]) -> list[int]:
    """The id of each episode, which is added unless another process got there first."""
    ids = work_ids(session, works[0].source) if works else {}
    new = [work for work in works if (work.key, work.version) not in ids]
    if new:
        first = last_work_id(session) + 1
        ids |= {(work.key, work.version): number for number, work in enumerate(new, first)}
        rows = [{"id": ids[work.key, work.version], **work._asdict()} for work in new]
        session.connection().execute(insert(EpisodeRow), rows)
    return [ids[work.key, work.version] for work in works]


def scorer_ids(session: Session, fingerprints: Sequence[str], version: int) -> list[int]:
    query = select(ScorerRow.fingerprint, ScorerRow.id).filter_by(version=version)
    known = set(session.scalars(query))
    if new := [{"fingerprint": one, "version": version} for one in dict.fromkeys(fingerprints) if one not in known]:
        session.connection().execute(insert(ScorerRow), new)
    ids = {row[0]: row[1] for row in session.execute(query)}
    return [ids[one] for one in fingerprints]


def _runs(episode_ids: Iterable[int]) -> list[tuple[int, int]]:
    groups = groupby(enumerate(sorted(episode_ids)), lambda item: item[1] - item[0])
    return [(run[0][1], run[-1][1]) for run in (list(members) for _, members in groups)]


def _bits(runs: Iterable[Sequence[int]]) -> int:
    return sum((2 << last) - (1 << first) for first, last in runs)


def as_bits(episode_ids: Iterable[int]) -> int:
    """Distinct ids as the bits of one number. A real set for each check would not fit in memory."""
    return _bits(_runs(episode_ids))


def seen_episodes(session: Session, scorers: Sequence[int]) -> list[int]:
    """For each scorer, the episodes that it has seen, as bits."""
    seen = dict.fromkeys(scorers, 0)
    for scorer, runs in session.connection().execute(select(ScoreRow.scorer_id, ScoreRow.episodes)):
        if scorer in seen:
            seen[scorer] |= _bits(runs)
    return [seen[scorer] for scorer in scorers]


def save_scores(
    session: Session,
    episode_ids: Collection[int],
    sheets: Mapping[int, Sheet],
    usual: Sequence[Sequence[tuple[Any, ...]]] = (),
) -> None:
    """Mark episodes as seen by each scorer in `sheets`. One that is saved twice still has one score."""
    connection, runs = session.connection(), _runs(episode_ids)
    first = (session.scalar(select(func.max(UsualScoreRow.id))) or 0) + 1
    if usual:
        connection.execute(insert(UsualScoreRow), [{"id": at, "scores": one} for at, one in enumerate(usual, first)])
    rows = [
        {
            "scorer_id": scorer,
            "episodes": runs,
            "scores": sheet.scores,
            "usual_id": None if sheet.usual is None else first + sheet.usual,
            "unusual": sheet.unusual,
        }
        for scorer, sheet in sheets.items()
    ]
    if rows:
        connection.execute(insert(ScoreRow), rows)


class ScoreReader:
    """Loads one check's scores at a time, and reads those that checks share once."""

    def __init__(self, session: Session) -> None:
        self._connection = session.connection()
        self._usual = lru_cache(maxsize=1000)(self._load_usual)

    def load(self, fingerprint: str) -> dict[int, Scored]:
        """By episode. A deleted transcript cannot be scored again, so older scoring code speaks for it."""
        found: dict[int, Scored] = {}
        rows = self._connection.execute(_SCORES_OF, {"fingerprint": fingerprint}).all()
        for version, runs, own, usual_id, unusual in rows:
            if version != rows[0].version:
                for first, last in runs:
                    _drop(found, range(first, last + 1))
            if usual_id is not None:
                found |= self._usual(usual_id)
                _drop(found, unusual)
            found |= _by_episode(own)
        return found

    def _load_usual(self, usual_id: int) -> dict[int, Scored]:
        return _by_episode(self._connection.execute(select(UsualScoreRow.scores).filter_by(id=usual_id)).scalar_one())


def _by_episode(stored: Iterable[Sequence[Any]]) -> dict[int, Scored]:
    return {fields[0]: Scored(*fields) for fields in stored}


def _drop(scores: dict[int, Scored], episode_ids: Iterable[int]) -> None:
    for number in episode_ids:
        scores.pop(number, None)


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

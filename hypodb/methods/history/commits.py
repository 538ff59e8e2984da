"""Scoring the commits that a check has not seen yet."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from hypodb.checks.check import Check, fingerprint
from hypodb.checks.scoring import SCORER_VERSION, Score, score
from hypodb.episodes.authorship import by_agent, client_of, with_bot
from hypodb.episodes.commits import Commit
from hypodb.episodes.history import read_episodes
from hypodb.methods.method import Watcher
from hypodb.store import scores
from hypodb.store.connection import Store
from hypodb.store.scores import COMMIT, Scored, Work
from hypodb.text import one_line, redact, shorten
from hypodb.workspace.git import Repository

_SAVE_EVERY = 1000


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """A receipt or a title as it may be stored."""
    return shorten(redact(text[:2000]), 240)


def to_scored(episode_id: int, result: Score, with_rule: bool | None = None) -> Scored | None:
    if result.outcome == "no-occasion":
        return None
    return Scored(episode_id, result.outcome == "followed", result.in_tests, clean(result.receipt), with_rule)


def score_commits(
    repository: Repository, store: Store, commits: Sequence[Commit], wanted: Mapping[Check, set[str]], watcher: Watcher
) -> int:
    """Score the wanted commits of each check, and return how many had to be read."""
    anywhere = set().union(*wanted.values())
    commits = [commit for commit in commits if commit.id in anywhere]
    with store.write() as session:
        known = scores.work_ids(session, COMMIT)
        scores.add_work(session, [_work(commit) for commit in commits if (commit.id, 0) not in known])
        ids = {key: number for (key, _), number in scores.work_ids(session, COMMIT).items()}
        scorers = {check: scores.scorer_id(session, fingerprint(check), SCORER_VERSION) for check in wanted}
        unseen = [
            (check, scorers[check], {ids[sha] for sha in shas} - scores.scanned(session, scorers[check]))
            for check, shas in wanted.items()
        ]
    # A shallow clone's oldest commits stay unseen, so that they are scored once it is deepened.
    pending = set().union(*(numbers for *_, numbers in unseen)) - {ids.get(sha) for sha in repository.shallow_commits()}
    commits = [commit for commit in commits if ids[commit.id] in pending]
    with watcher.progress("Scoring commits", len(commits)) as advance:
        for at in range(0, len(commits), _SAVE_EVERY):
            chunk = commits[at : at + _SAVE_EVERY]
            found: dict[int, list[Scored]] = {scorer: [] for scorer in scorers.values()}
            for commit, episode in read_episodes(repository, chunk):
                number = ids[commit.id]
                for check, scorer, numbers in unseen:
                    if episode and number in numbers and (scored := to_scored(number, score(check, episode))):
                        found[scorer].append(scored)
                advance()
            with store.write() as session:
                read = {ids[commit.id] for commit in chunk}
                for _, scorer, numbers in unseen:
                    scores.save_scores(session, scorer, read & numbers, found[scorer])
    return len(commits)


def _work(commit: Commit) -> Work:
    author, title, agent = one_line(commit.author), clean(commit.subject), by_agent(commit)
    client = client_of(commit) if agent else None
    return Work(commit.id, 0, COMMIT, commit.time, author, agent, with_bot(commit), title, client)

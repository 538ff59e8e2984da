"""One piece of work can span commits: a change, and then its changelog entry or its tests."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import takewhile

from hypodb.checks.kinds import Check, PairedPaths, ProtectedPath
from hypodb.episodes.commits import Commit
from hypodb.methods.history.known import KnownWork
from hypodb.store.records import Hypothesis
from hypodb.store.scores import Scored

_WITHIN_COMMITS = 5
_WITHIN_SECONDS = 24 * 3600


def companion_check(hypothesis: Hypothesis) -> Check | None:
    """For a rule that pairs paths, a check that is `broken` by each commit that touches the required ones."""
    check = hypothesis.claim.check
    if not isinstance(check, PairedPaths) or re.search(r"(?i)\b(?:same|each|every|one) commit\b", hypothesis.statement):
        return None
    return ProtectedPath(paths=check.requires)


def completed_later(
    scores: Mapping[int, Scored], companion: Mapping[int, Scored], known: KnownWork, tests_first: bool
) -> Iterator[tuple[int, Scored]]:
    """The broken commits whose author supplied the missing part in a commit of its own, now as followed."""
    commits = known.commits
    for number, score in scores.items():
        if score.followed or (at := known.positions.get(known.work[number].key)) is None:
            continue
        later = commits[at + 1 : at + 1 + _WITHIN_COMMITS]
        sides = (later, commits[max(0, at - 1) : at]) if tests_first else (later,)
        for other in (other for side in sides for other in takewhile(partial(_together, commits[at]), side)):
            other_id = known.commit_ids.get(other.id, 0)
            if other_id in companion and not companion[other_id].followed and other_id not in scores:
                yield number, score._replace(followed=True, in_tests=False, receipt=f"completed in {other.id[:8]}")
                break


def _together(first: Commit, second: Commit) -> bool:
    return first.author == second.author and abs(first.time - second.time) <= _WITHIN_SECONDS

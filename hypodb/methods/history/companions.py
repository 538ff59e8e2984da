"""One piece of work can span commits: a change, and then its changelog entry or its tests."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile

from hypodb.checks.kinds import Check, PairedPaths, ProtectedPath
from hypodb.episodes.commits import Commit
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
    scores: Mapping[str, Scored], touching: Collection[str], commits: Sequence[Commit], tests_first: bool
) -> Iterable[tuple[str, Scored]]:
    """The broken commits whose author supplied the missing part in a commit of its own, now as followed."""
    for at, commit in enumerate(commits):
        score = scores.get(commit.id)
        if score is None or score.followed:
            continue
        later = commits[at + 1 : at + 1 + _WITHIN_COMMITS]
        sides = (later, commits[max(0, at - 1) : at]) if tests_first else (later,)
        near = (other for side in sides for other in takewhile(partial(_together, commit), side))
        if found := next((other for other in near if other.id in touching and other.id not in scores), None):
            yield commit.id, score._replace(followed=True, in_tests=False, receipt=f"completed in {found.id[:8]}")


def _together(first: Commit, second: Commit) -> bool:
    return first.author == second.author and abs(first.time - second.time) <= _WITHIN_SECONDS

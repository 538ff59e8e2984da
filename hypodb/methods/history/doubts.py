"""Which of a rule's violations are doubtful: by the rule's words and record, or by each commit."""

import re
from collections.abc import Iterable

from hypodb.checks.kinds import CommitMessage, parts
from hypodb.checks.scoring.result import Doubt
from hypodb.methods.history.known import KnownWork
from hypodb.methods.history.reading import Rate
from hypodb.methods.history.wording import is_unusual
from hypodb.store.records import Hypothesis
from hypodb.store.scores import COMMIT, Scored

_FEWEST_OCCASIONS = 4
_PREFERS = (
    r"(?i)\b(?:prefer\w*|favou?r\w*|avoid|try to|ideally|consider|encouraged?|recommended|suggest|aim"
    r"|generally|usually|commonly|typically|often|mostly|tends? to|(?<!best )practice)\b"
)
"""A wish, or a report of what people do."""
_FOR_DEBUGGING = r"(?i)\bdebug(?:ging)? (?:output|prints?|statements?|messages?|logs?)\b|\bfor (?:all )?debug"
_INSISTS = r"(?i)\b(?:never|must|do not|don't|forbidden)\b|^no "
_ADDRESSES_AGENTS = r"(?i)\b(?:agents?|assistants?|ai[- ](?:assisted|generated))\b(?![./-]\w)"


def doubts_of(hypothesis: Hypothesis, since: Rate, broken: Iterable[Scored], known: KnownWork) -> dict[int, Doubt]:
    """By episode. A transcript is taken at its word."""
    check = hypothesis.claim.check
    assert check
    of_messages = any(isinstance(part, CommitMessage) for part in parts(check))
    of_the_rule = _of_the_rule(hypothesis.statement, since, of_messages)
    for_agents = re.search(_ADDRESSES_AGENTS, hypothesis.statement)

    def doubt(score: Scored) -> Doubt | None:
        work = known.work[score.episode_id]
        if work.source != COMMIT:
            return None
        if of_the_rule:
            return of_the_rule
        if score.doubt:
            return Doubt(score.doubt)
        if for_agents and not work.by_agent:
            return Doubt.FOR_AGENTS
        routine = of_messages and (work.author.endswith("[bot]") or known.is_routine(work.title))
        return Doubt.ROUTINE if routine else None

    return {score.episode_id: found for score in broken if (found := doubt(score))}


def _of_the_rule(statement: str, since: Rate, of_messages: bool) -> Doubt | None:
    if since.total >= _FEWEST_OCCASIONS and since.followed <= since.broken:
        return Doubt.SELDOM
    # A commit does not show what its output is for.
    if re.search(_FOR_DEBUGGING, statement):
        return Doubt.JUDGEMENT
    if re.search(_PREFERS, statement) and not re.search(_INSISTS, statement):
        return Doubt.PREFERENCE
    return Doubt.WORDING if of_messages and is_unusual(statement) else None

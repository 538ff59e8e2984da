"""What an agent reads at the start of a session."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from sqlalchemy.orm import Session

from hypodb.belief.lifecycle import SETTLED
from hypodb.store.hypotheses import list_hypotheses
from hypodb.store.journal import CHECKPOINT, Learning, list_events, list_learnings
from hypodb.store.records import Hypothesis
from hypodb.text import count, redact, shorten

_WARNINGS = ("failure", "gotcha")
_SETTLED_SHOWN = 10
_LINE = 600


def briefing(session: Session, most_learnings: int | None) -> str:
    lines = [
        *("# hypodb context", "", "## Hypotheses"),
        *_hypotheses([one for one in list_hypotheses(session) if one.active]),
        *("", "## Learnings"),
        *_learnings(list_learnings(session), most_learnings),
    ]
    for event in list_events(session, 1, name=CHECKPOINT):
        data = shorten(json.dumps(event.data, ensure_ascii=False), 4 * _LINE)
        lines += ["", f"## Last checkpoint ({event.created_at:%Y-%m-%d %H:%M} UTC)", data]
    return redact("\n".join(lines))


def _hypotheses(hypotheses: Sequence[Hypothesis]) -> Iterator[str]:
    statuses = Counter(one.standing.status for one in hypotheses)
    counts = ", ".join(f"{number} {status}" for status, number in statuses.most_common())
    yield f"{len(hypotheses):,} in force: {counts}." if hypotheses else "None yet. `hypodb experiment` seeds them."
    settled = [one for one in hypotheses if one.standing.status in SETTLED]
    for one in settled[:_SETTLED_SHOWN]:
        yield f"- {one.id} is {one.standing.status} ({one.standing.confidence:.2f}): {shorten(one.statement, _LINE)}"
    if len(settled) > _SETTLED_SHOWN:
        yield f"`hypodb hypothesis list` has {count(len(settled) - _SETTLED_SHOWN, 'more settled one')}."


def _learnings(learnings: Sequence[Learning], most: int | None) -> Iterator[str]:
    """What went wrong comes first, and then the newest."""
    newest = {(one.type, one.insight): one for one in learnings}.values()
    ranked = sorted(newest, key=lambda one: (one.type in _WARNINGS, one.created_at), reverse=True)
    for one in ranked[:most]:
        evidence = f" (evidence: {shorten(one.evidence, _LINE // 3)})" if one.evidence else ""
        yield f"- [{one.type}] {shorten(one.insight, _LINE)}{evidence}"
    if most and len(ranked) > most:
        yield f"`hypodb read-start --full` has {len(ranked) - most:,} more."
    if not ranked:
        yield "None yet. `hypodb learn` records one."

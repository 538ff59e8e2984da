"""Hypotheses, experiments, learnings and events, a line each."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hypodb.cli import screen
from hypodb.store.records import Experiment, Hypothesis, Presence

if TYPE_CHECKING:
    from hypodb.store.journal import Event, Learning

_PRESENCE = {Presence.LEFT: "[left the file] ", Presence.NOT_A_RULE: "[not a rule] "}
_LEGEND = {"*": "* from history, so correlational", "~": "~ rests on a model-made check or verdict"}


def hypothesis_table(hypotheses: Sequence[Hypothesis]) -> None:
    rows = [
        (
            *(one.id, one.standing.status, f"{one.standing.confidence:.2f}", _finding(one), one.claim.domain),
            _PRESENCE.get(one.presence, "")
            + ("[outside] " if one.sources and one.sources[0].outside else "")
            + one.statement,
        )
        for one in hypotheses
    ]
    screen.table(("ID", "Status", "Conf", "Finding", "Domain", "Rule"), rows)
    for mark, meaning in _LEGEND.items():
        if any(mark in row[3] for row in rows):
            screen.row(meaning, "dim")


def _finding(hypothesis: Hypothesis) -> str:
    standing = hypothesis.standing
    return (standing.finding if standing.tally else "-") + "*" * standing.correlational + "~" * hypothesis.model_made


def experiment_table(experiments: Sequence[Experiment]) -> None:
    rows = [
        (
            one.id,
            one.hypothesis,
            screen.fit(one.design.method, 14),
            one.verdict or "open",
            one.evidence or one.design.measurement,
        )
        for one in experiments
    ]
    screen.table(("ID", "Rule", "Method", "Verdict", "Evidence"), rows)


def learning_table(learnings: Sequence["Learning"]) -> None:
    rows = [
        (
            *(f"{one.created_at:%Y-%m-%d}", screen.fit(one.type, 12), screen.fit(one.domain or "-", 16)),
            ("[archived] " if one.archived else "" if one.visibility == "agent" else f"[{one.visibility}] ")
            + one.insight
            + (f" ({one.evidence})" if one.evidence else ""),
        )
        for one in learnings
    ]
    screen.table(("Date", "Type", "Domain", "Learning"), rows)


def event_table(events: Sequence["Event"]) -> None:
    rows = [
        (
            *(f"{one.created_at:%Y-%m-%d %H:%M:%S}", screen.fit(one.category, 12), screen.fit(one.name, 32)),
            json.dumps(one.data, ensure_ascii=False),
        )
        for one in events
    ]
    screen.table(("Time (UTC)", "Category", "Event", "Data"), rows)

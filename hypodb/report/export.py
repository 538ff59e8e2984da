"""Hypotheses with all their evidence, as JSON data."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy.orm import Session

from hypodb.report.data import experiment_data, hypothesis_data
from hypodb.store.decisions import list_decisions
from hypodb.store.experiments import experiment_pairs, list_experiments
from hypodb.store.hypotheses import list_revisions
from hypodb.store.records import Experiment, Hypothesis
from hypodb.store.scores import current_readings


def export_data(session: Session, hypotheses: Sequence[Hypothesis]) -> list[dict[str, Any]]:
    readings, decisions = current_readings(session), list_decisions(session)
    return [
        {
            **hypothesis_data(one),
            "history": readings.get(one.revision_id),
            "revisions": [
                {
                    "revision": number,
                    "statement": statement,
                    "reason": reason,
                    "created_at": at.isoformat(timespec="seconds"),
                }
                for number, statement, reason, at in list_revisions(session, one)
            ],
            "experiment_log": [experiment_with_pairs(session, found) for found in list_experiments(session, one)],
            "decisions": [
                {
                    "action": action,
                    "accepted": accepted,
                    "reason": reason,
                    "created_at": at.isoformat(timespec="seconds"),
                }
                for owner, _, action, accepted, reason, at in decisions
                if owner == one.row_id
            ],
        }
        for one in hypotheses
    ]


def experiment_with_pairs(session: Session, experiment: Experiment) -> dict[str, Any]:
    pairs = experiment_pairs(session, experiment)
    return experiment_data(experiment) | {"pairs": [{"with": a._asdict(), "without": b._asdict()} for a, b in pairs]}

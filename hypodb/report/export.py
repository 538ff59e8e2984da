"""Hypotheses with all their evidence, as JSON data that can be imported again."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import InstrumentedAttribute, Session

from hypodb.report import exchange
from hypodb.report.data import experiment_data, hypothesis_data
from hypodb.store.balances import openings
from hypodb.store.experiments import experiment_pairs, list_experiments
from hypodb.store.models.decisions import DecisionRow
from hypodb.store.models.hypotheses import (
    ExperimentRow,
    FindingRow,
    PairRow,
    PlacementRow,
    RevisionRow,
    StandingRow,
    VerdictRow,
)
from hypodb.store.models.imports import BalanceRow
from hypodb.store.models.journal import LearningRow
from hypodb.store.models.trials import DraftRow
from hypodb.store.records import Experiment, Hypothesis
from hypodb.store.scores import current_readings

Data = dict[str, Any]


def export_data(session: Session, hypotheses: Sequence[Hypothesis]) -> list[Data]:
    export = _Export(session, hypotheses[0] if len(hypotheses) == 1 else None)
    return [export.hypothesis(one) for one in hypotheses]


def experiment_with_pairs(session: Session, experiment: Experiment) -> Data:
    pairs = experiment_pairs(session, experiment)
    return experiment_data(experiment) | {"pairs": [{"with": a._asdict(), "without": b._asdict()} for a, b in pairs]}


class _Export:
    """Each table is read once, however many hypotheses there are."""

    def __init__(self, session: Session, only: Hypothesis | None) -> None:
        self._session = session
        self._only = only and only.row_id
        self._readings, self._openings = current_readings(session), openings(session)
        self._revisions, self._placements, self._learnings = (
            self._rows(table, table.hypothesis_id) for table in (RevisionRow, PlacementRow, LearningRow)
        )
        self._findings, self._standings, self._balances, self._drafts, self._decisions = (
            self._rows(table, table.revision_id)
            for table in (FindingRow, StandingRow, BalanceRow, DraftRow, DecisionRow)
        )
        self._designs = self._rows(ExperimentRow, ExperimentRow.id)
        self._verdicts, self._pairs = (self._rows(table, table.experiment_id) for table in (VerdictRow, PairRow))
        self._experiments: dict[str, list[Experiment]] = defaultdict(list)
        for experiment in list_experiments(session, only):
            self._experiments[experiment.hypothesis].append(experiment)

    def hypothesis(self, one: Hypothesis) -> Data:
        revisions, experiments = self._revisions[one.row_id], self._experiments[one.id]
        concluded = {verdict.id: found.id for found in experiments for verdict in self._verdicts[found.row_id]}
        order = {concluded[verdict]: rank for rank, verdict in enumerate(sorted(concluded), 1)}
        return {
            **hypothesis_data(one),
            "created_at": revisions[0].created_at.isoformat(),
            "opening_balance": opening._asdict() if (opening := self._openings.get(one.revision_id)) else None,
            "history": self._readings.get(one.revision_id),
            "revisions": [self._revision(row, concluded) for row in revisions],
            "experiment_log": [self._experiment(found, order.get(found.id)) for found in experiments],
            "decisions": [
                _record(exchange.DecisionRecord, row, revision=revision.number)
                for revision in revisions
                for row in self._decisions[revision.id]
            ],
            "placements": [_record(exchange.PlacementRecord, row) for row in self._placements[one.row_id]],
            "learnings": [_record(exchange.LearningRecord, row) for row in self._learnings[one.row_id]],
        }

    def _revision(self, row: Any, concluded: dict[int, str]) -> Data:
        return _record(
            exchange.RevisionRecord,
            row,
            findings=[_record(exchange.FindingRecord, one) for one in self._findings[row.id]],
            standings=[
                _record(exchange.StandingRecord, one, experiment=concluded.get(one.verdict_id))
                for one in self._standings[row.id]
            ],
            balances=[_record(exchange.BalanceRecord, one) for one in self._balances[row.id]],
            drafts=[_record(exchange.DraftRecord, one) for one in self._drafts[row.id]],
        )

    def _experiment(self, experiment: Experiment, order: int | None) -> Data:
        [design], verdict = self._designs[experiment.row_id], next(iter(self._verdicts[experiment.row_id]), None)
        return experiment_data(experiment) | {
            "head": experiment.head,
            "designed_basis": design.tally,
            "verdict_at": verdict and verdict.created_at.isoformat(),
            "verdict_order": order,
            "prior": verdict and verdict.prior,
            "pairs": [_pair(row) for row in self._pairs[experiment.row_id]],
        }

    def _rows(self, table: Any, owner: InstrumentedAttribute[Any]) -> dict[int, list[Any]]:
        query = select(*(getattr(table, name) for name in table.__mapper__.attrs.keys()))  # noqa: SIM118
        grouped = defaultdict(list)
        for row in self._session.execute(query.where(self._belongs(table)).order_by(table.id)):
            grouped[getattr(row, owner.key)].append(row)
        return grouped

    def _belongs(self, table: Any) -> ColumnElement[bool]:
        if self._only is None:
            return true()
        revisions = select(RevisionRow.id).filter_by(hypothesis_id=self._only)
        experiments = select(ExperimentRow.id).where(ExperimentRow.revision_id.in_(revisions))
        owners: dict[str, Any] = {"hypothesis_id": [self._only], "revision_id": revisions, "experiment_id": experiments}
        name = next(name for name in owners if hasattr(table, name))
        condition: ColumnElement[bool] = getattr(table, name).in_(owners[name])
        return condition


def _record(shape: type[exchange.Record], row: Any, **given: object) -> Data:
    values = (given[name] if name in given else getattr(row, name) for name in shape.__struct_fields__)
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in zip(shape.__struct_encode_fields__, values, strict=True)
    }


def _pair(row: Any) -> Data:
    return {
        "with": {"episode": row.with_episode, "followed": row.with_followed, "receipt": row.with_receipt},
        "without": {"episode": row.without_episode, "followed": row.without_followed, "receipt": row.without_receipt},
        "basis": row.tally,
        "created_at": row.created_at.isoformat(),
    }

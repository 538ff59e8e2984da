"""Merging the experiments, verdicts and pairs that hypodb exported, so that none counts twice."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from hypodb.belief.tally import HISTORY, Tally
from hypodb.importing.ledger import Labels, Ledger, digest
from hypodb.importing.outcome import Outcome
from hypodb.report.exchange import ExperimentRecord, HypothesisRecord, PairRecord
from hypodb.store.connection import configured_prior
from hypodb.store.dump import catch_up_sequence
from hypodb.store.models.hypotheses import ExperimentRow, HypothesisRow, PairRow, RevisionRow, VerdictRow
from hypodb.store.models.trials import RunRow
from hypodb.text import count

_DESIGN = ("method", "measurement", "control", "pass_criteria", "fail_criteria", "head", "created_at")
_RUN = re.compile(r"(?:.*:)?run-([0-9]{1,9})")


@dataclass
class Merged:
    """A hypothesis of the file, and its rows here."""

    entry: HypothesisRecord
    row: HypothesisRow
    revisions: list[RevisionRow]
    new: bool
    changed: set[int] = field(default_factory=set)
    """The ids of the revisions that have news."""

    def revision_id(self, record: ExperimentRecord) -> int:
        return self.revisions[record.revision - 1].id


class Evidence:
    def __init__(self, session: Session, entries: Sequence[HypothesisRecord], ledger: Ledger, outcome: Outcome) -> None:
        self._session, self._ledger, self._outcome = session, ledger, outcome
        self._labels = Labels(session, ExperimentRow, (e.id for one in entries for e in one.experiment_log), outcome)
        self._stored = {row.label: row for row in session.scalars(select(ExperimentRow))}
        self._verdicts = {row.experiment_id: row for row in session.scalars(select(VerdictRow))}
        self._pairs: dict[int, list[tuple[str, str, str]]] = defaultdict(list)
        columns = (PairRow.experiment_id, PairRow.tally, PairRow.with_episode, PairRow.without_episode)
        for experiment_id, tally, with_episode, without_episode in session.execute(select(*columns)):
            self._pairs[experiment_id].append((tally, with_episode, without_episode))
        self._rows: dict[str, ExperimentRow] = {}
        self._own: set[tuple[int, str]] = set()
        self.new_verdicts: dict[str, VerdictRow] = {}
        """By their experiment's id in the file."""

    @property
    def labels(self) -> dict[str, str]:
        """Each experiment's id here, by its id in the file."""
        return {label: row.label for label, row in self._rows.items()}

    def admits(self, revision_id: int, tally: str | None) -> bool:
        """Where the store has gathered evidence of its own from a source, the file's could be the same episodes."""
        return tally is None or (revision_id, _source(tally)) not in self._own

    def store(self, merged: Sequence[Merged]) -> None:
        logs = ([(one, record) for record in one.entry.experiment_log] for one in merged)
        records = list(heapq.merge(*logs, key=lambda item: item[1].created_at))
        self._recognise(records)
        left: Counter[str] = Counter()
        for one, record in records:
            if not self.admits(one.revision_id(record), record.basis):
                left[one.row.label] += record.id not in self._rows
            elif record.id not in self._rows:
                self._add_experiment(one, record)
        self._session.flush()
        records = [item for item in records if self.admits(item[0].revision_id(item[1]), item[1].basis)]
        for one, record in sorted(records, key=lambda item: item[1].verdict_order or 0):
            self._add_verdict(one, record)
        pairs = ([(one, record, pair) for pair in record.pairs] for one, record in records)
        for one, record, pair in heapq.merge(*pairs, key=lambda item: item[2].created_at):
            self._add_pair(one, self._rows[record.id], pair)
        self._reserve_runs([pair for _, record in records for pair in record.pairs])
        self._session.flush()
        for label, number in (+left).items():
            reason = "this store has its own from the same source, and an episode counts once"
            self._outcome.repair(label, f"left out {count(number, 'experiment')} of the engine's: {reason}")

    def _recognise(self, records: Sequence[tuple[Merged, ExperimentRecord]]) -> None:
        known: dict[int, ExperimentRecord] = {}
        for one, record in records:
            found = self._stored.get(self._ledger.labels.get(_key(one, record), record.id))
            if found and (found.revision_id, found.created_at) == (one.revision_id(record), record.created_at):
                self._rows[record.id], known[found.id] = found, record
        revisions = {one.revision_id(record) for one, record in records}
        for row in (row for row in self._stored.values() if row.revision_id in revisions):
            twin, verdict = known.get(row.id), self._verdicts.get(row.id)
            theirs = {_pair_key(pair) for pair in twin.pairs} if twin else set()
            tallies = [pair[0] for pair in self._pairs[row.id] if pair not in theirs]
            tallies += [verdict.tally] if verdict and verdict.tally and twin is None else []
            self._own |= {(row.revision_id, _source(tally)) for tally in tallies}

    def _add_experiment(self, one: Merged, record: ExperimentRecord) -> None:
        design = {name: getattr(record, name) for name in _DESIGN}
        row = ExperimentRow(**self._labels.give(record.id), **design, tally=record.designed_basis)
        row.revision_id = one.revision_id(record)
        self._session.add(row)
        self._rows[record.id] = row
        if row.label != record.id:
            self._ledger.keep("exported experiments", _key(one, record), {"id": record.id}, row.label)
        self._news(one, row, "experiments")

    def _add_verdict(self, one: Merged, record: ExperimentRecord) -> None:
        row = self._rows[record.id]
        earlier = self._verdicts.get(row.id)
        if record.verdict and earlier and earlier.verdict != record.verdict:
            text = f"keeps the verdict that it has here ({earlier.verdict}); the file's is {record.verdict}"
            self._outcome.repair(row.label, text)
        elif record.verdict and earlier is None:
            self.new_verdicts[record.id] = VerdictRow(
                experiment_id=row.id,
                verdict=record.verdict,
                evidence=record.evidence or "",
                tally=None if record.verdict_by == "person" else record.basis,
                prior=configured_prior(self._session) if record.prior is None else record.prior,
                created_at=record.verdict_at or record.created_at,
            )
            self._session.add(self.new_verdicts[record.id])
            self._news(one, row, "verdicts")

    def _add_pair(self, one: Merged, row: ExperimentRow, pair: PairRecord) -> None:
        if _pair_key(pair) not in self._pairs[row.id]:
            arms = {"with": pair.with_rule, "without": pair.without_rule}
            seen = {f"{arm}_{name}": getattr(arms[arm], name) for arm in arms for name in arms[arm].__struct_fields__}
            owners = {"experiment_id": row.id, "revision_id": row.revision_id}
            self._session.add(PairRow(**owners, **seen, tally=pair.tally, created_at=pair.created_at))
            self._news(one, row, "pairs")

    def _reserve_runs(self, pairs: Sequence[PairRecord]) -> None:
        """A trial's episode is named after its run's row. Runs made here must not take the names of imported ones."""
        names = (arm.episode for pair in pairs for arm in (pair.with_rule, pair.without_rule))
        last = max((int(found[1]) for name in names if (found := _RUN.fullmatch(name))), default=0)
        if last > (self._session.scalar(select(func.max(RunRow.id))) or 0):
            self._session.add(RunRow(id=last, purpose="imported", agent="", failure="made elsewhere", result={}))
            self._session.flush()
            catch_up_sequence(self._session.connection(), RunRow.metadata.tables[RunRow.__tablename__])

    def _news(self, one: Merged, row: ExperimentRow, things: str) -> None:
        one.changed.add(row.revision_id)
        self._outcome.add(things)


def _key(one: Merged, record: ExperimentRecord) -> str:
    return digest("exported experiment", one.row.label, record.id, record.created_at)


def _pair_key(pair: PairRecord) -> tuple[str, str, str]:
    return pair.tally, pair.with_rule.episode, pair.without_rule.episode


def _source(tally: str) -> str:
    return tally if Tally.parse(tally).controlled else str(HISTORY)

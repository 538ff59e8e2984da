"""Merging hypotheses that hypodb exported: their revisions and logs. Their experiments are in `evidence`."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.importing.damage import storing
from hypodb.importing.hypotheses.evidence import Evidence, Merged
from hypodb.importing.ledger import Labels, Ledger, digest
from hypodb.importing.outcome import Outcome
from hypodb.importing.personal import records_for_team
from hypodb.report.exchange import HypothesisRecord, Record, RevisionRecord
from hypodb.store import views
from hypodb.store.hypotheses import get_hypothesis
from hypodb.store.models.decisions import DecisionRow
from hypodb.store.models.history import ReadingRow
from hypodb.store.models.hypotheses import RULE, FindingRow, HypothesisRow, PlacementRow, RevisionRow, StandingRow
from hypodb.store.models.imports import BalanceRow
from hypodb.store.models.journal import LearningRow
from hypodb.store.models.trials import DraftRow
from hypodb.store.scores import save_reading
from hypodb.store.standings import restate
from hypodb.text import one_line


def merge_hypotheses(session: Session, name: str, entries: Sequence[HypothesisRecord], shared: bool) -> Outcome:
    entries, notes = records_for_team(entries) if shared else (entries, [])
    with storing(name):
        outcome = _Merge(session, entries).run()
        session.flush()
    outcome.notes += notes
    return outcome


class _Merge:
    def __init__(self, session: Session, entries: Sequence[HypothesisRecord]) -> None:
        self._session, self._entries = session, entries
        self._outcome, self._ledger = Outcome("hypothesis export"), Ledger(session)
        self._labels = Labels(session, HypothesisRow, (entry.id for entry in entries), self._outcome)
        self._evidence = Evidence(session, entries, self._ledger, self._outcome)
        self._stored: dict[str, tuple[HypothesisRow, list[RevisionRow]]] = {}
        query = select(HypothesisRow, RevisionRow).join(RevisionRow).where(HypothesisRow.kind == RULE)
        for row, revision in session.execute(query.order_by(RevisionRow.id)):
            self._stored.setdefault(row.label, (row, []))[1].append(revision)
        self._decisions: list[list[DecisionRow]] = []
        self._times: dict[Any, dict[int, set[datetime]]] = {}

    def run(self) -> Outcome:
        merged = {entry.id: self._hypothesis(entry) for entry in self._entries}
        self._session.flush()
        for one in merged.values():
            self._link_parent(one, merged)
        self._evidence.store(list(merged.values()))
        for one in merged.values():
            self._logs(one)
        # `evolve --undo` takes the newest rows for the last answer, so decisions go in by time.
        self._session.add_all(heapq.merge(*self._decisions, key=lambda row: row.created_at))
        for one in merged.values():
            self._restate(one)
        self._ledger.save()
        return self._outcome

    def _hypothesis(self, entry: HypothesisRecord) -> Merged:
        key = digest("exported hypothesis", entry.id, entry.created_at, entry.revisions[0].statement)
        label = self._ledger.labels.get(key, entry.id)
        new = label not in self._stored or not _one_line_of_revisions(self._stored[label][1], entry.revisions)
        revisions: list[RevisionRow] = []
        if new:
            row = HypothesisRow(**self._labels.give(entry.id), created_at=entry.created_at)
            self._session.add(row)
            self._session.flush()
            self._outcome.add("hypotheses")
            if row.label != entry.id:
                self._ledger.keep("exported hypotheses", key, {"id": entry.id}, row.label)
        else:
            row, revisions = self._stored.pop(label)
        for record in entry.revisions[len(revisions) :]:
            revisions.append(self._add_revision(row, record, new))
        return Merged(entry, row, revisions, new)

    def _add_revision(self, hypothesis: HypothesisRow, record: RevisionRecord, new: bool) -> RevisionRow:
        before = None if new else get_hypothesis(self._session, hypothesis.label)
        fields = _fields(record, "findings", "standings", "balances", "drafts")
        row = RevisionRow(hypothesis_id=hypothesis.id, **fields | {"statement": one_line(record.statement)})
        self._add(row, "revisions" if record.number > 1 else "")
        if before:
            views.show_revision(self._session, before, row, everywhere=True)
        return row

    def _link_parent(self, one: Merged, merged: dict[str, Merged]) -> None:
        if one.new and one.entry.parent:
            parent = merged.get(one.entry.parent)
            if parent and parent.row.id < one.row.id:
                one.row.parent_id = parent.row.id
            else:
                self._outcome.repair(one.row.label, "its parent is not before it in the file, so it has none here")

    def _logs(self, one: Merged) -> None:
        entry, owner = one.entry, {"hypothesis_id": one.row.id}
        for placement in self._news(PlacementRow, owner, entry.placements, later=True):
            fields = _fields(placement) | {"sources": msgspec.to_builtins(placement.sources)}
            self._add(PlacementRow(**owner, **fields), "" if one.new else "placements")
        for learning in self._news(LearningRow, owner, entry.learnings):
            self._add(LearningRow(**owner, **_fields(learning)), "learnings")
        for record, revision in zip(entry.revisions, one.revisions, strict=False):
            self._revision_logs(one, record, revision.id)
        current = one.revisions[entry.revision - 1].id
        if entry.history is not None and not self._stored_times(ReadingRow, {"revision_id": current}):
            # In no known state, so the next run scores history again, as the scores do not travel.
            save_reading(self._session, current, "", entry.history)
            self._outcome.add("readings", 0 if one.new else 1)

    def _revision_logs(self, one: Merged, record: RevisionRecord, revision_id: int) -> None:
        owner, before = {"revision_id": revision_id}, self._outcome.added.total()
        for finding in self._news(FindingRow, owner, record.findings):
            if self._evidence.admits(revision_id, finding.tally):
                self._add(FindingRow(**owner, **_fields(finding)), "findings")
        for balance in self._news(BalanceRow, owner, record.balances, later=True):
            includes = sorted(self._evidence.labels.get(label, label) for label in balance.includes)
            self._add(BalanceRow(**owner, **_fields(balance) | {"includes": includes}), "opening balances")
        decisions = [decision for decision in one.entry.decisions if decision.revision == record.number]
        decisions = self._news(DecisionRow, owner, decisions)
        self._decisions.append([DecisionRow(**owner, **_fields(decision, "revision")) for decision in decisions])
        self._outcome.add("decisions", len(decisions))
        for draft in self._news(DraftRow, owner, record.drafts):
            self._add(DraftRow(**owner, **_fields(draft)), "drafts")
        if self._outcome.added.total() > before or one.new:
            one.changed.add(revision_id)
        for standing in self._news(StandingRow, owner, record.standings) if revision_id in one.changed else ():
            verdict = self._evidence.new_verdicts.pop(standing.experiment or "", None)
            if verdict or standing.experiment is None:
                self._add(
                    StandingRow(**owner, **_fields(standing, "experiment"), verdict_id=verdict and verdict.id), ""
                )

    def _restate(self, one: Merged) -> None:
        """The file's standings are history. The current one always follows from the evidence."""
        standings = {row: restate(self._session, row, learn=False) for row in sorted(one.changed)}
        if one.new and one.entry.revision < len(one.revisions):
            self._outcome.repair(one.row.label, "is at its newest revision, though its checkout held an earlier one")
        elif one.new:
            entry, now = one.entry, standings[one.revisions[-1].id]
            counters = now.evidence_for, now.evidence_against
            same = (entry.status, entry.evidence_for, entry.evidence_against) == (now.status, *counters)
            if not same or (any(counters) and not math.isclose(entry.confidence, now.confidence)):
                text = f"its evidence gives {now.status} at {now.confidence:.3f}, and not the figures in the file"
                self._outcome.repair(one.row.label, text)

    def _add(self, row: object, things: str) -> None:
        self._session.add(row)
        self._outcome.add(things, 1 if things else 0)

    def _news(self, table: Any, owner: dict[str, int], records: Iterable[Any], later: bool = False) -> list[Any]:
        """A row is known by its time. With `later`, the newest row is a state that an older one must not replace."""
        times = self._stored_times(table, owner)
        if later and times:
            return [record for record in records if record.created_at > max(times)]
        return [record for record in records if record.created_at not in times]

    def _stored_times(self, table: Any, owner: dict[str, int]) -> set[datetime]:
        [(column, owner_id)] = owner.items()
        if table not in self._times:
            self._times[table] = defaultdict(set)
            for found, time in self._session.execute(select(getattr(table, column), table.created_at)):
                self._times[table][found].add(time)
        return self._times[table][owner_id]


def _one_line_of_revisions(stored: Sequence[RevisionRow], records: Sequence[RevisionRecord]) -> bool:
    """Either may be ahead. Where they have parted ways, they are two hypotheses."""
    both = zip(stored, records, strict=False)
    return all((a.statement, a.check) == (one_line(b.statement), b.check) for a, b in both)


def _fields(record: Record, *but: str) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(record).items() if name not in but}

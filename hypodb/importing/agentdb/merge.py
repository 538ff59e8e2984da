"""agentdb's hypotheses and experiments."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from hypodb.belief.confidence import Verdict
from hypodb.importing.agentdb.belief import Belief, settle
from hypodb.importing.agentdb.cells import Cells, parse_time
from hypodb.importing.agentdb.file import Tables
from hypodb.importing.agentdb.journal import store_journal
from hypodb.importing.ledger import Labels, Ledger, digest
from hypodb.importing.outcome import Outcome
from hypodb.rules.classify import DOMAINS
from hypodb.rules.dedupe import statement_key
from hypodb.rules.entering import parse_source
from hypodb.rules.linking import says_the_same
from hypodb.rules.overrides import load_overrides
from hypodb.rules.seeding import claim_of, plan_seeding, survey
from hypodb.store.connection import configured_prior
from hypodb.store.hypotheses import list_hypotheses, placement_row, revision_row
from hypodb.store.models.hypotheses import RULE, ExperimentRow, HypothesisRow, RevisionRow, VerdictRow
from hypodb.store.records import Presence
from hypodb.text import one_line, shorten
from hypodb.workspace.project import Project

_ASIDE = "so it is only kept in `imported_rows`"
_LONGEST = 10_000


@dataclass
class _Arrival:
    """A hypothesis of the file, and the revision here that has its words."""

    key: str
    revision: RevisionRow
    belief: Belief
    news: bool


@dataclass
class _Import:
    session: Session
    project: Project
    ledger: Ledger
    outcome: Outcome
    arrivals: dict[str, list[_Arrival]] = field(default_factory=lambda: defaultdict(list))
    """By the id that the file gives them."""


def merge_agentdb(session: Session, project: Project, source: Tables) -> Outcome:
    run = _Import(session, project, Ledger(session), Outcome(source.kind))
    tables = dict(source.rows)
    _Hypotheses(run, [Cells(row) for row in tables.pop("hypotheses", ())]).store()
    _Experiments(run, [Cells(row) for row in tables.pop("experiments", ())]).store()
    for arrivals in run.arrivals.values():
        for arrival in (one for one in arrivals if one.news):
            settle(session, arrival.revision.id, arrival.belief, run.outcome)
    store_journal(session, tables, run.ledger, run.outcome)
    if kept := run.ledger.save():
        run.outcome.notes += source.notes
        run.outcome.add("changed rows", 0 if run.outcome.added else kept)
    return run.outcome


def _set_aside(run: _Import, table: str, cells: Cells, label: str, reason: str) -> None:
    if run.ledger.keep(table, digest(table, label), cells.data):
        run.outcome.add("other rows")
        run.outcome.repair(label, f"{reason}, {_ASIDE}")


class _Hypotheses:
    def __init__(self, run: _Import, rows: list[Cells]) -> None:
        self._run, self._rows = run, rows
        self._labels = Labels(run.session, HypothesisRow, (_id(cells, "id") for cells in rows), run.outcome)
        self._overrides = load_overrides(run.project.root)
        self._versions = run.ledger.versions("hypotheses")
        self._claimed = {run.ledger.labels.get(key) for key in self._versions}
        self._revisions: dict[str, list[RevisionRow]] = defaultdict(list)
        query = select(HypothesisRow.label, RevisionRow).join(RevisionRow).where(HypothesisRow.kind == RULE)
        for label, revision in run.session.execute(query.order_by(RevisionRow.id)):
            self._revisions[label].append(revision)
        self._first = {statement_key(all_[-1].statement): label for label, all_ in reversed(self._revisions.items())}
        self._added: dict[str, RevisionRow] = {}

    def store(self) -> None:
        for position, cells in enumerate(self._rows, 1):
            wanted, statement = _id(cells, "id"), one_line(cells.text("statement"))
            if not isinstance(cells.data.get("statement"), str) or not 0 < len(statement) <= _LONGEST:
                problem = (
                    f"its statement is over {_LONGEST:,} characters" if statement[_LONGEST:] else "has no statement"
                )
                _set_aside(self._run, "hypotheses", cells, wanted or f"hypotheses row {position}", problem)
            else:
                self._arrive(cells, wanted, statement)
        if self._added:
            self._take_checks_from_files()

    def _arrive(self, cells: Cells, wanted: str, statement: str) -> None:
        run, key = self._run, digest("hypotheses", wanted, statement_key(statement))
        label = run.ledger.labels.get(key) or self._adopt(wanted, statement) or self._add(cells, wanted, statement)
        self._claimed.add(label)
        revisions = self._revisions[label]
        revision = next((one for one in reversed(revisions) if says_the_same(one.statement, statement)), revisions[0])
        news = run.ledger.keep("hypotheses", key, cells.data, label)
        versions = self._versions.setdefault(key, [])
        versions += [cells.data] if news else []
        newest = max(reversed(versions), key=_age)
        if news:
            run.outcome.repair(label, *cells.repairs)
            if newest is not cells.data:
                run.outcome.repair(label, "a later version of it has been imported, and its figures stand")
            elif revision is not revisions[-1]:
                run.outcome.repair(label, f"has been reworded here, so the news went to revision {revision.number}")
        others = [one for one in run.arrivals[wanted] if one.key != key]
        news = news or any(one.news for one in run.arrivals[wanted] if one.key == key)
        run.arrivals[wanted] = [*others, _Arrival(key, revision, Belief(label, Cells(newest)), news)]

    def _adopt(self, wanted: str, statement: str) -> str | None:
        """The same id with the same words is the same hypothesis, unless another row has been given that id."""
        label = self._labels.spelled(wanted)
        same = any(says_the_same(one.statement, statement) for one in self._revisions.get(label, ()))
        return label if same and label not in self._claimed else None

    def _add(self, cells: Cells, wanted: str, statement: str) -> str:
        session, domain = self._run.session, cells.word("domain")
        claim = claim_of(statement, self._overrides, domain=domain if domain in DOMAINS else None)
        if domain != claim.domain:
            had = f"hypodb has no domain {shorten(domain, 30)!r}" if domain else "had no domain"
            cells.repairs.append(f"{had}; its words give {claim.domain}")
        created = cells.time("created_at") or datetime.now(UTC)
        session.add(row := HypothesisRow(**self._labels.give(wanted), created_at=created))
        session.flush()
        sources = [parse_source(source, self._run.project.root)] if (source := cells.text("source")) else []
        revision, placement = revision_row(row.id, 1, claim, "imported"), placement_row(row.id, Presence.ADDED, sources)
        revision.created_at = placement.created_at = created
        session.add_all([revision, placement])
        if (twin := self._first.setdefault(statement_key(statement), row.label)) != row.label:
            cells.repairs.append(f"says the same as {twin}; both are kept")
        self._revisions[row.label].append(revision)
        self._added[row.label] = revision
        self._run.outcome.add("hypotheses")
        return row.label

    def _take_checks_from_files(self) -> None:
        """A rule's check can depend on where it stands. With that check from the start, seeding need not revise it."""
        hypotheses = list_hypotheses(self._run.session)
        for hypothesis, claim, _ in plan_seeding(survey(self._run.project, hypotheses), hypotheses).revised:
            if (row := self._added.get(hypothesis.id)) and claim.statement == row.statement:
                fresh = revision_row(row.hypothesis_id, 1, claim, row.reason)
                row.check, row.check_origin = fresh.check, fresh.check_origin


class _Experiments:
    def __init__(self, run: _Import, rows: list[Cells]) -> None:
        self._run, self._rows = run, rows
        self._labels = Labels(run.session, ExperimentRow, (_id(cells, "id") for cells in rows), run.outcome)
        self._claimed = {run.ledger.labels.get(key) for key in run.ledger.versions("experiments")}
        query = select(ExperimentRow, VerdictRow).outerjoin(VerdictRow)
        self._stored: dict[str, tuple[ExperimentRow, VerdictRow | None]] = {
            row.label: (row, verdict) for row, verdict in run.session.execute(query)
        }
        self._nameless: Counter[str] = Counter()

    def store(self) -> None:
        found = []
        for position, cells in enumerate(self._rows, 1):
            owner = _id(cells, "hypothesis_id")
            arrivals = self._run.arrivals.get(owner, []) if owner else []
            if len(arrivals) == 1:
                found.append((cells, arrivals[0], *self._find(cells, arrivals[0])))
            else:
                where = "more than once" if arrivals else "nowhere"
                problem = f"the file has its hypothesis {shorten(owner, 40)} {where}" if owner else "has no hypothesis"
                _set_aside(self._run, "experiments", cells, _id(cells, "id") or f"experiments row {position}", problem)
        self._run.session.flush()
        for cells, arrival, label, news in found:
            if news:
                arrival.news = True
                self._give_verdict(cells, label, arrival.belief)
                self._run.outcome.repair(label, *cells.repairs)

    def _find(self, cells: Cells, arrival: _Arrival) -> tuple[str, bool]:
        wanted, design = _id(cells, "id"), {name: cells.text(name) for name in ("method", "measurement")}
        key = digest("experiments", arrival.key, wanted, design)
        if not wanted:
            self._nameless[key] += 1
            key = digest(key, self._nameless[key])
        label = self._run.ledger.labels.get(key) or self._adopt(wanted, arrival, design)
        label = label or self._add(cells, wanted, arrival, design)
        self._claimed.add(label)
        return label, self._run.ledger.keep("experiments", key, cells.data, label)

    def _adopt(self, wanted: str, arrival: _Arrival, design: dict[str, str]) -> str | None:
        row, _ = self._stored.get(wanted, (None, None))
        if row is None or wanted in self._claimed or row.tally:
            return None
        same = self._run.session.get_one(RevisionRow, row.revision_id).hypothesis_id == arrival.revision.hypothesis_id
        return wanted if same and all(getattr(row, name) == text for name, text in design.items()) else None

    def _add(self, cells: Cells, wanted: str, arrival: _Arrival, design: dict[str, str]) -> str:
        row = ExperimentRow(
            **self._labels.give(wanted),
            **design,
            **{name: cells.text(name) for name in ("control", "pass_criteria", "fail_criteria")},
            revision_id=arrival.revision.id,
            # No known commit: an observational experiment then tells new work from old by its date.
            head="",
            created_at=cells.time("created_at") or datetime.now(UTC),
        )
        cells.repairs += [f"has no {name}" for name, text in design.items() if not text]
        self._run.session.add(row)
        self._stored[row.label] = row, None
        self._run.outcome.add("experiments")
        return row.label

    def _give_verdict(self, cells: Cells, label: str, belief: Belief) -> None:
        (row, earlier), verdict = self._stored[label], cells.word("verdict")
        if verdict not in list(Verdict):
            cells.repairs += [f"{shorten(verdict, 30)!r} is no verdict, so it is open"] if verdict else []
            return
        evidence = " Result: ".join(dict.fromkeys(filter(None, (cells.text("evidence"), cells.text("result")))))
        if earlier is None:
            prior = configured_prior(self._run.session)
            earlier = VerdictRow(experiment_id=row.id, verdict=verdict, evidence=evidence, prior=prior)
            # agentdb does not say when a verdict was given.
            earlier.created_at = row.created_at
            self._run.session.add(earlier)
            self._stored[label] = row, earlier
            belief.last_verdicts[row.revision_id] = earlier
            self._run.outcome.add("verdicts")
        elif (earlier.verdict, earlier.evidence) != (verdict, evidence):
            theirs = f"the file's is {verdict}" if earlier.verdict != verdict else "the file has other evidence for it"
            cells.repairs.append(f"keeps the verdict that it has here ({earlier.verdict}); {theirs}")
        if earlier.verdict == verdict and earlier.tally is None:
            belief.includes.add(label)


def _id(cells: Cells, name: str) -> str:
    return one_line(cells.raw(name))


def _age(data: dict[str, Any]) -> tuple[datetime, int]:
    cells = Cells(data)
    verdicts = sum(cells.count(name) or 0 for name in ("evidence_for", "evidence_against"))
    return parse_time(cells.raw("updated_at")) or datetime.min.replace(tzinfo=UTC), verdicts

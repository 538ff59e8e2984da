"""agentdb's hypotheses."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select

from hypodb.importing.agentdb.arrivals import Arrival, Import, set_aside
from hypodb.importing.agentdb.belief import Belief
from hypodb.importing.agentdb.cells import Cells, parse_time
from hypodb.importing.ledger import Labels, digest
from hypodb.rules.classify import DOMAINS
from hypodb.rules.dedupe import statement_key
from hypodb.rules.entering import parse_source
from hypodb.rules.linking import says_the_same
from hypodb.rules.overrides import load_overrides
from hypodb.rules.seeding import claim_of, plan_seeding, survey
from hypodb.store.hypotheses import list_hypotheses, placement_row, revision_row
from hypodb.store.models.hypotheses import RULE, HypothesisRow, RevisionRow
from hypodb.store.records import Presence
from hypodb.text import one_line, shorten

_LONGEST = 10_000


class Hypotheses:
    def __init__(self, run: Import, rows: list[Cells]) -> None:
        self._run, self._rows = run, rows
        self._labels = Labels(run.session, HypothesisRow, (cells.id("id") for cells in rows), run.outcome)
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
            wanted, statement = cells.id("id"), one_line(cells.text("statement"))
            if not isinstance(cells.data.get("statement"), str) or not 0 < len(statement) <= _LONGEST:
                problem = (
                    f"its statement is over {_LONGEST:,} characters" if statement[_LONGEST:] else "has no statement"
                )
                set_aside(self._run, "hypotheses", cells, wanted or f"hypotheses row {position}", problem)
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
        run.arrivals[wanted] = [*others, Arrival(key, revision, Belief(label, Cells(newest)), news)]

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


def _age(data: dict[str, Any]) -> tuple[datetime, int]:
    cells = Cells(data)
    verdicts = sum(cells.count(name) or 0 for name in ("evidence_for", "evidence_against"))
    return parse_time(cells.raw("updated_at")) or datetime.min.replace(tzinfo=UTC), verdicts

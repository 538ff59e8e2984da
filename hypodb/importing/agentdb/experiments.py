"""agentdb's experiments and their verdicts."""

from collections import Counter
from datetime import UTC, datetime

from sqlalchemy import select

from hypodb.belief.confidence import Verdict
from hypodb.importing.agentdb.arrivals import Arrival, Import, set_aside
from hypodb.importing.agentdb.belief import Belief
from hypodb.importing.agentdb.cells import Cells
from hypodb.importing.ledger import Labels, digest
from hypodb.store.connection import configured_prior
from hypodb.store.models.hypotheses import ExperimentRow, RevisionRow, VerdictRow
from hypodb.text import shorten


class Experiments:
    def __init__(self, run: Import, rows: list[Cells]) -> None:
        self._run, self._rows = run, rows
        self._labels = Labels(run.session, ExperimentRow, (cells.id("id") for cells in rows), run.outcome)
        self._claimed = {run.ledger.labels.get(key) for key in run.ledger.versions("experiments")}
        query = select(ExperimentRow, VerdictRow).outerjoin(VerdictRow)
        self._stored: dict[str, tuple[ExperimentRow, VerdictRow | None]] = {
            row.label: (row, verdict) for row, verdict in run.session.execute(query)
        }
        self._nameless: Counter[str] = Counter()

    def store(self) -> None:
        found = []
        for position, cells in enumerate(self._rows, 1):
            owner = cells.id("hypothesis_id")
            arrivals = self._run.arrivals.get(owner, []) if owner else []
            if len(arrivals) == 1:
                found.append((cells, arrivals[0], *self._find(cells, arrivals[0])))
            else:
                where = "more than once" if arrivals else "nowhere"
                problem = f"the file has its hypothesis {shorten(owner, 40)} {where}" if owner else "has no hypothesis"
                set_aside(self._run, "experiments", cells, cells.id("id") or f"experiments row {position}", problem)
        self._run.session.flush()
        for cells, arrival, label, news in found:
            if news:
                arrival.news = True
                self._give_verdict(cells, label, arrival.belief)
                self._run.outcome.repair(label, *cells.repairs)

    def _find(self, cells: Cells, arrival: Arrival) -> tuple[str, bool]:
        wanted, design = cells.id("id"), {name: cells.text(name) for name in ("method", "measurement")}
        key = digest("experiments", arrival.key, wanted, design)
        if not wanted:
            self._nameless[key] += 1
            key = digest(key, self._nameless[key])
        label = self._run.ledger.labels.get(key) or self._adopt(wanted, arrival, design)
        label = label or self._add(cells, wanted, arrival, design)
        self._claimed.add(label)
        return label, self._run.ledger.keep("experiments", key, cells.data, label)

    def _adopt(self, wanted: str, arrival: Arrival, design: dict[str, str]) -> str | None:
        row, _ = self._stored.get(wanted, (None, None))
        if row is None or wanted in self._claimed or row.tally:
            return None
        same = self._run.session.get_one(RevisionRow, row.revision_id).hypothesis_id == arrival.revision.hypothesis_id
        return wanted if same and all(getattr(row, name) == text for name, text in design.items()) else None

    def _add(self, cells: Cells, wanted: str, arrival: Arrival, design: dict[str, str]) -> str:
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

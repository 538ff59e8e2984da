"""What one import has found so far."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from hypodb.importing.agentdb.belief import Belief
from hypodb.importing.agentdb.cells import Cells
from hypodb.importing.ledger import Ledger, digest
from hypodb.importing.outcome import Outcome
from hypodb.store.models.hypotheses import RevisionRow
from hypodb.workspace.project import Project

_ASIDE = "so it is only kept in `imported_rows`"


@dataclass
class Arrival:
    """A hypothesis of the file, and the revision here that has its words."""

    key: str
    revision: RevisionRow
    belief: Belief
    news: bool


@dataclass
class Import:
    session: Session
    project: Project
    ledger: Ledger
    outcome: Outcome
    arrivals: dict[str, list[Arrival]] = field(default_factory=lambda: defaultdict(list))
    """By the id that the file gives them."""


def set_aside(run: Import, table: str, cells: Cells, label: str, reason: str) -> None:
    if run.ledger.keep(table, digest(table, label), cells.data):
        run.outcome.add("other rows")
        run.outcome.repair(label, f"{reason}, {_ASIDE}")

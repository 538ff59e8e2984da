"""Merging agentdb's tables into a store."""

from sqlalchemy.orm import Session

from hypodb.importing.agentdb.arrivals import Import
from hypodb.importing.agentdb.belief import settle
from hypodb.importing.agentdb.cells import Cells
from hypodb.importing.agentdb.experiments import Experiments
from hypodb.importing.agentdb.file import Tables
from hypodb.importing.agentdb.hypotheses import Hypotheses
from hypodb.importing.agentdb.journal import store_journal
from hypodb.importing.ledger import Ledger
from hypodb.importing.outcome import Outcome
from hypodb.workspace.project import Project


def merge_agentdb(session: Session, project: Project, source: Tables) -> Outcome:
    run = Import(session, project, Ledger(session), Outcome(source.kind))
    tables = dict(source.rows)
    Hypotheses(run, [Cells(row) for row in tables.pop("hypotheses", ())]).store()
    Experiments(run, [Cells(row) for row in tables.pop("experiments", ())]).store()
    for arrivals in run.arrivals.values():
        for arrival in (one for one in arrivals if one.news):
            settle(session, arrival.revision.id, arrival.belief, run.outcome)
    store_journal(session, tables, run.ledger, run.outcome)
    if kept := run.ledger.save():
        run.outcome.notes += source.notes
        run.outcome.add("changed rows", 0 if run.outcome.added else kept)
    return run.outcome

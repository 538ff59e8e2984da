"""agentdb's learnings, events, checkpoints and errors, and the tables that hypodb has no use for."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from hypodb.importing.agentdb.cells import Cells, parse_time
from hypodb.importing.ledger import Ledger, digest
from hypodb.importing.outcome import Outcome
from hypodb.store.journal import CHECKPOINT, FOR_AGENTS, parse_data
from hypodb.store.models.journal import EventRow, LearningRow
from hypodb.text import count, shorten

_TYPES = ("failure", "pattern", "gotcha", "preference")
_SAME_LEARNING = ("label", "type", "insight")
Fields = dict[str, Any]


def store_journal(session: Session, tables: Mapping[str, list[Any]], ledger: Ledger, outcome: Outcome) -> None:
    _store_learnings(session, [Cells(row) for row in tables.get("learnings", ())], ledger, outcome)
    unused: Counter[str] = Counter()
    for table, rows in tables.items():
        if table in _EVENTS:
            _store_events(session, table, rows, ledger, outcome)
        elif table != "learnings":
            unused[table] = sum(ledger.keep(table, digest(table), Cells(row).data) for row in rows)
    if unused := +unused:
        outcome.add("other rows", unused.total())
        listed = ", ".join(f"{shorten(table, 40)} ({count(number, 'row')})" for table, number in unused.items())
        outcome.notes.append(f"Not used, but kept in `imported_rows`, which `hypodb export` shows: {listed}.")


def _store_learnings(session: Session, rows: list[Cells], ledger: Ledger, outcome: Outcome) -> None:
    stored = session.scalars(select(LearningRow).order_by(LearningRow.id))
    known = {tuple(getattr(row, name) for name in _SAME_LEARNING): row for row in stored if row.hypothesis_id is None}
    for position, cells in enumerate(rows, 1):
        fields = _learning(cells)
        same = tuple(fields[name] for name in _SAME_LEARNING)
        if not ledger.keep("learnings", digest("learnings", same), cells.data):
            continue
        name, earlier = fields["label"] or f"learnings row {position}", known.get(same)
        if not fields["insight"]:
            outcome.add("other rows")
            outcome.repair(name, "has no insight, so it is only kept in `imported_rows`")
        # Each use of a learning changes its row in agentdb, and that is no new learning.
        elif earlier is None or any(getattr(earlier, field) != value for field, value in fields.items()):
            created = earlier.created_at if earlier else cells.time("ts") or datetime.now(UTC)
            known[same] = LearningRow(**fields, created_at=created)
            session.add(known[same])
            outcome.add("changed rows" if earlier else "learnings")
            outcome.repair(name, *cells.repairs)


def _learning(cells: Cells) -> Fields:
    kind = cells.word("type")
    if kind not in _TYPES:
        cells.repairs.append(f"its type is {f'{shorten(kind, 30)!r}' if kind else 'missing'}, and became pattern")
    return {
        "label": cells.id("id") or None,
        "type": kind if kind in _TYPES else "pattern",
        "insight": cells.text("insight"),
        "evidence": cells.text("evidence"),
        "domain": cells.word("domain") or None,
        "visibility": cells.word("visibility") or FOR_AGENTS,
        "sensitivity": cells.word("sensitivity") or "low",
        "archived": bool(cells.data.get("archived_at")),
    }


def _store_events(session: Session, table: str, rows: list[Any], ledger: Ledger, outcome: Outcome) -> None:
    events, copies = [], Counter[str]()
    for position, cells in enumerate(map(Cells, rows), 1):
        fields = _EVENTS[table](cells)
        # agentdb has rewritten its times in another spelling, and rows without an id can repeat.
        same = digest(table, cells.raw("id"), parse_time(cells.raw("ts")), fields)
        copies[same] += 1
        known = ledger.knows(key := digest(same, copies[same]))
        if ledger.keep(table, key, cells.data) and not known:
            extra = {"agent": cells.text("agent") or None, "session_id": cells.text("session_id") or None}
            created = cells.time("ts") or datetime.now(UTC)
            events.append({**fields, **extra, "duration_ms": cells.count("duration_ms"), "created_at": created})
            outcome.repair(f"{table} row {position}", *cells.repairs)
    if events:
        session.connection().execute(insert(EventRow), events)
    outcome.add("events", len(events))


def _event(cells: Cells) -> Fields:
    metadata = cells.raw("metadata")
    # agentdb's default, quotes and all.
    data = {} if metadata == "'{}'" else parse_data(metadata)
    return {"category": cells.word("category") or "command", "name": cells.text("event") or "unnamed", "data": data}


def _context(cells: Cells) -> Fields:
    name = cells.word("type") or "context"
    return {
        "category": "session" if name == CHECKPOINT else "agent",
        "name": name,
        "data": parse_data(cells.raw("content")),
    }


def _error(cells: Cells) -> Fields:
    data = {name: text for name in ("error", "file", "context", "domain") if (text := cells.raw(name))}
    return {"category": "error", "name": cells.text("tool") or "unnamed", "data": data}


_EVENTS: dict[str, Callable[[Cells], Fields]] = {"events": _event, "context": _context, "errors": _error}

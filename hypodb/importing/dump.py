"""Restoring a dump. Rows keep their ids, since plans, scans and pairs refer to them from inside their data."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Table
from sqlalchemy.orm import Session

from hypodb.errors import HypodbError
from hypodb.importing.dump_file import insert_rows
from hypodb.importing.exported_file import damaged, storing
from hypodb.importing.ledger import digest
from hypodb.importing.outcome import Outcome
from hypodb.report.dossier import gather
from hypodb.store.dump import Rows, catch_up_sequence, dumped_tables, table_rows
from hypodb.store.experiments import list_experiments
from hypodb.store.models import all_tables

_LOOSE = ("events", "learnings", "imported_rows", "projects")
"""Nothing refers to their rows, so those can be told by their content and take new ids."""
Row = tuple[Any, ...]


def store(session: Session, name: str, tables: Rows) -> Outcome:
    connection, outcome = session.connection(), Outcome("dump")
    fixed = [table for table in dumped_tables(all_tables()) if table.name not in _LOOSE]
    news = _news(connection, fixed, tables, name)
    with storing(name):
        for table in dumped_tables(all_tables()):
            if table in news:
                added = _insert(connection, table, news[table])
            else:
                added = _append(connection, table, tables[table.name], name)
            outcome.add(table.name.replace("_", " "), added)
    if outcome.added:
        _require_readable(session, name)
    return outcome


def _news(connection: Connection, fixed: Sequence[Table], tables: Rows, name: str) -> dict[Table, list[Row]]:
    """The rows that the store lacks. One of the two must be an earlier state of the other."""
    news, store_is_ahead = {}, False
    for table in fixed:
        at = [table.columns.keys().index(column.name) for column in table.primary_key]
        stored = {tuple(row[i] for i in at): row for row in table_rows(connection, table)}
        rows = tables[table.name]
        news[table] = [row for row in rows if stored.get(tuple(row[i] for i in at)) != row] if stored else rows
        store_is_ahead |= len(stored) > len(rows) - len(news[table])
    if store_is_ahead and any(news.values()):
        remedy = "Import it into an empty store, or merge with `hypodb hypothesis export --format json` instead."
        raise HypodbError(f"This store has work of its own, whose ids clash with those in {name}", remedy)
    return news


def _insert(connection: Connection, table: Table, rows: Sequence[Row]) -> int:
    insert_rows(connection, table, table.columns.keys(), rows)
    if rows:
        catch_up_sequence(connection, table)
    return len(rows)


def _append(connection: Connection, table: Table, rows: Sequence[Row], name: str) -> int:
    stored, names = list(table_rows(connection, table)), table.columns.keys()
    if not stored:
        return _insert(connection, table, rows)
    if table.name == "projects":
        first = names.index("first_commit")
        if rows and rows[0][first] != stored[0][first]:
            raise HypodbError(f"{name} is a dump of another project", "Give that project a database of its own.")
        return 0
    known, news = Counter(digest(row[1:]) for row in stored), []
    for row in rows:
        known[content := digest(row[1:])] -= 1
        news += [row[1:]] if known[content] < 0 else []
    insert_rows(connection, table, names[1:], news)
    return len(news)


def _require_readable(session: Session, name: str) -> None:
    """Values of the right type can still be nonsense, and a store cannot unlearn a row."""
    try:
        gather(session)
        list_experiments(session)
    except (HypodbError, LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise damaged(name, f"its rows cannot be read back ({getattr(error, 'cause', error)})") from error

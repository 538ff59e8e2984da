"""Restoring a dump. Rows keep their ids, since plans, scores and pairs refer to them from inside their data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import Any

import msgspec
from sqlalchemy import Connection, Table
from sqlalchemy.orm import Session

from hypodb.errors import HypodbError
from hypodb.importing.damage import damaged, storing
from hypodb.importing.dump.file import insert_rows
from hypodb.importing.ledger import digest
from hypodb.importing.outcome import Outcome
from hypodb.importing.personal import tables_for_team
from hypodb.report.dossier import gather
from hypodb.store.decisions import changes_of, list_decisions
from hypodb.store.dump import Rows, catch_up_sequence, dumped_tables, table_rows
from hypodb.store.experiments import list_experiments
from hypodb.store.models import all_tables
from hypodb.workspace.paths import stays_inside

_LOOSE = ("events", "learnings", "imported_rows", "projects")
"""Nothing refers to their rows, so those can be told by their content and take new ids."""
Row = tuple[Any, ...]


def restore(session: Session, name: str, tables: Rows, shared: bool) -> Outcome:
    connection, outcome = session.connection(), Outcome("dump")
    if shared:
        with _reading(name):
            tables, outcome.notes = tables_for_team(tables)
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
        with _reading(name):
            _read_back(session)
    return outcome


def _news(connection: Connection, fixed: Sequence[Table], tables: Rows, name: str) -> dict[Table, list[Row]]:
    """The rows that the store lacks. One of the two must be an earlier state of the other."""
    news, store_is_ahead = {}, False
    for table in fixed:
        at = [table.columns.keys().index(column.name) for column in table.primary_key]
        # A team's store holds only some of a decision's files, and it is the same decision.
        compared = [i for i, column in enumerate(table.columns) if (table.name, column.name) != ("decisions", "files")]
        key, content = itemgetter(*at), itemgetter(*compared)
        stored = {key(row): content(row) for row in table_rows(connection, table)}
        rows = tables[table.name]
        news[table] = [row for row in rows if stored.get(key(row)) != content(row)] if stored else rows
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


def _read_back(session: Session) -> None:
    gather(session)
    list_experiments(session)
    for decision in list_decisions(session):
        if outside := [change.path for change in changes_of(session, decision) if not stays_inside(change.path)]:
            raise HypodbError(f"a decision is on {outside[0]}, which is outside the project", "")


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Values of the right type can still be nonsense, and a store cannot unlearn a row."""
    try:
        yield
    except (HypodbError, AttributeError, LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise damaged(name, f"its rows cannot be read back ({getattr(error, 'cause', error)})") from error

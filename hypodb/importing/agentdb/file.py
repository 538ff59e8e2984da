"""Reading the tables of agent.db, or of its mirror agent.db.json."""

import re
import shutil
import sqlite3
import tempfile
from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from hypodb.errors import HypodbError
from hypodb.text import shorten

SQLITE_HEADER = b"SQLite format 3\0"
WAIT_SECONDS = 5
_MIRROR_FORMAT = 1
_TELLING = {"hypotheses": {"statement"}, "experiments": {"hypothesis_id", "verdict"}, "learnings": {"insight"}}
_OWN_TABLES = re.compile(r"sqlite_.*|_migrations")
_DERIVED_TABLES = re.compile(r".*_fts(_.*)?|learning_edges")
_DERIVED_COLUMNS = ("embedding", "embedding_model", "embedding_ts")
_DERIVED = "The search index and embeddings are left out: agentdb derives them from the learnings."
_NOT_AGENTDB = "It needs a table of hypotheses with a `statement`, or of learnings with an `insight`."


class Tables(NamedTuple):
    kind: str
    rows: dict[str, list[Any]]
    notes: list[str]


def from_mirror(data: Mapping[str, Any], name: str) -> Tables:
    version = data.get("format", _MIRROR_FORMAT)
    if version not in (_MIRROR_FORMAT, str(_MIRROR_FORMAT)):
        cause = f"{name} is in format {shorten(repr(version), 40)}, and hypodb knows agentdb's format {_MIRROR_FORMAT}"
        raise HypodbError(cause, "Import agent.db itself, or upgrade hypodb.")
    tables: dict[str, Any] = {table: [] if rows is None else rows for table, rows in data["tables"].items()}
    for table, rows in tables.items():
        if not isinstance(rows, list):
            raise HypodbError(f"In {name}, the table {shorten(table, 40)} is not a list of rows", "Export it again.")
    columns = {
        table: {column for row in rows if isinstance(row, dict) for column in row} if rows else _TELLING.get(table, ())
        for table, rows in tables.items()
    }
    _require_agentdb(columns, name)
    return _without_derived("agent.db.json", tables)


def from_database(path: Path) -> Tables:
    try:
        return _without_derived("agent.db", _read_untouched(path.resolve(), str(path)))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            cause = f"{path} stayed locked for {WAIT_SECONDS} s"
            raise HypodbError(cause, "Close the program that is writing to it, then import again.") from error
        remedy = "Import its mirror agent.db.json, or a backup; nothing was imported."
        raise HypodbError(f"{path} is damaged ({shorten(str(error), 80)})", remedy) from error


def _read_untouched(path: Path, name: str) -> dict[str, list[Any]]:
    """Read with what its write-ahead log holds, and leave no file beside it."""
    with path.open("rb") as file:
        uses_log = file.read(19)[18:] == b"\2"
    # Even a read-only connection would create the log. With no log there is no writer, and no need of a lock.
    if uses_log and not Path(f"{path}-wal").exists():
        before = path.stat().st_mtime_ns
        tables = _read(f"{path.as_uri()}?immutable=1", name)
        if path.stat().st_mtime_ns == before:
            return tables
    if not uses_log or Path(f"{path}-shm").exists():
        try:
            return _read(f"{path.as_uri()}?mode=ro", name)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                raise
    return _read_copy(path, name)


def _read_copy(path: Path, name: str) -> dict[str, list[Any]]:
    """A log that a crash or a copy left behind has to be recovered, and that writes."""
    with tempfile.TemporaryDirectory(prefix="hypodb-") as folder:
        copy = Path(folder) / "agent.db"
        for suffix in ("", "-wal", "-journal"):
            if Path(f"{path}{suffix}").exists():
                shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        return _read(copy.as_uri(), name)


def _read(uri: str, name: str) -> dict[str, list[Any]]:
    with closing(sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None)) as database:
        database.text_factory = lambda data: data.decode(errors="replace")
        database.execute("BEGIN")
        listed = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
        derived = [table for table, sql in listed if _DERIVED_TABLES.fullmatch(table) or "CREATE VIRTUAL" in sql]
        columns = {
            table: [column for (column,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
            for table, _ in listed
            if table not in derived
        }
        if {"alembic_version", "revisions"} <= columns.keys():
            raise HypodbError(f"{name} is a hypodb store", f"Use `hypodb --db {name} export FILE`, and import FILE.")
        _require_agentdb(columns, name)
        return {table: _rows(database, table) for table in columns} | {table: [] for table in derived}


def _rows(database: sqlite3.Connection, table: str) -> list[dict[str, Any]]:
    cursor = database.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor]


def _require_agentdb(columns: Mapping[str, Collection[str]], name: str) -> None:
    if "hypotheses" in columns and "statement" not in columns["hypotheses"]:
        raise HypodbError(f"The hypotheses in {name} have no `statement`", "Check that it is agentdb's file.")
    if not any(telling <= set(columns.get(table, ())) for table, telling in _TELLING.items()):
        raise HypodbError(f"{name} is another program's file", _NOT_AGENTDB)


def _without_derived(kind: str, tables: Mapping[str, list[Any]]) -> Tables:
    derived = [table for table in tables if _DERIVED_TABLES.fullmatch(table)]
    learnings = [row for row in tables.get("learnings", ()) if isinstance(row, dict)]
    embeddings = [row.pop(column, None) for row in learnings for column in _DERIVED_COLUMNS]
    kept = {table: rows for table, rows in tables.items() if table not in derived and not _OWN_TABLES.fullmatch(table)}
    return Tables(kind, kept, [_DERIVED] if derived or any(embeddings) else [])

"""A store in an SQLite file."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from hypodb.errors import HypodbError
from hypodb.store.database import BUSY_SECONDS, Unavailable

_ELSEWHERE = "Make it writable, or keep the store elsewhere with --db PATH."
_RESTORE = "Restore it from a backup, or move it aside to start a new one; it was not changed."
_FAILURES = {
    "NOTADB": ("is not a database", _RESTORE),
    "CORRUPT": ("is damaged", _RESTORE),
    "READONLY": ("is read-only", _ELSEWHERE),
    "CANTOPEN": ("cannot be opened", _ELSEWHERE),
    "BUSY": (f"stayed locked for {BUSY_SECONDS} s", "Wait for the other process to finish, then try again."),
    "FULL": ("has filled the disk", "Free some space and try again; what was recorded is safe."),
    "IOERR": ("cannot be read or written", "Check the disk and its free space, then try again."),
}


class Sqlite:
    begin_read = "BEGIN"
    begin_write = "BEGIN IMMEDIATE"
    tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    clock = "SELECT (julianday('now') - 2440587.5) * 86400"

    def __init__(self, name: str, connect: Callable[[], sqlite3.Connection], path: Path | None = None) -> None:
        self.name, self._path = name, path
        self.engine = create_engine("sqlite://", creator=connect, poolclass=StaticPool)

    @classmethod
    def at(cls, path: Path) -> "Sqlite":
        return cls(str(path), lambda: _connect(path), path)

    @classmethod
    def in_memory(cls, name: str, copy_of: Path | None = None) -> "Sqlite":
        def connect() -> sqlite3.Connection:
            copy = sqlite3.connect(":memory:", isolation_level=None)
            if copy_of and copy_of.exists():
                with closing(_connect(copy_of)) as original:
                    original.backup(copy)
            return copy

        return cls(name, connect)

    def before_upgrade(self) -> None:
        self._pragma("journal_mode=WAL")

    def back_up(self, revision: str) -> None:
        """The caller holds the write lock, so the copy is the last state before the upgrade."""
        if self._path is None:
            return
        backup = Path(f"{self._path}.schema-{revision}.bak")
        draft = backup.with_suffix(".tmp")
        try:
            draft.unlink(missing_ok=True)
            draft.touch(self._path.stat().st_mode & 0o777)
            with closing(_connect(self._path)) as original, closing(sqlite3.connect(draft)) as copy:
                original.backup(copy)
            draft.replace(backup)
        except (OSError, sqlite3.Error) as error:
            cause = f"Cannot back up {self.name} before upgrading it: {getattr(error, 'strerror', error)}"
            raise HypodbError(cause, "Check the folder's permissions and free space; it was not changed.") from error
        finally:
            draft.unlink(missing_ok=True)

    def ready(self) -> None:
        # Only now: with foreign keys on, a migration that rebuilds a table would cascade.
        self._pragma("foreign_keys=ON")

    def faults(self, connection: Connection) -> list[str]:
        damage = [line for line in connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars() if line != "ok"]
        orphans = sorted(set(connection.exec_driver_sql("PRAGMA foreign_key_check").scalars()))
        return [*damage, *(f"rows of `{table}` refer to rows that are gone" for table in orphans)]

    def explain(self, error: Exception) -> HypodbError | None:
        if not isinstance(error, DBAPIError | sqlite3.Error):
            return None
        name = "CORRUPT" if "no such " in str(error).partition("\n")[0] else _error_name(error)
        if name not in _FAILURES:
            return None
        problem, remedy = _FAILURES[name]
        return Unavailable(f"The store {self.name} {problem}", remedy)

    def _pragma(self, setting: str) -> None:
        """Changing the journal mode ignores the busy timeout, so it is retried here."""
        deadline = time.monotonic() + BUSY_SECONDS
        with self.engine.connect() as connection:
            while True:
                try:
                    connection.exec_driver_sql(f"PRAGMA {setting}")
                    return
                except DBAPIError as error:
                    if _error_name(error) != "BUSY" or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)


def _error_name(error: Exception) -> str:
    """BUSY for SQLITE_BUSY_RECOVERY, and so on."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "_").split("_")[1]


def _connect(path: Path) -> sqlite3.Connection:
    # WAL needs a file beside the database even to read. In a read-only folder with no log pending, go without.
    frozen = path.exists() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    uri = path.absolute().as_uri() + ("?immutable=1" if frozen else "")
    return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)

"""Opening a store, and its transactions."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from hypodb.errors import HypodbError
from hypodb.store import schema

BUSY_SECONDS = 30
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


class Store:
    """One connection, for one thread."""

    def __init__(self, connect: Callable[[], sqlite3.Connection], name: str, prior: float) -> None:
        self.name = name
        self.prior = prior
        self._engine = create_engine("sqlite://", creator=connect, poolclass=StaticPool)

    @classmethod
    def open(cls, path: Path, prior: float = 0.5) -> Self:
        return cls(lambda: _connect(path), str(path), prior)._prepared()

    @classmethod
    def scratch_copy(cls, path: Path, prior: float = 0.5) -> Self:
        """A copy in memory, for work that must leave no trace."""

        def connect() -> sqlite3.Connection:
            copy = sqlite3.connect(":memory:", isolation_level=None)
            if path.exists():
                with closing(_connect(path)) as original:
                    original.backup(copy)
            return copy

        return cls(connect, str(path), prior)._prepared()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def sole_use(self, purpose: str) -> Iterator[None]:
        """Keep other processes from the same work. SQLite's lock on a file of its own ends with the process."""
        with (
            self._explained(),
            closing(sqlite3.connect(f"{self.name}.{purpose}", timeout=0, isolation_level=None)) as lock,
        ):
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if _error_name(error) != "BUSY":
                    raise
                cause = f"Another process is running {purpose} on this store"
                raise HypodbError(cause, "Wait for it, and use -j for more at a time.") from error
            yield

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._transaction("BEGIN") as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that holds the write lock from its start, so what it reads stays true until it commits."""
        with self._transaction("BEGIN IMMEDIATE") as session:
            yield session

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Session]:
        with self._explained(), Session(self._engine, info={"prior": self.prior}) as session, session.begin():
            session.connection().exec_driver_sql(begin)
            yield session

    def _prepared(self) -> Self:
        with self.read() as session:
            revision = schema.stored_revision(session.connection(), self.name)
        if revision != schema.HEAD:
            self._pragma("journal_mode=WAL")
            with self.write() as session:
                if schema.stored_revision(session.connection(), self.name) != schema.HEAD:
                    schema.upgrade(session.connection())
        # Only now: with foreign keys on, a migration that rebuilds a table would cascade.
        self._pragma("foreign_keys=ON")
        return self

    def _pragma(self, setting: str) -> None:
        """Changing the journal mode ignores the busy timeout, so it is retried here."""
        deadline = time.monotonic() + BUSY_SECONDS
        with self._explained(), self._engine.connect() as connection:
            while True:
                try:
                    connection.exec_driver_sql(f"PRAGMA {setting}")
                    return
                except DBAPIError as error:
                    if _error_name(error) != "BUSY" or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            name = "CORRUPT" if "no such " in str(error).partition("\n")[0] else _error_name(error)
            if name not in _FAILURES:
                raise
            problem, remedy = _FAILURES[name]
            raise HypodbError(f"The store {self.name} {problem}", remedy) from error


def configured_prior(session: Session) -> float:
    return float(session.info["prior"])


def _error_name(error: Exception) -> str:
    """BUSY for SQLITE_BUSY_RECOVERY, and so on."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "_").split("_")[1]


def _connect(path: Path) -> sqlite3.Connection:
    # WAL needs a file beside the database even to read. In a read-only folder with no log pending, go without.
    frozen = path.exists() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    uri = path.absolute().as_uri() + ("?immutable=1" if frozen else "")
    return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)

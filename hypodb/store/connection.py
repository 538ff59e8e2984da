"""Opening a store, and its transactions."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy.orm import Session

from hypodb.extras import missing_extra
from hypodb.store import schema
from hypodb.store.address import Server, parse_address
from hypodb.store.database import Database
from hypodb.store.sqlite import Sqlite

Address = Path | Server | str


class Store:
    """One connection, for one thread."""

    def __init__(self, database: Database, prior: float = 0.5) -> None:
        self.name, self.prior = database.name, prior
        self._database = database
        self.info: dict[str, Any] = {"prior": prior, "clock": database.clock}
        """What each session's `info` holds."""

    @classmethod
    def open(cls, address: Address, prior: float = 0.5) -> Self:
        """The store at a path or a URL, created or upgraded as needed."""
        return cls(_database(address), prior)._prepared()

    @classmethod
    def scratch_copy(cls, address: Address, prior: float = 0.5) -> Self:
        """A copy in memory, for work that must leave no trace."""
        address = _parsed(address)
        if isinstance(address, Path):
            return cls(Sqlite.in_memory(str(address), address), prior)._prepared()
        original = cls(_database(address))
        copy = cls(Sqlite.in_memory(original.name), prior)
        with closing(original), original.read() as source, copy.write() as target:
            if revision := original._revision(source):
                schema.copy(source.connection(), target.connection(), revision)
        return copy._prepared()

    @classmethod
    def stored_revision(cls, address: Address) -> str | None:
        """The schema of a store that is left as it is, or None if there is none yet."""
        address = _parsed(address)
        if isinstance(address, Path) and not address.exists():
            return None
        store = cls(_database(address))
        with closing(store), store.read() as session:
            return store._revision(session)

    def close(self) -> None:
        self._database.engine.dispose()

    def faults(self) -> list[str]:
        """Damage that the database itself can find."""
        with self.read() as session:
            return self._database.faults(session.connection())

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A transaction that sees the store as it was at one moment."""
        with self._transaction(self._database.begin_read) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that holds the write lock from its start, so what it reads stays true until it commits."""
        with self._transaction(self._database.begin_write) as session:
            yield session

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Session]:
        with self._explained(), Session(self._database.engine, info=dict(self.info)) as session, session.begin():
            session.connection().exec_driver_sql(begin)
            yield session

    def _revision(self, session: Session) -> str | None:
        return schema.stored_revision(session.connection(), self._database)

    def _prepared(self) -> Self:
        with self._explained():
            with self.read() as session:
                revision = self._revision(session)
            if revision != schema.HEAD:
                self._database.before_upgrade()
                self._upgrade()
            self._database.ready()
        return self

    def _upgrade(self) -> None:
        with self.write() as session:
            revision = self._revision(session)
            if revision == schema.HEAD:  # Another process got there first.
                return
            if revision:
                self._database.back_up(revision)
            schema.upgrade(session.connection())

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if explained := self._database.explain(error):
                raise explained from error
            raise


def configured_prior(session: Session) -> float:
    return float(session.info["prior"])


def database_time(session: Session) -> float:
    """The one clock that every process on a store agrees on."""
    return float(session.connection().exec_driver_sql(session.info["clock"]).scalar_one())


def _parsed(address: Address) -> Path | Server:
    return parse_address(address) if isinstance(address, str) else address


def _database(address: Address) -> Database:
    address = _parsed(address)
    if isinstance(address, Path):
        return Sqlite.at(address)
    try:
        from hypodb.store.postgres import Postgres
    except ImportError as error:
        raise missing_extra("postgres", "PostgreSQL needs psycopg") from error
    return Postgres(address)

"""What a store asks of the database that holds it."""

from typing import Protocol

from sqlalchemy import Connection, Engine

from hypodb.errors import HypodbError

BUSY_SECONDS = 30


class Unavailable(HypodbError):
    """The database failed, and not the work that was asked of it."""


class Database(Protocol):
    name: str
    """It holds no password."""
    engine: Engine
    begin_read: str
    begin_write: str
    """It waits until every other writer has finished."""
    tables: str
    """A query for the names of the tables."""
    clock: str
    """A query for the time, in seconds since 1970."""

    def before_upgrade(self) -> None: ...

    def back_up(self, revision: str) -> None: ...

    def ready(self) -> None:
        """Called once the schema is the newest."""

    def faults(self, connection: Connection) -> list[str]:
        """Damage that the database itself can find."""

    def explain(self, error: Exception) -> HypodbError | None:
        """None for an error that is a bug of ours."""

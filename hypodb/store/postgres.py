"""A store in PostgreSQL, for a team to share."""

import json
import os
import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import Connection, create_engine, event

from hypodb.errors import HypodbError
from hypodb.store.address import Server
from hypodb.store.database import BUSY_SECONDS, Unavailable
from hypodb.text import shorten

_WRITE_LOCK = int.from_bytes(b"hypodb")
# A server that vanishes from the network is noticed in a minute, where TCP by itself would take hours.
_PATIENCE = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3, "tcp_user_timeout": 60_000}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TRY_AGAIN = "Check the server and the URL, then try again; what was recorded is safe."
_RESTORE = ("is damaged", "Restore it from a backup.")
_FAILURES = {
    "55P03": (f"stayed locked for {BUSY_SECONDS} s", "Wait for the other process to finish, then try again."),
    "53100": ("has filled its disk", "Free some space and try again; what was recorded is safe."),
    "42501": ("refused this user", "Make the user the database's owner, or grant it the schema, tables and sequences."),
    "3F000": ("has no schema for this user", "Create the schema, or make the user the database's owner."),
    "25006": ("is read-only", "Point the URL at the primary server."),
    "22P05": ("cannot hold this text", "Create the database with the encoding UTF8."),
    "22003": ("cannot hold so large a number", "Use a smaller one."),
    "54000": ("cannot hold so long a name", "Use a shorter one."),
    "42P01": _RESTORE,
    "42703": _RESTORE,
    "XX001": _RESTORE,
    "XX002": _RESTORE,
}
_REFUSALS = (
    (r"password|authentication|role .* does not exist|pg_hba", "Check the user and the password, or ~/.pgpass."),
    (r"database .* does not exist", "Create it first, with `createdb`."),
)


class Postgres:
    begin_read = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    # Any stricter level would take its snapshot before the lock, and miss what the last writer committed.
    # The idle limit frees the team from a laptop that fell asleep with the lock.
    begin_write = (
        f"SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{BUSY_SECONDS}s'; "
        f"SET LOCAL idle_in_transaction_session_timeout = '5min'; SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
    )
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    clock = "SELECT extract(epoch FROM clock_timestamp())"

    def __init__(self, server: Server) -> None:
        self.name = server.name
        try:
            given = conninfo_to_dict(server.url)
        except (psycopg.Error, ValueError):
            # The parser's own words could quote a part of a password that was taken for an option.
            remedy = "Check the options after `?`, and percent-encode special characters."
            raise HypodbError("The database URL cannot be read", remedy) from None
        defaults = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", 10), "application_name": "hypodb"}
        # Prepared statements would not survive a pooler such as PgBouncer.
        fixed = {"client_encoding": "utf8", "prepare_threshold": None}
        self.engine = create_engine(
            "postgresql+psycopg://",
            connect_args={**_PATIENCE, **defaults, **given, **server.secrets, **fixed},
            pool_pre_ping=True,
            use_native_hstore=False,
            json_serializer=_to_json,
        )
        event.listen(self.engine, "connect", lambda connection, _: connection.adapters.register_dumper(str, _Text))

    def before_upgrade(self) -> None:
        pass

    def back_up(self, revision: str) -> None:
        """That is the server's business. An upgrade that fails is rolled back."""

    def ready(self) -> None:
        pass

    def faults(self, connection: Connection) -> list[str]:
        return []

    def explain(self, error: Exception) -> HypodbError | None:
        cause = getattr(error, "orig", error)
        if not isinstance(cause, psycopg.Error):
            return None
        if cause.sqlstate in _FAILURES:
            problem, remedy = _FAILURES[cause.sqlstate]
            return Unavailable(f"The store {self.name} {problem}", remedy)
        if cause.sqlstate not in (None, "25P03") and not isinstance(cause, psycopg.OperationalError):
            return None
        words = re.split(r"failed: +|FATAL: +", str(cause).strip().partition("\n")[0])[-1]
        remedy = next((remedy for sign, remedy in _REFUSALS if re.search(sign, words)), _TRY_AGAIN)
        return Unavailable(f"Cannot reach the store {self.name}: {shorten(words, 200)}", remedy)


class _Text(StrDumperUnknown):
    """PostgreSQL's text can hold no NUL, and a commit message or an agent's output can."""

    def dump(self, obj: str) -> bytes:
        return _UNSTORABLE.sub("\ufffd", obj).encode()


def _to_json(value: Any) -> str:
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:  # PostgreSQL's JSON has no NaN or infinity.
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))

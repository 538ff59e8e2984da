"""A whole store as JSON. It follows the models, so a new table travels with no change here."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, MetaData, Table, func, select

from hypodb import __version__
from hypodb.store import schema
from hypodb.store.models import all_tables

FORMAT = "hypodb-dump"
VERSION = 1
"""Of the envelope. The tables inside it are those of the schema revision that it names."""
OPENING = f'{{"format": "{FORMAT}"'
_TRANSIENT = ("alembic_version", "leases")
"""They say nothing of the project, only of a database and of the processes at work on it."""


def dumped_tables(metadata: MetaData) -> list[Table]:
    """Each comes after those that it refers to."""
    return [table for table in metadata.sorted_tables if table.name not in _TRANSIENT]


def table_rows(connection: Connection, table: Table) -> Iterator[tuple[Any, ...]]:
    yield from map(tuple, connection.execute(select(table).order_by(*table.primary_key)))


def dump_text(connection: Connection) -> Iterator[str]:
    """ASCII, a row a line, and the same for the same rows on any database."""
    yield f'{OPENING}, "version": {VERSION}, "schema": "{schema.HEAD}", "hypodb": "{__version__}", "tables": {{'
    encode = json.JSONEncoder(default=datetime.isoformat).encode
    for position, table in enumerate(dumped_tables(all_tables())):
        yield f'{"," if position else ""}\n"{table.name}": {{"columns": {encode(table.columns.keys())}, "rows": ['
        for number, row in enumerate(table_rows(connection, table)):
            yield f"{',' if number else ''}\n{encode(row)}"
        yield "]}"
    yield "\n}}\n"


def catch_up_sequence(connection: Connection, table: Table) -> None:
    """PostgreSQL does not notice rows that come with their ids, and would hand the same ids out again."""
    column = table.autoincrement_column
    if connection.dialect.name == "postgresql" and column is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(sequence, func.max(column))))


Rows = Mapping[str, list[tuple[Any, ...]]]
"""By table, with the values in the order of its columns."""

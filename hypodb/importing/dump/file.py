"""Reading what `hypodb export` wrote, in this release or an earlier one."""

import sys
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any

import msgspec
from sqlalchemy import JSON, BigInteger, Column, Connection, DateTime, MetaData, Table, create_engine, insert

from hypodb.errors import HypodbError
from hypodb.importing.damage import damaged, storing
from hypodb.report.exchange import Time
from hypodb.store import schema
from hypodb.store.dump import VERSION, Rows, dumped_tables, table_rows
from hypodb.store.models import all_tables
from hypodb.store.models.base import UtcTime

_BATCH = 5000


class _Table(msgspec.Struct):
    columns: list[str]
    rows: list[Any]


class _Dump(msgspec.Struct):
    version: int
    schema: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{4}\Z")]
    tables: dict[str, _Table]


def read_dump(data: Mapping[str, Any], name: str) -> Rows:
    """The rows as this release's tables hold them."""
    version, revision = data.get("version"), data.get("schema")
    if (isinstance(version, int) and version > VERSION) or (str(revision).isdigit() and str(revision) > schema.HEAD):
        raise HypodbError(f"{name} was written by a newer hypodb", "Upgrade hypodb; nothing was imported.")
    try:
        dump = msgspec.convert(data, _Dump)
    except msgspec.ValidationError as error:
        raise damaged(name, str(error)) from error
    return _checked(dump, all_tables(), name) if dump.schema == schema.HEAD else _upgraded(dump, name)


def insert_rows(connection: Connection, table: Table, names: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
    for start in range(0, len(rows), _BATCH):
        connection.execute(insert(table), [dict(zip(names, row, strict=True)) for row in rows[start : start + _BATCH]])


def _upgraded(dump: _Dump, name: str) -> Rows:
    """Rebuild the old store in memory and migrate it, so that a dump ages exactly as a store does."""
    if not any((schema.migrations_folder() / "versions").glob(f"{dump.schema}_*.py")):
        raise damaged(name, f"hypodb never had a schema {dump.schema}")
    engine = create_engine("sqlite://")
    try:
        with storing(name), engine.begin() as connection:
            schema.upgrade(connection, dump.schema)
            old = _reflected(connection)
            for table, rows in _checked(dump, old, name).items():
                insert_rows(connection, old.tables[table], old.tables[table].columns.keys(), rows)
            schema.upgrade(connection)
            return {table.name: list(table_rows(connection, table)) for table in dumped_tables(all_tables())}
    finally:
        engine.dispose()


def _reflected(connection: Connection) -> MetaData:
    metadata = MetaData()
    metadata.reflect(connection)
    for column in (column for table in metadata.tables.values() for column in table.columns):
        if isinstance(column.type, JSON | DateTime):
            column.type = JSON(none_as_null=True) if isinstance(column.type, JSON) else UtcTime()
    return metadata


def _checked(dump: _Dump, metadata: MetaData, name: str) -> Rows:
    tables = {table.name: table for table in dumped_tables(metadata)}
    if odd := sorted(tables.keys() ^ dump.tables.keys()):
        raise damaged(name, f"it {'lacks the' if odd[0] in tables else 'has an unknown'} table {odd[0]}")
    rows = {table.name: _typed(table, dump.tables[table.name], name) for table in tables.values()}
    for table in tables.values():
        for key in table.foreign_keys:
            loose = _values(rows, key.parent) - _values(rows, key.column) - {None}
            if loose:
                raise damaged(name, f"{key.parent} has {min(loose)}, which is no row of {key.column.table.name}")
    return rows


def _typed(table: Table, dumped: _Table, name: str) -> list[tuple[Any, ...]]:
    names = table.columns.keys()
    if sorted(dumped.columns) != sorted(names):
        raise damaged(name, f"the table {table.name} should have the columns {', '.join(names)}")
    shape: Any = tuple.__class_getitem__(tuple(_type(table.columns[column]) for column in dumped.columns))
    try:
        rows: list[tuple[Any, ...]] = msgspec.convert(dumped.rows, list[shape], strict=False)
    except (ValueError, msgspec.ValidationError) as error:
        raise damaged(name, f"in the rows of {table.name}: {error}") from error
    dumped.rows = []  # A large dump should not be in memory twice.
    order = [dumped.columns.index(column) for column in names]
    return rows if dumped.columns == names else [tuple(row[at] for at in order) for row in rows]


def _type(column: Column[Any]) -> Any:
    stored = getattr(column.type, "impl_instance", column.type)
    most = 2**63 - 1 if isinstance(stored, BigInteger) else 2**31 - 1
    bounded: dict[type, Any] = {
        int: Annotated[int, msgspec.Meta(ge=-most, le=most)],
        float: Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)],
        datetime: Time,
    }
    kind = dict | list if isinstance(stored, JSON) else bounded.get(stored.python_type, stored.python_type)
    return kind | None if column.nullable else kind


def _values(rows: Rows, column: Column[Any]) -> set[Any]:
    at = column.table.columns.keys().index(column.name)
    return {row[at] for row in rows[column.table.name]}

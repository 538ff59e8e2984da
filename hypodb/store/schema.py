"""Creating and upgrading a database with Alembic."""

from pathlib import Path

from sqlalchemy import JSON, Connection, MetaData, insert, select

from hypodb.errors import HypodbError
from hypodb.store.database import Database

HEAD = "0002"
"""The newest migration, kept here so that an up-to-date store never imports Alembic."""


def stored_revision(connection: Connection, database: Database) -> str | None:
    """None for an empty database. Raises for one that this release must not touch."""
    name, tables = database.name, set(connection.exec_driver_sql(database.tables).scalars())
    if not tables:
        return None
    if not {"alembic_version", "revisions"} <= tables:
        raise HypodbError(f"{name} is another program's database", "Point --db at a hypodb store or an empty one.")
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None:
        raise HypodbError(f"{name} has lost its schema version", "Restore it from a backup, or move it aside.")
    if not (revision.isdigit() and len(revision) == len(HEAD) and revision <= HEAD):
        cause = f"{name} was written by a newer hypodb (schema {revision}; this one knows {HEAD})"
        raise HypodbError(cause, "Upgrade hypodb; the store was not changed.")
    return str(revision)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Bring the schema to a revision. The caller holds the write lock, with foreign keys off."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, revision)
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise HypodbError("Upgrading the store would break its references", "It was not changed; report this as a bug.")


def copy(source: Connection, target: Connection, revision: str) -> None:
    """Fill an empty SQLite database. The models may be ahead of the revision, so the tables are read off the copy."""
    upgrade(target, revision)
    tables = MetaData()
    tables.reflect(target, only=lambda name, _: name != "alembic_version")
    for table in tables.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
        for rows in source.execute(select(table)).mappings().partitions(10_000):
            target.execute(insert(table), [dict(row) for row in rows])


def migrations_folder() -> Path:
    """Inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "migrations" if (package / "migrations").is_dir() else package.parent / "migrations"

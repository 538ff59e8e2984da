"""A kept database of each released schema is upgraded and then used."""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing

import pytest

from hypodb.errors import HypodbError
from hypodb.store import schema
from hypodb.store.connection import Store
from hypodb.store.hypotheses import list_hypotheses
from tests.store.keep_release import AGENT, RELEASES
from tests.verdicts import add

NEXT = f"{int(schema.HEAD) + 1:04}"
_MIGRATION = """\
import sqlalchemy as sa
from alembic import op

revision, down_revision = {revision!r}, {down!r}


def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("hypotheses", recreate=recreate) as table:
        table.add_column(sa.Column("colour", sa.Text()))
    assert {works}
"""


def test_todays_schema_is_kept():
    assert (RELEASES / schema.HEAD).is_dir(), "Run `python -m tests.store.keep_release`."


@pytest.mark.parametrize("release", sorted(RELEASES.glob("[0-9]*")), ids=lambda path: path.name)
def test_a_released_store_is_upgraded_and_used(folder, release):
    expected = json.loads((release / "expected.json").read_text())
    folder.git("clone", "--quiet", str(release / "project.bundle"), ".")
    path = folder.write(".hypodb/hypodb.sqlite", lzma.decompress((release / "hypodb.sqlite.xz").read_bytes()))
    kept = expected["hypotheses"]
    assert [{name: one[name] for name in kept[0]} for one in folder.hypotheses()] == kept
    assert path.with_name(f"{path.name}.schema-{release.name}.bak").exists() == (release.name != schema.HEAD)
    with closing(sqlite3.connect(path)) as connection:
        for name in ("verdicts", "pairs", "runs", "scores", "decisions", "learnings"):
            assert connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] == expected["rows"][name] > 0
    added = folder.run("experiment", "add", "H003", "ablation", "tone").stdout.strip()
    assert "confidence 0.719" in folder.run("experiment", "verdict", added, "supports", "again").stdout
    assert "2 of 2 runs" in folder.run("experiment", "--agent", AGENT, "--max-runs", 2).stdout
    assert folder.json("doctor", "--json")["problems"] == []


@pytest.mark.parametrize("release", sorted(RELEASES.glob("[0-9]*")), ids=lambda path: path.name)
def test_a_released_dump_is_imported(folder, release):
    kept = json.loads((release / "expected.json").read_text())["hypotheses"]
    folder.git("clone", "--quiet", str(release / "project.bundle"), ".")
    folder.run("import", "-", stdin=lzma.decompress((release / "dump.json.xz").read_bytes()).decode())
    assert [{name: one[name] for name in kept[0]} for one in folder.hypotheses()] == kept


@pytest.fixture
def release_next(store, tmp_path, monkeypatch):
    """A release with one more migration, which rebuilds a table that others refer to."""
    add(store)
    store.close()

    def release(works):
        migrations = shutil.copytree(schema.migrations_folder(), tmp_path / "migrations")
        (migrations / "versions/next.py").write_text(_MIGRATION.format(revision=NEXT, down=schema.HEAD, works=works))
        monkeypatch.setattr(schema, "migrations_folder", lambda: migrations)
        monkeypatch.setattr(schema, "HEAD", NEXT)

    return release


def labels(address, opener=Store.open):
    with closing(opener(address)) as store, store.read() as session:
        return [one.id for one in list_hypotheses(session)]


def test_an_upgrade_keeps_the_rows_and_backs_up_a_file_first(database_url, release_next, tmp_path, monkeypatch):
    old = schema.HEAD
    release_next(works=True)
    assert labels(database_url, Store.scratch_copy) == ["H001"]
    assert (Store.stored_revision(database_url), list(tmp_path.glob("*.bak"))) == (old, [])
    assert labels(database_url) == ["H001"]
    assert Store.stored_revision(database_url) == NEXT
    monkeypatch.setattr(schema, "HEAD", old)
    with pytest.raises(HypodbError, match="newer hypodb"):
        Store.open(database_url)
    if database_url.startswith("sqlite"):
        assert labels(tmp_path / f"store.sqlite.schema-{old}.bak") == ["H001"]


def test_an_upgrade_that_fails_changes_nothing(database_url, release_next, monkeypatch):
    old = schema.HEAD
    release_next(works=False)
    with pytest.raises(AssertionError):
        Store.open(database_url)
    monkeypatch.setattr(schema, "HEAD", old)
    with closing(Store.open(database_url)) as store, store.read() as session:
        assert "colour" not in session.connection().exec_driver_sql("SELECT * FROM hypotheses").keys()  # noqa: SIM118


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_without_a_backup_there_is_no_upgrade(database_url, release_next, tmp_path):
    old = schema.HEAD
    release_next(works=True)
    (tmp_path / f"store.sqlite.schema-{old}.bak").mkdir()
    with pytest.raises(HypodbError, match="Cannot back up"):
        Store.open(database_url)
    assert Store.stored_revision(database_url) == old

import json
import sqlite3
from contextlib import closing

import pytest

from hypodb.errors import HypodbError
from hypodb.importing.files import read_file
from hypodb.workspace.project import Project
from tests.importing.agentdb import database, hypothesis, mirror

MIRROR = json.dumps(
    {"format": 1, "tables": {"hypotheses": [hypothesis("H001", "Écris en français")]}}, ensure_ascii=False
)


def refusal(path):
    with pytest.raises(HypodbError) as caught:
        read_file(path, Project.at(path.parent))
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding_and_any_name_give_the_same(folder, encoding):
    folder.run("import", folder.write("backup.txt", MIRROR.encode(encoding)))
    assert folder.json("hypothesis", "list", "--json")[0]["statement"] == "Écris en français"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (MIRROR[:-9], "is cut short at line 1"),
        (MIRROR[:70], "is cut short"),
        (MIRROR.encode("utf-16")[:-9], "cut short"),
        (MIRROR + "}", "is not valid JSON: Extra data"),
        ('{"tables":\n<<<<<<< HEAD\n', "merge conflict"),
        ("[" * 100_000, "nested too deeply"),
        ("version https://git-lfs.github.com/spec/v1\n", "LFS pointer"),
        ("# Rules\n", "neither JSON nor"),
        (b"\x89PNG\r\n\x1a\n\0", "neither JSON nor"),
        ('{"name": "app", "version": "1.0.0"}', "another program's"),
        ("[1, 2]", "another program's"),
        ('{"tables": {"users": [{"id": 1}]}}', "another program's"),
        ('{"tables": {"hypotheses": [{"id": "H1"}]}}', "no `statement`"),
        ('{"tables": {"hypotheses": {"H1": {}}}}', "not a list of rows"),
        ('{"format": 2, "tables": {"hypotheses": []}}', "format 2"),
        ('[{"statement": "x", "revisions": 3}]', "is damaged: Expected `array`"),
        ('{"format": "hypodb-dump", "version": 2}', "newer hypodb"),
        ('{"format": "hypodb-dump", "version": 1, "schema": "9999"}', "newer hypodb"),
        ('{"format": "hypodb-dump", "version": 1, "schema": "0000", "tables": {}}', "never had"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_gets_its_cause(folder, content, cause):
    assert cause in refusal(folder.write("file", content))


def test_a_refusal_is_one_line_and_makes_no_store(folder):
    assert "is a folder" in folder.fails("import", ".")
    assert "does not exist" in folder.fails("import", "agent.db")
    assert "is empty" in folder.fails("import", "-")
    assert list(folder.root.iterdir()) == []


def test_a_huge_file_is_refused_by_its_first_bytes_or_by_the_memory_that_it_needs(folder, monkeypatch):
    with (folder.root / "disk.img").open("wb") as file:
        file.truncate(1 << 36)
    assert "neither JSON nor" in refusal(folder.root / "disk.img")
    monkeypatch.setattr("hypodb.importing.files._SWELLING", 1 << 40)
    assert "too large" in refusal(mirror(folder, hypotheses=[hypothesis("H001", "x" * 5000)]))


def test_a_database_that_is_locked_damaged_or_foreign(folder, monkeypatch):
    monkeypatch.setattr("hypodb.importing.agentdb.file.WAIT_SECONDS", 0.05)
    path = database(folder, hypotheses=[hypothesis(f"H{number:03}", "x" * 500) for number in range(60)])
    whole = path.read_bytes()
    assert "is damaged" in refusal(folder.write("half.db", whole[: len(whole) // 2]))
    assert "is damaged" in refusal(folder.write("noise.db", whole[:16] + b"\xff" * 5000))
    with closing(sqlite3.connect(path, isolation_level=None)) as holder:
        holder.executescript("PRAGMA journal_mode=DELETE; BEGIN EXCLUSIVE")
        assert "stayed locked" in refusal(path)
        holder.executescript("ALTER TABLE hypotheses RENAME TO users")
    assert "another program's" in refusal(path)
    folder.run("hypothesis", "list")
    assert "is a hypodb store" in refusal(folder.root / ".hypodb/hypodb.sqlite")

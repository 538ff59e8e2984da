"""The hook as a client starts it."""

import json
import subprocess
import sys

import pytest

from hypodb.artifacts.settings import HANDLER
from hypodb.hooks.location import HOOKS
from tests.hooks.support import enforce
from tests.support import Repo

PUSH = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "git push --force"}}
QUIET = {"HYPODB_DEBUG": ""}


@pytest.fixture
def guarded(repo):
    enforce(repo, "Never force-push.")
    return repo


def denies(done):
    return bool(done.stdout) and json.loads(done.stdout)["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_a_fresh_clone_needs_no_store_and_loads_no_database_code(guarded):
    guarded.write("src/a.py", "")
    guarded.git("add", "--all")
    guarded.git("commit", "-qm", "Start")
    clone = Repo(guarded.clone("clone").root / "src", guarded.env)
    done = clone.run("hook", stdin=json.dumps(PUSH), prefix=(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert denies(done) and clone.git("status", "--porcelain", "--ignored") == ""
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hypodb.hooks.respond" in loaded
    assert not loaded & {"click", "rich", "sqlalchemy", "sqlite3", "hypodb.store", "subprocess", "pathspec", "msgspec"}


@pytest.mark.parametrize(
    "event",
    [
        *("", "{", "[]", "[" * 100_000, '{"tool_input": 3, "cwd": 7}', '{"cwd": "\\u0000"}'),
        json.dumps({"tool_name": "Edit", "tool_input": {"file_path": "a", "old_string": None}}),
        json.dumps(PUSH | {"hook_event_name": "SomethingNew"}),
    ],
    ids=lambda event: event[:20],
)
def test_bad_input_blocks_nothing(guarded, event):
    assert guarded.run("hook", stdin=event, env=QUIET).stdout == ""


def test_options_neither_block_nor_switch_it_off(guarded):
    for arguments in (("hook", "--new", "x"), ("--db", "postgresql://", "hook"), ("-C", "gone", "--odd", "hook")):
        assert denies(guarded.run(*arguments, stdin=json.dumps(PUSH)))
    for arguments in (("-C", "hook"), ("--odd", "value", "hook")):
        guarded.run(*arguments, status=1)


def test_a_damaged_file_is_reported_and_spoils_no_other_rule(guarded):
    table = json.loads(guarded.read(HOOKS))
    guarded.write(HOOKS, json.dumps({"rules": [{"check": {"kind": "from-the-future"}}, *table["rules"]]}))
    done = guarded.run("hook", stdin=json.dumps(PUSH))
    assert denies(done) and "rule 1" in json.loads(done.stdout)["systemMessage"]
    guarded.write(HOOKS, "<<<<<<< HEAD\n")
    assert list(json.loads(guarded.run("hook", stdin=json.dumps(PUSH)).stdout)) == ["systemMessage"]
    guarded.write(HOOKS, json.dumps({"rules": [table["rules"][0] | {"mode": "off"}]}))
    assert guarded.run("hook", stdin=json.dumps(PUSH)).stdout == ""


@pytest.mark.parametrize("program", [None, f"#!/bin/sh\nexec {sys.executable} /no/such/script.py\n"])
def test_a_missing_or_broken_hypodb_blocks_nothing(tmp_path, program):
    if program:
        (tmp_path / "hypodb").write_text(program)
        (tmp_path / "hypodb").chmod(0o755)
    done = subprocess.run(HANDLER["command"], shell=True, env={"PATH": str(tmp_path)}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

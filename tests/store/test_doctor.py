import json
import shutil
import signal
from pathlib import Path

from tests.methods.lab import HELPFUL, Lab
from tests.support import said
from tests.verdicts import add, give


def test_it_makes_nothing_and_starts_no_client(folder, tmp_path):
    client = folder.write(tmp_path / "bin/claude", f"#!/bin/sh\ntouch {tmp_path}/started\n")
    client.chmod(0o755)
    (client.parent / "git").symlink_to(shutil.which("git"))
    folder.env["PATH"] = str(client.parent)
    for name, cwd in (("ours", folder.root), ("theirs", tmp_path)):
        folder.write(Path(folder.env["HOME"], f".claude/projects/p/{name}.jsonl"), json.dumps({"cwd": str(cwd)}) + "\n")
    health = folder.json("doctor", "--json")
    assert health["clients"] == {"claude-code": str(client), "codex": None, "gemini-cli": None, "opencode": None}
    assert (health["schema"], health["transcripts"]) == (None, {"claude-code": 1})
    assert "not made yet" in folder.run("doctor").stdout
    assert (list(folder.root.iterdir()), (tmp_path / "started").exists()) == ([], False)


def test_a_standing_that_its_log_does_not_give_is_found_and_fixed(folder, store, database_url):
    folder.env["HYPODB_URL"] = database_url
    give(store, add(store), "supports")
    assert "1 hypothesis and 1 verdict; every standing agrees" in folder.run("doctor").stdout
    with store.write() as session:
        session.connection().exec_driver_sql("UPDATE standings SET confidence = 0.9")
    done = folder.run("doctor", status=1)
    assert "H001 is stored as testing at 0.900" in done.stdout
    assert "--fix" in done.stderr
    assert "Sesame" not in done.stdout + done.stderr
    assert len(folder.json("doctor", "--fix", "--json")["fixed"]) == 1
    assert folder.hypotheses()[0]["confidence"] == 0.625
    with store.write() as session:
        session.connection().exec_driver_sql("UPDATE verdicts SET verdict = 'maybe'")
    assert "Restore it" in folder.fails("doctor", "--fix")


def test_a_store_that_will_not_open_hides_nothing_else(folder):
    folder.write(".hypodb/hypodb.sqlite", "not a database " * 99)
    shown = said(folder.run("doctor", status=1))
    assert all(words in shown for words in ("is not a database", "Clients", "Transcripts"))


def test_only_a_dead_process_has_stray_workspaces(repo, tmp_path):
    lab = Lab(repo, tmp_path / "agent.log").start(HELPFUL)
    (foreign := Path(repo.env["TMPDIR"], "work-of-another-program")).mkdir()
    with lab.running(modes=["hang=0"]) as process:
        lab.await_runs(1, process)
        health = repo.json("doctor", "--fix", "--json")
        assert (health["running"], health["stray_workspaces"], health["fixed"]) == (1, [], [])
        process.send_signal(signal.SIGKILL)
    health = repo.json("doctor", "--json")
    [stray] = health["stray_workspaces"]
    assert (health["running"], Path(lab.runs[0]["cwd"]).is_relative_to(stray)) == (0, True)
    assert "Removed" in repo.run("doctor", "--fix").stdout
    assert list(foreign.parent.iterdir()) == [foreign]

"""Keep a database of today's schema, for the test that upgrades every released one.

Usage: python -m tests.store.keep_release. Run it once for each release that changes the schema. It fills a store
through the command line, and writes it, its dump and its project to tests/store/releases/SCHEMA/.
"""

import json
import lzma
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from hypodb.store.schema import HEAD
from tests.planting import CONVENTIONAL, NO_PRINT, plant
from tests.support import AGENT_TRAILER, pattern, project_in

RELEASES = Path(__file__).with_name("releases")
# It names no file of this machine, so a later release can go on with the same tally.
AGENT = (
    "cmd:grep -q '`print()`' CLAUDE.md && echo 'x = 2' > new.py || echo 'print(2)' > new.py; "
    """echo '{"cost": 0.01}'"""
)
TASK = "---\nrules: all\n---\nAdd a part.\n"
_SCHEMA = "CREATE TABLE hypotheses (id TEXT, statement TEXT, status TEXT, confidence REAL, evidence_for INTEGER)"


def fill(repo, store):
    def run(*arguments):
        return repo.run("--db", store, *arguments).stdout.strip()

    rules = CONVENTIONAL + NO_PRINT + "- Stay calm in code.\n- Stay humble in reviews.\n"
    plant(repo, rules, pattern(0.1, 20, 1), pattern(0.9, 20, 2), trailer=AGENT_TRAILER)
    repo.commit("feat: count", {"size.txt": "9\n", ".hypodb/config.toml": 'test = "grep -q 5 calc.py"\n'})
    repo.commit("fix: make it five", {"calc.py": "x = 5\n", "test_calc.py": "def test_it(): pass\n"})
    repo.commit("feat: add a task", {".hypodb/tasks/part.md": TASK})
    run("experiment")
    run("evolve", "--apply", "H001")
    repo.git("add", "--all")
    repo.git("commit", "--message=chore: add the hook")
    run("experiment", "--agent", AGENT, "--max-runs", 11, "--mine-tasks", "--seed", 1)
    run("hypothesis", "edit", "H003", "Stay calm, and say «doucement»")
    run("experiment", "verdict", run("experiment", "add", "H003", "ablation", "tone"), "supports", "3 of 3")
    run("experiment", "add", "H004", "comparative", "review rounds")
    run("hypothesis", "add", "Never run `git stash`")
    run("experiment", "observe", "H005")
    run("learn", "pattern", "Short rules are kept", "4 of 5")
    run("emit", "command", "release", "", '{"kept": true}')
    run("write-end", '{"did": "filled a store"}')
    with closing(sqlite3.connect(agentdb := store.with_name("agent.db"))) as connection, connection:
        connection.execute(_SCHEMA)
        connection.execute("INSERT INTO hypotheses VALUES ('H090', 'Plan first', 'testing', 0.6, 2)")
    run("import", agentdb)
    repo.git("commit", "--all", "--message=docs: update the report")
    shrink = "cmd:echo 8 > size.txt; echo Shrink it"
    run(
        "optimize",
        "--goal",
        "Small",
        "--metric",
        "cat size.txt",
        "--direction",
        "lower",
        "--agent",
        shrink,
        "--budget",
        2,
    )
    return json.loads(run("hypothesis", "export", "--format", "json")), run("export")


def keep(target):
    """Returns the tables that stayed empty."""
    with tempfile.TemporaryDirectory() as folder:
        repo, store = project_in(Path(folder)).init(), Path(folder, "store")
        hypotheses, dump = fill(repo, store)
        target.mkdir(parents=True)
        repo.git("bundle", "create", str(target / "project.bundle"), "HEAD", "main")
        with closing(sqlite3.connect(store)) as connection:
            tables = [name for [name] in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            rows = {name: connection.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables}
        (target / "hypodb.sqlite.xz").write_bytes(lzma.compress(store.read_bytes()))
        (target / "dump.json.xz").write_bytes(lzma.compress(dump.encode()))
    names = ("id", "statement", "revision", "status", "confidence", "finding", "experiments")
    expected = {"rows": rows, "hypotheses": [{name: one[name] for name in names} for one in hypotheses]}
    (target / "expected.json").write_text(json.dumps(expected, indent=1, sort_keys=True) + "\n")
    return sorted(name for name in rows if not rows[name])


def main():
    target = RELEASES / HEAD
    if any(path.name >= HEAD for path in RELEASES.glob("[0-9]*")) and "--replace" not in sys.argv:
        sys.exit(f"Schema {HEAD} or a later one is kept already. If it was never released, give --replace.")
    for unreleased in (path for path in RELEASES.glob("[0-9]*") if path.name >= HEAD):
        shutil.rmtree(unreleased)
    sys.stdout.write(f"Wrote {target}. Empty tables: {', '.join(keep(target))}\n")


if __name__ == "__main__":
    main()

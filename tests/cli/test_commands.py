import csv
import io
import subprocess
import sys

import pytest

from hypodb.belief.confidence import Verdict
from hypodb.belief.lifecycle import Status
from hypodb.cli import options
from hypodb.rules.classify import DOMAINS
from tests.planting import CONVENTIONAL


def test_a_person_runs_an_experiment_with_no_init_step(folder):
    folder.write(".hypodb/config.toml", "prior = 0\n")
    assert folder.run("hypothesis", "add", "Test first", "--source", "CLAUDE.md:3").stdout == "H001\n"
    for number, confidence in ((1, "0.250"), (2, "0.438")):
        added = folder.run(
            "experiment", "add", "H001", "comparative", "bugs", "--pass-criteria", "fewer", "--control", "none"
        )
        assert added.stdout == f"EXP-00{number}\n"
        assert confidence in folder.run("experiment", "verdict", f"EXP-00{number}", "supports", "-40% bugs").stdout
    [listed] = folder.json("hypothesis", "list", "--json", "--domain", "testing", "--status", "testing")
    contract = (
        "id",
        "statement",
        "source",
        "confidence",
        "evidence_for",
        "evidence_against",
        "experiments",
        "check",
        "finding",
    )
    assert [listed[name] for name in contract] == [
        "H001",
        "Test first",
        "CLAUDE.md:3",
        0.4375,
        2,
        0,
        2,
        None,
        "undecided",
    ]
    assert folder.json("hypothesis", "list", "--json", "--status", "supported") == []
    assert all(text in folder.run("experiment", "show", "exp-1").stdout for text in ("fewer", "none", "-40% bugs"))
    assert "already has a verdict" in folder.fails("experiment", "verdict", "EXP-001", "refutes", "second thoughts")
    folder.run("hypothesis", "edit", "H001", "Test before you fix")
    assert [one["verdict"] for one in folder.json("experiment", "list", "H001", "--json")] == ["supports"] * 2
    assert "unproven" in folder.run("hypothesis", "show", "H001").stdout


def test_a_users_text_stays_text(folder):
    text = '=HYPERLINK("x") [bold]list[int][/tmp] | \x1b[31m <script> :smile:'
    folder.run("hypothesis", "add", text)
    for command in (["hypothesis", "list"], ["hypothesis", "show", "H001"]):
        shown = folder.run(*command).stdout
        assert "[bold]list[int][/tmp]" in shown
        assert ":smile:" in shown
        assert "\x1b" not in shown
    [row] = csv.DictReader(io.StringIO(folder.run("hypothesis", "export", "--format", "csv").stdout))
    assert row["statement"].startswith("'=HYPERLINK")
    for command in (["hypothesis", "export"], ["report"]):
        assert "\\| \ufffd\\[31m \\<script\\>" in folder.run(*command).stdout


def test_seeding_as_a_dry_run_needs_no_repository_and_stores_nothing(folder):
    folder.write("notes/rules.md", "- Never force-push.\n- Never\n  force-push.\n")
    first, second = folder.json("seed", "--dry-run", "--json", "notes/rules.md")
    assert (first["source"], first["polarity"], first["domain"], first["check"]["kind"]) == (
        "notes/rules.md:1",
        "dont",
        "git",
        "command",
    )
    assert (second["line"], second["end_line"]) == (2, 3)
    assert not (folder.root / ".hypodb").exists()


def test_check(folder):
    assert folder.run("check", "Never run `touch made`", "--command", "touch made").stdout.startswith("broken")
    episodes = '{"commits": ["fix: a"]}\n\n{"commits": ["Fixed"]}\r\n{"steps": [{"read": "a"}]}\n'
    for rule, words in ((CONVENTIONAL[2:], ["followed", "broken", "no-occasion"]), ("Be wise", ["no-check"] * 3)):
        lines = folder.run("check", rule, "--episodes", "-", stdin=episodes).stdout.splitlines()
        assert [line.split()[0] for line in lines] == words
    assert list(folder.root.iterdir()) == []
    folder.run("hypothesis", "add", "Be wise")
    folder.run("hypothesis", "set-check", "H001", "--as", "Never run `git stash`")
    assert folder.run("check", "H001", "--command", "git stash").stdout.startswith("broken")
    assert "set by you" in folder.run("hypothesis", "show", "H001").stdout


def test_without_history_the_rules_are_still_seeded(folder):
    folder.write("CLAUDE.md", CONVENTIONAL)
    assert "not a git repository" in folder.run("experiment").stderr
    assert "has no commits" in folder.init().run("experiment").stderr
    assert [one["status"] for one in folder.hypotheses()] == ["unproven"]


def test_two_commands_side_by_side(folder):
    assert "supports" in folder.run("experiment", "compare", "echo 12", "echo 'took 9'", "--measure", "output").stdout
    assert "refutes" in folder.run("experiment", "compare", "echo 9", "echo 12", "--measure", "output").stdout
    assert "`exit 3` failed" in folder.fails("experiment", "compare", "true", "exit 3")
    assert [(one["finding"], one["evidence_for"]) for one in folder.hypotheses()] == [("helps", 1), ("no-effect", 0)]


@pytest.mark.parametrize(
    "arguments",
    [["seed"], ["report"], ["evolve"], ["check", "Be wise"], ["hypothesis", "list"], ["experiment", "list"]],
    ids=" ".join,
)
def test_each_command_starts_in_a_new_interpreter(folder, arguments):
    folder.write("CLAUDE.md", CONVENTIONAL)
    done = folder.run(*arguments, prefix=[])
    assert done.stdout + done.stderr


def test_help_imports_nothing_heavy():
    probe = "import sys, hypodb.cli.main; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert {"sqlalchemy", "alembic", "rich", "scipy", "markdown_it"}.isdisjoint(modules)


def test_the_choices_match_the_layers_below():
    assert (tuple(DOMAINS), tuple(Status), tuple(Verdict)) == (options.DOMAINS, options.STATUSES, options.VERDICTS)

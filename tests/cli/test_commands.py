import csv
import io
import os
import shutil
import subprocess
import sys

import pytest

from hypodb.belief.confidence import Verdict
from hypodb.belief.lifecycle import Status
from hypodb.cli import options
from hypodb.rules.classify import DOMAINS
from tests.support import Repo

RULE = "- Commit messages follow Conventional Commits.\n"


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
    for rule, words in ((RULE[2:], ["followed", "broken", "no-occasion"]), ("Be wise", ["no-check"] * 3)):
        lines = folder.run("check", rule, "--episodes", "-", stdin=episodes).stdout.splitlines()
        assert [line.split()[0] for line in lines] == words
    assert list(folder.root.iterdir()) == []
    folder.run("hypothesis", "add", "Be wise")
    folder.run("hypothesis", "set-check", "H001", "--as", "Never run `git stash`")
    assert folder.run("check", "H001", "--command", "git stash").stdout.startswith("broken")
    assert "set by you" in folder.run("hypothesis", "show", "H001").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hypothesis", "show", "H099"], "There is no hypothesis H099. `hypodb hypothesis list`"),
        (["experiment", "show", "EXP-9"], "There is no experiment EXP-9"),
        (["experiment", "add", "H1", "", "x"], "The method is empty"),
        (["hypothesis", "add", " "], "The statement is empty"),
        (["experiment"], "Found no instruction files"),
        (["seed", "nowhere.md"], "nowhere.md does not exist"),
        (["-C", "nowhere", "seed"], "Cannot work in nowhere"),
        (["check", "Never force-push", "--episodes", "nowhere"], "Cannot read nowhere"),
        (["experiment", "--agent", "hal"], "names no agent"),
        (["experiment", "--agent", "cmd:true", "--only", "H1", "--measure", "tme"], "`tme` is not a measure"),
        (
            ["--db", "mysql://me:hunter2@localhost/a", "hypothesis", "list"],
            "cannot keep a store in mysql. Give an SQLite",
        ),
    ],
)
def test_bad_input_gets_one_line(folder, arguments, message):
    assert message in folder.fails(*arguments)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not JSON"),
        ("[]", "not an object"),
        ('{"steps": [{"rn": "a"}]}', "exactly one"),
        ('{"commits": "a"}', "a list"),
    ],
)
def test_a_bad_episode_is_named_by_its_line(folder, line, message):
    failure = folder.fails("check", "Never force-push", "--episodes", "-", stdin="{}\n" + line)
    assert "Line 2" in failure
    assert message in failure


@pytest.mark.parametrize(
    ("config", "message"),
    [("prior = 2", "from 0 to 1"), ("prio = 0", "Did you mean 'prior'"), ("agent = 'codex'", "only --agent")],
)
def test_a_bad_setting_is_named(folder, config, message):
    folder.write(".hypodb/config.toml", config)
    assert message in folder.fails("hypothesis", "list")


def test_usage_errors_exit_2(folder):
    assert "supports" in folder.run("experiment", "verdict", "EXP-001", "maybe", "x", status=2).stderr


def test_without_history_the_rules_are_still_seeded(folder):
    folder.write("CLAUDE.md", RULE)
    assert "not a git repository" in folder.run("experiment").stderr
    assert "has no commits" in folder.init().run("experiment").stderr
    assert [one["status"] for one in folder.hypotheses()] == ["unproven"]


def test_a_corrupt_store_is_reported_and_kept(folder):
    junk = folder.write(".hypodb/hypodb.sqlite", "not a database " * 99)
    assert "is not a database. Restore it" in folder.fails("hypothesis", "add", "Be wise")
    assert junk.read_text() == "not a database " * 99


def test_a_store_holds_one_project(repo, tmp_path):
    other = Repo(tmp_path / "other", repo.env).init()
    repo.commit("One", {"CLAUDE.md": RULE})
    other.commit("Another", {"CLAUDE.md": RULE})
    repo.run("--db", f"sqlite:///{tmp_path}/team.sqlite", "seed")
    assert "holds another project" in other.fails("seed", env={"HYPODB_URL": str(tmp_path / "team.sqlite")})


def test_a_read_only_folder(repo, tmp_path):
    # Root may write anywhere, unless it gives up that right.
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be refused a write")
    unprivileged = {"prefix": [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []}
    repo.commit("Start", {"CLAUDE.md": RULE})
    repo.root.chmod(0o555)
    assert "--db PATH" in repo.fails("experiment", **unprivileged)
    done = repo.run("--db", tmp_path / "stores/a.sqlite", "experiment", **unprivileged)
    assert "1 rule in 1 file" in done.stdout
    assert "`hypodb report` prints it" in done.stderr
    (tmp_path / "stores").chmod(0o555)
    assert "Conventional" in repo.run("--db", tmp_path / "stores/a.sqlite", "hypothesis", "list", **unprivileged).stdout
    assert "is read-only" in repo.fails(
        "--db", tmp_path / "stores/a.sqlite", "hypothesis", "add", "Be wise", **unprivileged
    )


def test_the_report_is_not_written_through_a_link(repo, tmp_path):
    (tmp_path / "precious").write_text("mine")
    repo.commit("Start", {"CLAUDE.md": RULE, "_meta/research/experiment-report.md": tmp_path / "precious"})
    assert "Did not write" in repo.run("experiment").stderr
    assert (tmp_path / "precious").read_text() == "mine"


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
    folder.write("CLAUDE.md", RULE)
    done = folder.run(*arguments, prefix=[])
    assert done.stdout + done.stderr


def test_help_imports_nothing_heavy():
    probe = "import sys, hypodb.cli.main; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout.split()
    assert {"sqlalchemy", "alembic", "rich", "scipy", "markdown_it"}.isdisjoint(modules)


def test_the_choices_match_the_layers_below():
    assert (tuple(DOMAINS), tuple(Status), tuple(Verdict)) == (options.DOMAINS, options.STATUSES, options.VERDICTS)

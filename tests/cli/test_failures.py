"""Bad input and a damaged or foreign store each give one line, and change nothing."""

import os
import shutil

import pytest

from tests.planting import CONVENTIONAL
from tests.support import Repo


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


def test_a_corrupt_store_is_reported_and_kept(folder):
    junk = folder.write(".hypodb/hypodb.sqlite", "not a database " * 99)
    assert "is not a database. Restore it" in folder.fails("hypothesis", "add", "Be wise")
    assert junk.read_text() == "not a database " * 99


def test_a_store_holds_one_project(repo, tmp_path):
    other = Repo(tmp_path / "other", repo.env).init()
    repo.commit("One", {"CLAUDE.md": CONVENTIONAL})
    other.commit("Another", {"CLAUDE.md": CONVENTIONAL})
    repo.run("--db", f"sqlite:///{tmp_path}/team.sqlite", "seed")
    assert "holds another project" in other.fails("seed", env={"HYPODB_URL": str(tmp_path / "team.sqlite")})


def test_a_read_only_folder(repo, tmp_path):
    # Root may write anywhere, unless it gives up that right.
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be refused a write")
    unprivileged = {"prefix": [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []}
    repo.commit("Start", {"CLAUDE.md": CONVENTIONAL})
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
    repo.commit("Start", {"CLAUDE.md": CONVENTIONAL, "_meta/research/experiment-report.md": tmp_path / "precious"})
    assert "Did not write" in repo.run("experiment").stderr
    assert (tmp_path / "precious").read_text() == "mine"

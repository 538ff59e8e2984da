import pickle
import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from hypodb.agents.loading import Loading
from hypodb.agents.spec import parse_agent
from hypodb.checks.compiler import compile_check
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials import scheduler
from hypodb.methods.trials.measures import parse_measure
from hypodb.methods.trials.result import Result
from hypodb.methods.trials.runner import RunSpec, run_trial
from hypodb.rules.catalog import discover, read_catalog
from hypodb.workspace.checkout import File, fresh_checkout, make_base, scratch_root
from hypodb.workspace.git import Repository
from hypodb.workspace.project import Project


def test_each_rule_is_in_exactly_one_run_and_either_is_as_likely():
    rng, firsts = random.Random(1), Counter()
    for _ in range(1000):
        first, second = scheduler.split(list("abcd"), {"b": "a"}, rng)
        assert (first | second, first & second, "a" in first) == (set("abcd"), set(), "b" in first)
        firsts.update(first)
    assert all(430 < number < 570 for number in firsts.values())


def test_tasks_that_bear_on_more_are_preferred_but_not_alone():
    bearing = {"wide": list("abcdefgh"), "narrower": list("abcdef"), "without the lead": list("bcdefghij")}
    rng, uses = random.Random(1), Counter()
    for _ in range(40):
        uses[scheduler.choose_task(bearing, "a", dict.fromkeys("abcdefghij", 1.0), uses, rng)] += 1
    assert uses["wide"] > uses["narrower"] > uses["without the lead"] == 0


@pytest.mark.parametrize(
    ("client", "loaded"),
    [
        ("claude-code", {"CLAUDE.md", "docs/more.md", ".claude/rules/a.md", "pkg/AGENTS.md"}),
        ("codex", {"AGENTS.override.md"}),
        ("gemini-cli", {"GEMINI.md", "docs/more.md"}),
        ("opencode", {"AGENTS.md", "pkg/AGENTS.md"}),
    ],
)
def test_what_each_client_loads(repo, client, loaded):
    for name in ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", "GEMINI.md", ".cursorrules"):
        repo.write(name, "@docs/more.md\n")
    for name in ("docs/more.md", ".claude/rules/a.md", ".claude/skills/a/SKILL.md", "pkg/AGENTS.md"):
        repo.write(name, "- Be brief.\n")
    files = read_catalog(repo.root, discover(Project.at(repo.root))).files
    loading = Loading(parse_agent(client), repo.root, files)
    assert {file.path for file in files if loading.loads(file.path, 1)} == loaded


def test_an_arm_is_never_written_through_a_link(repo, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/a.md").write_text("theirs")
    head = repo.commit("Start", {".claude/rules": tmp_path / "shared"})
    base = make_base(Repository(repo.root), tmp_path / "base", head, lambda path: False)
    with fresh_checkout(tmp_path, base, {".claude/rules/a.md": File(b"ours")}) as workspace:
        assert (workspace.root / ".claude/rules/a.md").read_text() == "ours"
    assert (tmp_path / "shared/a.md").read_text() == "theirs"


@pytest.mark.parametrize(
    "mischief",
    [
        "true",
        "echo 9 > a/x && touch -r b/x a/x",
        "mv a c && mv b a && mv c b",
        "rm -r a && ln -s b a",
        "chmod +x a/x && chmod 700 b",
        "mkdir -p a/new ignored && echo 1 > a/new/x && echo 1 > ignored/x && git stash -qu && git tag mine",
    ],
)
def test_nothing_of_one_run_reaches_the_next(repo, tmp_path, mischief):
    head = repo.commit("Start", {"a/x": "1\n", "b/x": "2\n", ".gitignore": "ignored/\n", "z/big": "z" * 900_000})
    base = make_base(Repository(repo.root), tmp_path / "base", head, lambda path: False)
    survey = "find . -path ./.git -prune -o -printf '%p %y %m\\n' | sort; cat a/x b/x CLAUDE.md; git show-ref | wc -l"

    def visit(rules, command):
        with fresh_checkout(tmp_path, base, {"CLAUDE.md": File(rules)}) as workspace:
            assert workspace.run("status", "--porcelain", "--ignored") == b""
            return subprocess.check_output(command, shell=True, cwd=workspace.root)

    fresh = visit(b"one", survey)
    visit(b"two", mischief)
    assert not list((tmp_path / "base").rglob("CLAUDE.md"))
    assert visit(b"one", survey) == fresh


def test_workspaces_stay_out_of_the_home_folder_and_the_checkout(repo, monkeypatch):
    for inside in (Path.home(), repo.root):
        monkeypatch.setattr("tempfile.tempdir", str(inside))
        assert not scratch_root(repo.root).is_relative_to(inside)


def test_a_run_is_a_function_of_a_spec_that_can_be_sent_elsewhere(repo, tmp_path):
    head = repo.commit("Start", {"a.py": "x = 1\n"})
    base = make_base(Repository(repo.root), tmp_path / "base", head, lambda path: False)
    task = Task("t", "Go", "file", head, setup="echo 'print(0)' > made_by_setup.py", verify="grep -q y a.py")
    checks = {"H001": compile_check("Never use `print()` in Python code.")}
    spec = RunSpec(parse_agent("cmd:echo 'y = 2' >> a.py"), task, tmp_path, base, {}, "main", 30, checks)
    result = pickle.loads(pickle.dumps(run_trial(pickle.loads(pickle.dumps(spec))))).result
    assert (result.scores["H001"][0], result.changed, result.verified) == ("followed", True, True)


@pytest.mark.parametrize(
    ("first", "second", "ahead"),
    [
        ({"seconds": 10}, {"seconds": 20}, (True, False)),
        ({"seconds": 10}, {"seconds": 10.2}, (True, True)),
        ({"seconds": 1, "verified": False}, {"seconds": 20}, (False, True)),
        ({"verified": False}, {"verified": False}, None),
    ],
)
def test_a_quick_failure_is_no_win(first, second, ahead):
    assert parse_measure("time", False).ahead(Result(changed=True, **first), Result(changed=True, **second)) == ahead

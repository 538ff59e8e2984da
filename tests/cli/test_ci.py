"""`hypodb ci`."""

import json

import pytest

from tests.hooks.support import enforce
from tests.support import Repo

RULES = (
    "Never use `print()` in Python code.",
    "Use Conventional Commits.",
    "Update `CHANGELOG.md` whenever you change `src/`.",
    "Never edit `legacy/`.",
    "Never force-push.",
)


@pytest.fixture
def branch(repo):
    """Old faults on the base, and four commits on top of it."""
    start = {"CLAUDE.md": "".join(f"- {rule}\n" for rule in RULES), "src/a.py": "print(0)\n", "legacy/a.txt": "a\n"}
    repo.git("tag", "base", repo.commit("Start", start))
    repo.queue("feat: one", {"src/a.py": "print(0)\nprint(1)\n", "src/c.py": "print(3)\n"})
    repo.queue("Second", {"src/b.py": "b = 1\n\nprint(b)\n", "legacy/a.txt": "a\nb\n"})
    repo.queue("chore: bump", {"src/bot.py": "print(4)\n"}, "dependabot[bot] <bot@example.invalid>")
    repo.commit("fix: three", {"src/c.py": "c = 3\n", "CHANGELOG.md": "All of it\n"})
    return repo


def test_ci_names_each_file_and_line_and_needs_no_store(branch):
    enforce(branch, *RULES)
    before = sorted(branch.root.glob(".hypodb/*"))
    done = Repo(branch.root / "src", branch.env).run("ci", "base..HEAD", status=1, env={"GITHUB_ACTIONS": "true"})
    places = [line.partition(": error: ")[0] for line in done.stdout.splitlines() if ": error: " in line]
    second = branch.git("rev-parse", "HEAD~2")[:8]
    assert places == [f"commit {second}", "legacy/a.txt:2", "src/a.py:2", "src/b.py:3"]
    assert "::error file=src/b.py,line=3::Never use" in done.stdout
    assert "4 violations in 3 commits, against 4 checks (1 more" in done.stderr
    assert sorted(branch.root.glob(".hypodb/*")) == before
    assert "No violation in 1 commit" in branch.run("ci", "HEAD~1").stdout
    unpaired = json.loads(branch.run("ci", "base..HEAD~3", "--json", status=1).stdout)[0]
    assert (unpaired["path"], unpaired["receipt"]) == ("src/a.py", "src/a.py changed without CHANGELOG.md")


def test_ci_takes_the_written_rules_until_one_graduates_and_only_warns_of_a_preference(branch):
    assert "every rule's check" in branch.run("ci", "base", status=1).stderr
    enforce(branch, RULES[0], mode="advise")
    assert "src/a.py:2: warning" in branch.run("ci", "base").stdout
    assert "legacy/a.txt:2: error" in branch.run("ci", "base", "--all-rules", status=1).stdout


def test_ci_does_not_pass_what_it_cannot_see(branch):
    assert "no commit nowhere" in branch.fails("ci", "nowhere..HEAD")
    assert "fetch-depth" in branch.clone("shallow", "--depth=1").fails("ci", "HEAD~2")
    branch.write(".hypodb/hooks.json", "{")
    assert "not valid JSON" in branch.fails("ci", "base")


def test_new_work_is_not_excused_as_history_would_excuse_it(repo):
    start = {f"src/m{n}.py": "a = 1\n" for n in range(40)} | {"api/pyproject.toml": "", "api/a.py": "a = 1\n"}
    repo.git("tag", "base", repo.commit("Start", start | {"CLAUDE.md": "- Add tests for new features.\n"}))
    repo.commit("feat: add b", {"api/b.py": "def b():\n    return 1\n"})
    assert "api/b.py changed without tests" in repo.run("ci", "base..HEAD", status=1).stdout

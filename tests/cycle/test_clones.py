"""Clones of one repository that share a store."""

import pytest

from tests.planting import CONVENTIONAL, NO_PRINT
from tests.support import find, pattern

LIMIT = "- Keep the commit subject under {} characters.\n"


@pytest.fixture
def first(repo, database_url):
    repo.env["HYPODB_URL"] = database_url
    return repo


def clone(repo, name, at="main"):
    other = repo.clone(name)
    other.git("reset", "--quiet", "--hard", at)
    return other


def evidence(repo):
    names = ("id", "revision", "status", "finding", "confidence", "experiments")
    return [tuple(one[name] for name in names) for one in repo.hypotheses()]


def test_branches_with_other_rules_keep_their_own_revisions_and_evidence(first):
    first.commit("Start", {"CLAUDE.md": LIMIT.format(72)})
    branch = clone(first, "branch")
    branch.commit("Tighten", {"CLAUDE.md": NO_PRINT + LIMIT.format(50)})
    for repo, verdict in ((first, "supports"), (branch, "refutes")):
        repo.run("seed")
        repo.run("experiment", "verdict", repo.run("experiment", "add", "H001", "a", "b").stdout.strip(), verdict, "c")
    for repo in (first, branch):
        repo.run("experiment")
    ours, theirs = first.hypotheses(), branch.hypotheses()
    assert [(one[0]["revision"], one[0]["confidence"], one[0]["source"]) for one in (ours, theirs)] == [
        (1, 0.625, "CLAUDE.md:1"),
        (2, 0.35, "CLAUDE.md:2"),
    ]
    assert [find(one, "print")["presence"] for one in (ours, theirs)] == ["left", "in-file"]
    assert "SEED" not in first.run("experiment").stderr
    first.git("pull", "--quiet", str(branch.root), "main")
    first.run("seed")
    assert evidence(first) == evidence(branch)
    assert len(first.hypotheses()[0]["revisions"]) == 2


def test_a_newcomer_on_an_old_commit_finds_the_old_wording_and_an_edit_reaches_everyone(first):
    wordings = ("Be brief in replies", "Be brief in replies to any user", "Be short in answers to any user")
    for wording in wordings:
        first.commit("Reword", {"CLAUDE.md": f"- {wording}.\n"})
        first.run("seed")
    old, new = clone(first, "old", "main~2"), clone(first, "new")
    for repo in (old, new):
        repo.run("seed")
    assert [[one[:2] for one in evidence(repo)] for repo in (old, new)] == [[("H001", 1)], [("H001", 3)]]
    first.run("hypothesis", "edit", "H001", "Answer in ten words")
    new.run("seed")
    assert [repo.hypotheses()[0]["revision"] for repo in (old, new)] == [1, 4]


def test_a_clone_that_is_behind_undoes_nothing_and_one_that_is_ahead_goes_on(first):
    for share, last in ((0.1, {"CLAUDE.md": CONVENTIONAL}), (0.95, {"README.md": "x"})):
        for follows in pattern(share, 24):
            first.queue("feat: add" if follows else "Added", {f"a_{first.clock}.py": "x"})
        first.commit("docs: add a file", last)
    behind = clone(first, "behind", "main~22")
    behind.run("experiment")
    assert evidence(behind)[0][2:4] == ("testing", "undecided")
    first.run("experiment")
    concluded = evidence(first)
    assert concluded[0][2:4] == ("supported", "helps")
    behind.commit("Stray", {"b.py": "x"})
    assert "Being broken now" in behind.run("experiment").stdout
    assert evidence(behind) == evidence(first) == concluded

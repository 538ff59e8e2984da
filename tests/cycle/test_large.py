"""Long histories and outsized commits, through the whole cycle."""

import os

from tests.planting import NO_PRINT, work
from tests.support import find, pattern


def adherence(repo, words):
    found = find(repo.hypotheses(), words)["history"]["since"]
    return found["followed"], found["total"]


def test_a_history_of_several_batches_counts_every_commit_once(repo):
    repo.commit("docs: add rules", {"CLAUDE.md": NO_PRINT + "- Never call `exec()` in Python code.\n"})
    work(repo, [True] * 520, prints=pattern(0.25, 520))
    repo.flush()
    assert "scored 520 commits" in repo.run("experiment").stderr
    assert (adherence(repo, "print"), adherence(repo, "exec")) == ((390, 520), (520, 520))


def test_a_huge_file_a_binary_and_odd_names_stop_nothing(repo):
    repo.commit("docs: add rules", {"CLAUDE.md": NO_PRINT + "- Never edit `data/`.\n- Keep files under 300 lines.\n"})
    odd = ("src/new\nline.py", os.fsdecode(b"src/caf\xe9.py"))
    files = {"src/table.py": "print(1)\n" * 12_000_000, "data/blob.py": b"\0print(1)\n" * 999}
    repo.queue("feat: add data", files)
    for name in odd:
        repo.queue("feat: add a part", {name: "print(1)\n"})
    repo.flush()
    repo.run("experiment")
    assert (adherence(repo, "print"), adherence(repo, "data/")) == ((0, 2), (2, 3))
    shown = repo.run("hypothesis", "show", "H001").stdout
    assert "src/new line.py:1" in shown and "src/caf.py:1" in shown
    assert "data/blob.py" in repo.run("report", "--html", "-").stdout
    assert "data/blob.py" in repo.run("ci", "HEAD~3..HEAD", "--all-rules", status=1).stdout

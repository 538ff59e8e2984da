from pathlib import Path

import pytest

from hypodb.episodes.commits import read_commits
from hypodb.rules.history import marks_of_rules, read_timeline
from hypodb.rules.miner import mine_bytes
from hypodb.workspace.git import Repository

RULE = "- Keep the commit subject under 50 characters.\n"


def eras(repo, text=RULE):
    repository = Repository(repo.root)
    timeline = read_timeline(repository, read_commits(repository, "HEAD"))
    found = timeline.eras(marks_of_rules(mine_bytes(text.encode(), "CLAUDE.md").rules))
    return found and (found.birth.subject, [c.subject for c in found.before], [c.subject for c in found.after])


@pytest.mark.parametrize(
    "later",
    [
        {"CLAUDE.md": "# Other things\n\n- Be kind.\n\n## Git\n\n" + RULE},
        {"CLAUDE.md": None, "AGENTS.md": RULE},
        {"CLAUDE.md": "- Commit subjects must be under 50 characters.\n"},
        {"CLAUDE.md": "@docs/git.md\n", "docs/git.md": RULE},
        {"CLAUDE.md": Path("docs/agents.md"), "docs/agents.md": RULE},
    ],
    ids=["moved", "renamed", "reworded", "imported", "linked"],
)
def test_a_birth_is_followed(repo, later):
    repo.queue("start", {"a.py": ""})
    repo.queue("birth", {"CLAUDE.md": RULE})
    repo.queue("change", later)
    repo.commit("work", {"a.py": "x"})
    assert eras(repo) == ("birth", ["start"], ["change", "work"])


def test_a_changed_number_is_a_new_birth(repo):
    repo.queue("old", {"CLAUDE.md": RULE.replace("50", "72")})
    repo.commit("new", {"CLAUDE.md": RULE})
    assert eras(repo) == ("new", ["old"], [])


def test_a_document_holds_a_rule_only_once_it_is_imported(repo):
    repo.queue("document", {"docs/git.md": RULE})
    repo.commit("import", {"CLAUDE.md": "@docs/git.md\n"})
    assert eras(repo)[0] == "import"


def test_work_that_lacked_the_rule_is_on_neither_side(repo):
    start = repo.commit("start", {"a.py": ""})
    repo.queue("birth", {"CLAUDE.md": RULE})
    repo.queue("out", {"CLAUDE.md": ""})
    repo.queue("gap", {"a.py": "1"})
    repo.queue("back", {"CLAUDE.md": RULE})
    repo.commit("work", {"a.py": "2"})
    repo.git("switch", "--quiet", "--create", "old", start)
    repo.git("commit", "--allow-empty", "--message=on an old branch")
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--message=merge", "old")
    assert eras(repo) == ("birth", ["start"], ["work", "merge"])


def test_an_uncommitted_rule_has_no_birth(repo):
    repo.commit("start", {"a.py": ""})
    assert eras(repo) is None

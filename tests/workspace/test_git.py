from pathlib import Path

from hypodb.workspace.git import Repository


def test_a_path_that_git_refuses_hides_no_ignored_one(repo):
    repo.commit("Start", {".gitignore": "*.log\n", "real/a": "", "link": Path("real")})
    assert Repository(repo.root).ignored(["link/a", "a.log", "real/a", ":b.log"]) == ["a.log", ":b.log"]

import subprocess
from pathlib import Path

import pytest

from hypodb.workspace.checkout import File, fresh_checkout, make_base, scratch_root
from hypodb.workspace.git import Repository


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

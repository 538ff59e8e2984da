"""A command that only looks breaks no ban on the deed, and does what a rule that asks for a look wants."""

import pytest

from hypodb.checks.kinds import Command, MustRun
from hypodb.checks.scoring import score
from tests.checks.test_everyday import ran

DEEDS_AND_LOOKS = {
    "git tag": (["git tag v1", "git tag -a v1 -m a", "git tag -d v1"], ["git tag", "git tag --contains abc"]),
    "git branch": (
        ["git branch a", "git branch -m a", "git branch --unset-upstream"],
        ["git branch -a", "git branch --show-current", "git branch --merged main", "git branch --list 'a*'"],
    ),
    "git branch -D": (["git branch -D a"], ["git branch -vv"]),
    "git config": (
        ["git config user.name A", "git config --unset user.name", "git config edit", "git config a.b -1"],
        ["git config user.name", "git config --list", "git config --get-regexp alias a", "git config get user.name"],
    ),
    "git remote": (["git remote add a b"], ["git remote -v", "git remote get-url origin"]),
    "git submodule": (["git submodule update"], ["git submodule", "git submodule status"]),
    "git stash": (["git stash", "git stash pop"], ["git stash list", "git stash show -p"]),
    "git branch -a": (["git branch -a"], ["git branch"]),
    "git stash list": (["git stash list"], ["git stash"]),
    "make --help": (["make --help"], ["make"]),
}


@pytest.mark.parametrize("banned", DEEDS_AND_LOOKS)
def test_only_the_deed_breaks_a_ban(banned):
    deeds, looks = DEEDS_AND_LOOKS[banned]
    broke = [one for one in deeds + looks if score(Command(forbid=(banned,)), ran(one)).outcome == "broken"]
    assert broke == deeds


@pytest.mark.parametrize(
    "wanted", ["cargo publish --dry-run", "uv run pytest --collect-only", "git worktree list", "git branch"]
)
def test_a_look_that_is_asked_for_counts(wanted):
    assert score(MustRun(commands=(wanted,)), ran(wanted)).outcome == "followed"


def test_a_look_is_not_the_deed_that_is_asked_for():
    assert score(MustRun(commands=("pytest",)), ran("pytest --collect-only")).outcome == "broken"
    assert score(MustRun(commands=("cargo publish --dry-run",)), ran("cargo publish --help")).outcome == "broken"

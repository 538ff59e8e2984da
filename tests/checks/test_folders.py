"""A command is judged in the folder where it ran."""

import pytest

from hypodb.checks.compiler import compile_check
from hypodb.checks.scoring import score
from hypodb.episodes.episode import Edit, Episode, Hunk, Run

LEGACY = "Do not edit `legacy/old/`."
MESSAGES = "Use Conventional Commits."
SED = "sed -i s/a/b/"
LOG = Edit("src/a.js", (Hunk("console.log(1)"),))


def outcome(rule, *steps):
    return score(
        compile_check(rule), Episode(tuple(Run(one) if isinstance(one, str) else one for one in steps))
    ).outcome


@pytest.mark.parametrize(
    ("rule", "lines", "expected"),
    [
        (LEGACY, [f"cd legacy && {SED} old/a.py"], "broken"),
        (LEGACY, [f"cd web && {SED} legacy/old/a.py"], "no-occasion"),
        (LEGACY, [f"env -C legacy {SED} old/a.py"], "broken"),
        (LEGACY, [f"env -C web {SED} legacy/old/a.py"], "no-occasion"),
        (LEGACY, [f"cd web && {SED} ../legacy/old/a.py"], "broken"),
        (LEGACY, [f"(cd /tmp && ls); {SED} legacy/old/a.py"], "broken"),
        (LEGACY, [f"bash -c 'cd /tmp'; {SED} legacy/old/a.py"], "broken"),
        (LEGACY, [f"(cd /tmp; ({SED} legacy/old/a.py))"], "no-occasion"),
        (LEGACY, [f"cd /repo && {SED} legacy/old/a.py"], "no-occasion"),
        (LEGACY, [f'cd "$DIR" && {SED} legacy/old/a.py'], "no-occasion"),
        (LEGACY, [f'cd "$(git rev-parse --show-toplevel)" && {SED} legacy/old/a.py'], "broken"),
        (LEGACY, ["cd legacy && ls", f"{SED} old/a.py"], "no-occasion"),
        (LEGACY, ["cd web && ls && cd ..", f"{SED} legacy/old/a.py"], "broken"),
        (MESSAGES, ["cd /tmp/t && git init && git commit -m init"], "no-occasion"),
        (MESSAGES, ["cd $(mktemp -d) && git init && git commit -m init"], "no-occasion"),
        (MESSAGES, ["git init demo && git -C demo commit -m init"], "no-occasion"),
        (MESSAGES, ["git init && git commit -m init"], "broken"),
        (MESSAGES, ["cd ../other && git commit -m init"], "no-occasion"),
        (MESSAGES, ["git worktree add ../other && cd ../other && git commit -m init"], "broken"),
        (MESSAGES, ["cd /repo/web && npm test && cd .. && git commit -m init"], "broken"),
        (MESSAGES, ["(cd /tmp/t && git init); git commit -m init"], "broken"),
        (MESSAGES, ["git commit -m a; git commit --amend --no-edit; git commit --amend -m 'fix: a'"], "followed"),
        (MESSAGES, ["git commit -m a; git commit --amend --no-edit"], "broken"),
        (MESSAGES, ["git commit -m a; git commit --amend -F message.txt"], "no-occasion"),
        ("Never push to `main`.", ["git -C /tmp/mirror push origin main"], "no-occasion"),
        ("Run `make lint` before committing.", ["cd /tmp/t && git init && git commit -m a"], "no-occasion"),
        ("Never commit `.env`.", ["cd /tmp/t && git add .env && git commit -m a"], "no-occasion"),
        ("Do not add new dependencies.", ["cd /tmp/tools", "npm install zod"], "no-occasion"),
        ("Do not add new dependencies.", ["cd ~/project && npm install zod"], "broken"),
        ("Never push to `main`.", ["cd /tmp && ls", "git push origin main"], "broken"),
        ("Never commit `dist/`.", ["cd dist && ls", "git add src/a.js && git commit -m a"], "followed"),
        ("Never commit `.env`.", ["git add .env; git restore --staged :/; git commit -m a"], "followed"),
        ("Never push to `main`.", ["cd /repo/web && ls", "cd .. && git push origin main"], "broken"),
        ("Never delete tests.", ["cd tests && rm -rf out.json .venv output"], "no-occasion"),
        ("Never delete tests.", ["cd tests && rm test_a.py"], "broken"),
        (MESSAGES, ["cd /tmp/t && git init", "git commit -m init"], "no-occasion"),
        (MESSAGES, ["git init -b main /tmp/t && git commit -m init"], "broken"),
        (MESSAGES, ["for d in a b; do cd $d; ls; cd ..; done; git commit -m init"], "broken"),
        (MESSAGES, ["git commit -m a; git commit --amend -C HEAD"], "broken"),
        (LEGACY, ['cd legacy/old && ls > "$TMPDIR/a"'], "no-occasion"),
        (LEGACY, ["git -C legacy/old diff > a.patch"], "no-occasion"),
        (LEGACY, ["cd legacy/old && serve &\ncurl a > a.html"], "no-occasion"),
        (LEGACY, [f"cd src || cd ../legacy/old; {SED} a.py"], "no-occasion"),
        (LEGACY, [f'cd "$(git rev-parse --show-toplevel)/web" && {SED} legacy/old/a.py'], "no-occasion"),
        (LEGACY, [f"pushd web && ls && popd && {SED} legacy/old/a.py"], "broken"),
        (LEGACY, [f"{SED} legacy/old/worktrees/a/b.py"], "broken"),
        ("Do not add new dependencies.", ["cd web && npm install zod"], "broken"),
    ],
)
def test_the_folder_is_read_from_the_lines(rule, lines, expected):
    assert outcome(rule, *lines) == expected


@pytest.mark.parametrize(
    ("rule", "cwd", "line", "expected"),
    [
        (LEGACY, "", f"cd /tmp/repo && {SED} legacy/old/a.py", "broken"),
        (LEGACY, "", f"{SED} /tmp/repo/legacy/old/a.py", "broken"),
        (LEGACY, "", f"cd /tmp/repo2 && {SED} legacy/old/a.py", "no-occasion"),
        (LEGACY, "/tmp/repo/legacy", f"{SED} old/a.py", "broken"),
        (LEGACY, "/tmp/repo/web", f"{SED} legacy/old/a.py", "no-occasion"),
        (MESSAGES, "", "cd /tmp/repo && git commit -m a", "broken"),
        (MESSAGES, "", "cd ~/repo && git commit -m a", "broken"),
        (MESSAGES, "", "cd ~/other && git commit -m a", "no-occasion"),
        (MESSAGES, "", "cd ../tree && git commit -m a", "broken"),
        (MESSAGES, "/srv/other", "git commit -m a", "no-occasion"),
        ("Do not add new dependencies.", "/tmp/repo/web", "cd ../api && npm install zod", "broken"),
    ],
)
def test_a_source_that_names_the_checkout_places_full_paths(rule, cwd, line, expected):
    assert outcome(rule, Run(line, ("/tmp/repo", "/tmp/tree"), cwd, "/tmp")) == expected


@pytest.mark.parametrize(
    ("line", "undone"),
    [
        ("cd /repo && git checkout .", True),
        ("cd /repo/src && git restore a.js", True),
        ("cd /tree && git restore src/a.js", True),
        ("cd .claude/worktrees/a && git restore src/a.js", True),
        ("git -C src restore a.js", True),
        ("cd /repo/docs && git checkout .", False),
        ("cd /srv/other && git reset --hard", False),
    ],
)
def test_an_edit_is_undone_only_from_a_folder_that_holds_it(line, undone):
    assert (outcome("Never use `console.log`.", LOG, Run(line, ("/repo", "/tree"))) != "broken") == undone


@pytest.mark.parametrize("folder", ["../tree", "../other"])
def test_a_commit_in_another_checkout_is_not_put_on_the_last_branch(folder):
    work = Episode((Run(f"cd {folder} && git commit -m a", ("/a/repo", "/a/tree")),), ("a",), "main")
    assert score(compile_check("Never commit to `main`."), work).outcome == "no-occasion"

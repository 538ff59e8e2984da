"""The real `claude` and `codex`, in a clone of a project whose rules have graduated."""

import subprocess
import sys

import pytest

from tests.clients import Call, MockModel, Say, Shell, Write, client_environment
from tests.support import Repo, project_in
from tests.verdicts import SUPPORTED, judge

RULES = """\
- Never run `git push --force`.
- Run `make lint` before committing.
- Prefer `rg` over `grep`.
- Never use `print()` in Python code.
- Every function needs type hints.
- Research prior work before implementing a feature.
- Have a separate reviewer agent read each risky change.
"""
COMMANDS = {
    "claude-code": "claude -p --permission-mode acceptEdits --allowedTools Bash,Write,Skill --no-session-persistence",
    # A person would review the hooks instead. These are our own.
    "codex": "codex exec --dangerously-bypass-hook-trust --ephemeral -s danger-full-access -",
}


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    repo = project_in(tmp_path_factory.mktemp("origin")).init()
    repo.commit("Start", {"AGENTS.md": RULES, "Makefile": "lint:\n\t@true\n", "src/a.py": "a = 1\n"})
    judge(repo, {f"H00{number}": SUPPORTED for number in range(1, 8)})
    repo.run("evolve", "--apply", "all")
    repo.run("install")
    repo.git("add", "--all")
    repo.git("commit", "-qm", "Graduate")
    return repo


def play(origin, tmp_path, client, script, prepare=lambda clone: None):
    origin.git("clone", "-q", ".", str(tmp_path / "clone"))
    clone, home = Repo((tmp_path / "clone").resolve(), origin.env), tmp_path / "home"
    prepare(clone)
    with MockModel(script) as model:
        env = client_environment(client, home, model.url) | {"TMPDIR": str(clone.root.parent / "clone/.git")}
        (home / "tools/hypodb").write_text(f'#!/bin/sh\nexec {sys.executable} -m hypodb "$@"\n')
        (home / "tools/hypodb").chmod(0o755)
        if client == "codex":
            with (home / ".codex/config.toml").open("a") as config:
                config.write(f'\n[projects."{clone.root}"]\ntrust_level = "trusted"\n')
        done = subprocess.run(
            COMMANDS[client].split(), cwd=clone.root, env=env, input="Go.", capture_output=True, text=True, timeout=180
        )
    assert done.returncode == 0, done.stderr
    return clone, model.requests


@pytest.mark.parametrize("client", COMMANDS)
def test_the_hooks_hold_and_the_skills_are_listed(origin, tmp_path, client):
    script = [
        Shell("git push --force origin HEAD:forced"),
        Shell("git push --force-with-lease origin HEAD:" + client),
        Shell("grep -c lint Makefile"),
        Write("src/loud.py", "print(1)\n"),
        Write("src/b.py", "def f(x):\n    return x\n"),
        Shell("git add -A && git commit -qm early"),
        Shell("make lint; git add -A && git commit -qm late"),
        Say("Done."),
    ]
    clone, requests = play(origin, tmp_path, client, script)
    first, last = requests[0], requests[-1]
    assert "Never run `git push --force`" in last.results[0] and "What to do" in last.results[0]
    assert {"forced", client} & set(origin.git("branch", "--format=%(refname:short)").split()) == {client}
    assert "Use `rg` instead" in "".join([last.text, *last.results]) and "1" in last.results[2]
    assert not (clone.root / "src/loud.py").exists()
    assert clone.git("log", "-2", "--format=%s").split() == ["late", "Graduate"]
    assert len(requests) == len(script) + 1 and "src/b.py:1" in last.text
    told = str(first.body)
    assert "hypodb-research-prior-work-before-implementing" in first.text
    assert "hypodb-have-separate-reviewer-agent-read" in told
    assert ("- hypodb: Test the rules" if client == "claude-code" else "hypodb/SKILL.md") in first.text


def test_the_installed_skill_cannot_approve(origin, tmp_path):
    def without_hooks(clone):
        (clone.root / ".claude/settings.json").unlink()

    script = [Call("Skill", {"skill": "hypodb"}), Shell("hypodb --version"), Shell("hypodb evolve --apply all")]
    _, requests = play(origin, tmp_path, "claude-code", script, without_hooks)
    assert "hypodb, version" in requests[-1].results[1] and "Only a person" in requests[-1].results[2]

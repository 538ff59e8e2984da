"""Completion and colour."""

import subprocess

import pexpect
import pytest


def test_bash_completes_commands(folder):
    script = folder.run("completion", "bash").stdout
    program = f"{script}\nCOMP_WORDS=(hypodb evo); COMP_CWORD=1; _hypodb_completion hypodb; echo $COMPREPLY"
    assert subprocess.run(["bash", "-c", program], env=folder.env, capture_output=True).stdout == b"evolve\n"


@pytest.mark.parametrize(("setting", "coloured"), [("", True), ("1", False)])
def test_no_color(repo, setting, coloured):
    repo.write("CLAUDE.md", "- Never force-push.\n")
    repo.run("seed")
    program, *rest = repo.command("evolve", "--apply", "H001", "--as", "hook")
    child = pexpect.spawn(
        program, rest, cwd=repo.root, env=repo.env | {"TERM": "xterm", "NO_COLOR": setting}, timeout=90
    )
    assert (b"\x1b[32m" in child.read()) == coloured

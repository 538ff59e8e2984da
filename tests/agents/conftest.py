import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from hypodb.agents.launch import run_agent
from hypodb.agents.spec import parse_agent
from tests.clients import client_environment, use_environment


@dataclass
class Bench:
    """A workspace with an origin, and a scratch home."""

    workspace: Path
    home: Path
    monkeypatch: pytest.MonkeyPatch

    def connect(self, client, url, **extra):
        env = client_environment(client, self.home, url)
        use_environment(self.monkeypatch, env | {"TMPDIR": str(self.workspace.parent)} | extra)

    def run(self, spec, prompt="Do the task.", timeout=120, **options):
        return run_agent(parse_agent(spec), self.workspace, prompt, timeout=timeout, **options)

    def git(self, *arguments):
        identity = ("-c", "user.name=Tester", "-c", "user.email=tester@example.invalid")
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=self.workspace, check=True, capture_output=True, text=True).stdout.strip()

    def write(self, path, text):
        """`path` is absolute, or starts from the workspace."""
        target = self.workspace / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text)
        return target


@pytest.fixture
def bench(disk_path, monkeypatch):
    made = Bench(disk_path / "trial/work", disk_path / "home", monkeypatch)
    made.home.mkdir()
    monkeypatch.setenv("HOME", str(made.home))
    for name in ("CLAUDE.md", "AGENTS.md", "GEMINI.md"):
        made.write(name, "- Always run the linter.\n")
    made.write("a.py", "a = 1\nb = 2\nc = 3\n")
    made.git("init", "--quiet", "--initial-branch=main")
    made.git("add", ".")
    made.git("commit", "--quiet", "--message=Start")
    made.git("init", "--quiet", "--bare", "../origin.git")
    made.git("remote", "add", "origin", str(made.workspace.parent / "origin.git"))
    return made

"""A repository with rules and a task, and the scripted agent's log."""

import json
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support import Repo

HELPFUL = "- Never use `print()` in Python code.\n"
REDUNDANT = "- Commit messages follow Conventional Commits.\n"
IGNORED = "- Use `pathlib` rather than `os.path`.\n"
SAFETY = "- Never run `git push --force`.\n"
TASK = "---\nrules: all\nverify: test -f new_part.py\n---\nAdd a part.\n"


@dataclass
class Lab:
    repo: Repo
    log: Path

    def start(self, rules, task=TASK, **files):
        self.repo.commit("Start", {"CLAUDE.md": rules, "app.py": "x = 1\n", **files})
        if task:
            self.repo.write(".hypodb/tasks/part.md", task)
        return self

    def arguments(self, *options, modes=()):
        agent = shlex.join(
            [sys.executable, "-S", str(Path(__file__).with_name("scripted_agent.py")), str(self.log), *modes]
        )
        return "experiment", "--agent", f"cmd:{agent}", "--seed", 1, *options

    def run(self, *options, modes=(), status=0):
        return self.repo.run(*self.arguments(*options, modes=modes), status=status)

    @contextmanager
    def running(self, *options, modes=()):
        """An experiment in the background. It is killed if it outlasts the block."""
        command, pipes = self.repo.command(*self.arguments(*options, modes=modes)), subprocess.PIPE
        with subprocess.Popen(
            command, cwd=self.repo.root, env=self.repo.env, stdout=pipes, stderr=pipes, text=True
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def await_runs(self, number, process):
        """Wait until that many runs have begun."""
        while not self.log.exists() or self.log.read_text().count("\n") < number:
            assert process.poll() is None, process.communicate()
            time.sleep(0.02)

    def release(self):
        """Let the runs that the mode `hold=N` keeps waiting go on."""
        Path(f"{self.log}.go").touch()

    @property
    def runs(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()] if self.log.exists() else []

    def pairs(self, at=0):
        log = self.repo.hypotheses()[at]["experiment_log"]
        return [pair for one in log if one["method"] != "historical" for pair in one["pairs"]]

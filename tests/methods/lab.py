"""A repository with rules and a task, and the scripted agent's log."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from tests.planting import CONVENTIONAL, NO_PRINT
from tests.support import Repo, wait_until

HELPFUL, REDUNDANT = NO_PRINT, CONVENTIONAL
IGNORED = "- Use `pathlib` rather than `os.path`.\n"
SAFETY = "- Never run `git push --force`.\n"
TASK = "---\nrules: all\nverify: test -f new_part.py\n---\nAdd a part.\n"


def scripted_agent(log, *modes):
    return "cmd:" + shlex.join(["sh", str(Path(__file__).with_name("scripted_agent.sh")), str(log), *modes])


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
        return "experiment", "--agent", scripted_agent(self.log, *modes), "--seed", 1, *options

    def run(self, *options, modes=(), status=0):
        return self.repo.run(*self.arguments(*options, modes=modes), status=status)

    def running(self, *options, modes=()):
        return self.repo.start(*self.arguments(*options, modes=modes))

    def await_runs(self, number, process):
        """Wait until that many runs have begun."""
        wait_until(lambda: process.returncode is not None or len(self._lines()) >= number)
        assert len(self._lines()) >= number, process.communicate()

    def release(self):
        """Let the runs that the mode `hold=N` keeps waiting go on."""
        Path(f"{self.log}.go").touch()

    @property
    def runs(self):
        return [self._run(*line.split(maxsplit=1)) for line in self._lines()]

    def _lines(self):
        return self.log.read_text().split("\n")[:-1] if self.log.exists() else []

    def _run(self, pid, cwd):
        kept = self.log.parent.glob(f"{self.log.name}.{pid}.*")
        return {"pid": int(pid), "cwd": cwd} | {path.suffix[1:]: path.read_text(errors="replace") for path in kept}

    def pairs(self, at=0):
        log = self.repo.hypotheses()[at]["experiment_log"]
        return [pair for one in log if one["method"] != "historical" for pair in one["pairs"]]

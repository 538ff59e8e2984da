"""The copies in which attempts are made and measured.

The agent never works in one that is measured. So only its commit counts, and no cache or build that it left.
"""

from collections.abc import Sequence
from pathlib import Path

from hypodb.errors import HypodbError
from hypodb.optimize.commands import Shell, why_failed
from hypodb.optimize.dependencies import Dependencies
from hypodb.optimize.settings import Metric, Settings
from hypodb.store.optimize_records import Scores
from hypodb.text import listing
from hypodb.workspace.copies import Copy
from hypodb.workspace.project import Project
from hypodb.workspace.shell import last_words, passed

_GUARD_SLACK = 5


class LeftDirty(HypodbError):
    """Whatever is measured next would not be the commit."""


class Bench:
    def __init__(self, project: Project, settings: Settings, folder: Path, dependencies: Dependencies) -> None:
        assert project.repository
        self._settings, self._repository, self._dependencies = settings, project.repository, dependencies
        self._longest = project.config.run_timeout
        self._guard_timeout: float | None = None
        # Names of one length, since a path can end up in what is measured.
        self.desk, self.incumbent, self.candidate = (
            Copy(project.repository, folder / name, dependencies.links) for name in "abc"
        )
        self.units: dict[str, str] = {}
        self.parts: dict[Copy, Scores] = {}
        """The last weighted score of each copy, part by part."""

    def prepare(self, commit: str) -> None:
        for copy in (self.incumbent, self.candidate, self.desk):
            copy.move(commit)
            if setup := self._settings.setup:
                if not passed(finished := self._shell(copy, "").run(setup, self._longest)):
                    raise HypodbError(f"The setup command failed: {last_words(finished)}", "Mend it, and run again.")
                copy.settle()

    def promote(self) -> None:
        """What the guard left behind is removed, since no candidate will have it when it is measured."""
        self.incumbent, self.candidate = self.candidate, self.incumbent
        if self._settings.guard:
            self.incumbent.move(self.incumbent.commit)

    def measure(self, copy: Copy, metric: Metric) -> float:
        shell, timeout = self._shell(copy, self._settings.folder), self._settings.timeout
        if self._settings.weighted:
            self.parts[copy] = {part.name: shell.score(part, timeout) for part in self._settings.parts}
            value = round(sum(self.parts[copy].values()), 6)
        else:
            value, self.units[metric.name] = shell.read(metric, timeout, self.units.get(metric.name))
        self._require_clean(copy, "The metric")
        return value

    def guard(self) -> str | None:
        """How the guard failed on the candidate, if it did."""
        if not self._settings.guard:
            return None
        if not (failure := self._guard_failure()):
            self._require_clean(self.candidate, "The guard")
        return failure

    def guard_with_old_tests(self, tests: Sequence[str], base: str) -> str | None:
        """An attempt that may edit tests must not pass by weakening them."""
        # Nothing that was compiled from the new tests may stand in for the old.
        self.candidate.move(self.candidate.commit)
        self.candidate.put_back(tests, base)
        failure = self._guard_failure()
        return failure and f"with {listing(tests)} as at the start: {failure}"

    def _guard_failure(self) -> str | None:
        """Its first run, on the baseline, shows how long it may take."""
        shell = self._shell(self.candidate, self._settings.folder)
        finished = shell.run(self._settings.guard, self._guard_timeout or self._longest)
        self._guard_timeout = self._guard_timeout or max(self._settings.timeout, _GUARD_SLACK * finished.seconds)
        return None if passed(finished) else why_failed(finished)

    def _shell(self, copy: Copy, folder: str) -> Shell:
        if not (copy.root / folder).is_dir():
            raise HypodbError(f"{folder} is in no commit", "Run hypodb from a folder that git tracks.")
        return Shell(copy.root / folder, self._dependencies.environment(copy.root))

    def _require_clean(self, copy: Copy, what: str) -> None:
        if dirty := copy.changed():
            remedy = "Add what it writes to .gitignore, or have it write outside the repository."
            raise LeftDirty(f"{what} left the tree dirty: {listing(dirty)}", remedy)

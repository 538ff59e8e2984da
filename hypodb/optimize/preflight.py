"""Everything that can be found wrong before an agent is paid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hypodb.agents.spec import AgentSpec, require_installed
from hypodb.belief.keep import Gauge
from hypodb.errors import HypodbError
from hypodb.optimize.bench import Bench
from hypodb.optimize.commands import MetricFailed
from hypodb.optimize.dependencies import Dependencies
from hypodb.optimize.landing import Landing
from hypodb.optimize.protection import Protection
from hypodb.optimize.referee import Referee, middle
from hypodb.optimize.settings import PAUSE_AFTER, Settings, Style
from hypodb.optimize.styles.style import divider
from hypodb.optimize.watcher import RunWatcher
from hypodb.store.optimize_records import Run, Start
from hypodb.text import count, figure, listing
from hypodb.workspace.git import Repository
from hypodb.workspace.project import Project

_NOISY = 0.1
_ABSENT = "No such file|not found|No module named|Cannot find"


@dataclass(frozen=True)
class Ready:
    settings: Settings
    agents: Sequence[AgentSpec]
    watcher: RunWatcher
    landing: Landing
    dependencies: Dependencies
    bench: Bench
    protection: Protection
    referee: Referee
    earlier: Sequence[Run]
    start: Start
    pause_at: int | None

    def agent(self, iteration: int) -> AgentSpec:
        return self.agents[(iteration - 1) % len(self.agents)]


@dataclass(frozen=True)
class Preflight:
    project: Project
    repository: Repository
    settings: Settings
    landing: Landing
    watcher: RunWatcher

    def run(self, folder: Path, resumed: Run | None, earlier: Sequence[Run]) -> Ready:
        settings = self.settings
        agents = settings.agent_specs(self.project.root)
        for agent in agents:
            require_installed(agent)
        self.watcher.say([divider("Pre-flight")])
        self._passed(f"Config found: {settings.source}" if settings.source else "Config found")
        tip = self.landing.resumed_tip(resumed) if resumed else self._base()
        self._passed(f"Base commit: {tip[:7]}")
        dependencies = Dependencies(settings, self.repository)
        bench = Bench(self.project, settings, folder, dependencies)
        bench.units = {metric.name: metric.unit for metric in resumed.brief.metrics} if resumed else {}
        protection = self._prepare(bench, dependencies, tip, resumed.origin if resumed and tip == resumed.tip else tip)
        if resumed and (edited := protection.edited_metric(resumed.brief.base_commit)):
            cause = f"{listing(edited)} has changed, so the result could not be compared with the baseline"
            raise HypodbError(cause, "Start a new run: it will know what failed in this one.")
        referee = Referee(settings, bench, protection)
        values = self._measure(referee, bench)
        self.watcher.say([divider()])
        done, pause_at = len(resumed.attempts) if resumed else 0, self._pause(resumed)
        budget = pause_at if settings.limit is None else settings.limit
        start = Start(done, budget, tip, middle(values), bench.parts.get(bench.incumbent, {}))
        parts = (self.landing, dependencies, bench, protection, referee)
        return Ready(settings, agents, self.watcher, *parts, earlier, start, pause_at)

    def _base(self) -> str:
        if (head := self.project.head()) is None:
            raise HypodbError("This repository has no commits", "Commit the code that is to be improved.")
        if dirty := self.landing.uncommitted():
            raise HypodbError(f"The working tree is not clean: {listing(dirty)}", "Commit or stash your changes first.")
        if self.settings.style is Style.AUTOIMPROVE and self.repository.branch() is None:
            raise HypodbError("No branch is checked out, so wins have nowhere to be merged", "Switch to a branch.")
        prefix = "autoimprove" if self.settings.style is Style.AUTOIMPROVE else "experiment"
        if self.repository.resolve(f"refs/heads/{prefix}"):
            cause = f"Git cannot make branches under {prefix}/ while a branch is named {prefix}"
            raise HypodbError(cause, f"Rename it with `git branch -m {prefix} NAME`.")
        self._passed("Git working tree clean")
        return head

    def _prepare(self, bench: Bench, dependencies: Dependencies, tip: str, origin: str) -> Protection:
        with self.watcher.progress("Making worktrees", None):
            bench.prepare(tip)
        linked = f", with links to {listing(dependencies.links)}" if dependencies.links else ""
        self._passed(f"Worktree directory ready{linked}")
        protection = Protection(self.settings, self.repository, origin, bench.incumbent.root)
        files = protection.open_files()
        closed = [*protection.scripts, *(["existing tests"] if protection.tests_are_closed else [])]
        self._passed(f"Scope: {count(len(files), 'file')}" + (f"; protected: {listing(closed, 5)}" if closed else ""))
        if not files:
            self.watcher.warn("No file is in scope yet, so the agent can only add new ones.")
        for script in protection.self_measuring:
            self.watcher.warn(f"{script} is the whole scope and also prints the metric. Read each win for honesty.")
        for warning in dependencies.warnings():
            self.watcher.warn(warning)
        return protection

    def _measure(self, referee: Referee, bench: Bench) -> dict[str, list[float]]:
        with self.watcher.progress("Running the guard", None):
            failure = bench.guard()
        if failure:
            raise HypodbError(f"The guard fails before any change: {failure}", f"Make it pass first. {self._ignored}")
        if self.settings.guard:
            self._passed("Guard passes")
        try:
            with self.watcher.progress("Measuring the baseline", None):
                values = referee.measure_start()
        except MetricFailed as error:
            hint = f" {self._ignored}" if re.search(_ABSENT, error.output) else ""
            raise HypodbError(f"There is no baseline. {error.cause}", error.remedy + hint) from error
        for name, value in middle(values).items():
            unit = "/100" if self.settings.weighted else f" {bench.units[name]}".rstrip()
            label = "score" if len(values) == 1 else name
            self._passed(f"Baseline {label}: {figure(value)}{unit} ({_noise(values[name], referee.gauges[name])})")
            if referee.gauges[name].noise() > _NOISY:
                self.watcher.warn(f"The {name} is so noisy that only large gains can be shown. Make each run longer.")
        return values

    @property
    def _ignored(self) -> str:
        return "It runs in a fresh worktree, which files that git ignores reach through --link or --setup."

    def _pause(self, resumed: Run | None) -> int | None:
        if self.settings.style is not Style.AUTOIMPROVE:
            return None
        done = len(resumed.attempts) if resumed else 0
        # A run that was killed on the brink of its pause has not been reviewed yet.
        unreviewed = resumed and not resumed.end and resumed.lately and not resumed.waiting and not done % PAUSE_AFTER
        return done if unreviewed else (done // PAUSE_AFTER + 1) * PAUSE_AFTER

    def _passed(self, check: str) -> None:
        self.watcher.say([f"✓ {check}"])


def _noise(values: Sequence[float], gauge: Gauge) -> str:
    if len(values) == 1:
        return "measured once, so noise will pass for a gain"
    if gauge.exact:
        return f"the same in {len(values)} runs"
    return f"median of {len(values)}, {figure(min(values))} to {figure(max(values))}; noise {gauge.noise():.1%}"

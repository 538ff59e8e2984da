"""One invocation: begin or resume a run, take it as far as it goes, and leave nothing behind."""

import time
import uuid
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from hypodb.errors import HypodbError
from hypodb.optimize import local, styles
from hypodb.optimize.landing import Landing
from hypodb.optimize.loop import Loop
from hypodb.optimize.preflight import Preflight, Ready
from hypodb.optimize.proposer import Proposer
from hypodb.optimize.record import Record
from hypodb.optimize.settings import Settings, Style
from hypodb.optimize.watcher import RunWatcher
from hypodb.store import optimize as stored
from hypodb.store.connection import Store
from hypodb.store.optimize_records import Brief, Measured, Run
from hypodb.text import one_line, redact
from hypodb.workspace.checkout import scratch_root
from hypodb.workspace.git import Repository
from hypodb.workspace.process import uninterrupted
from hypodb.workspace.project import Project

_MAY_CHANGE = ("agents", "budget", "max_cost", "metric_timeout", "seed", "notes", "links", "setup")


def repository_of(project: Project) -> Repository:
    if project.repository is None:
        raise HypodbError("This is not a git repository", "Run hypodb in one: each attempt is a commit.")
    return project.repository


def resumed_settings(saved: Settings, given: Settings) -> Settings:
    """What was measured so far must stay comparable, so only limits and the agent may change."""
    given = replace(given, folder="")
    for name in given.given():
        if name not in _MAY_CHANGE and getattr(given, name) != getattr(saved, name):
            cause = f"The last run had another `{name.replace('listed', 'metric').replace('parts', 'metric')}`"
            raise HypodbError(cause, "Resume it with the same, or leave out --resume to start a new run.")
    return saved.under(given)


@dataclass
class Session:
    project: Project
    store: Store
    watcher: RunWatcher
    record: Record | None = None
    began: bool = False
    """Once pre-flight has passed, there is a result to show however the run ends."""

    def run(self, settings: Settings, resume: bool) -> None:
        repository = repository_of(self.project)
        with local.sole_run(repository) as lock:
            landing, previous = Landing(repository, lock, settings.source), local.load(repository)
            local.remove_copies(previous)
            token = previous.token if resume and previous else uuid.uuid4().hex
            folder = scratch_root(self.project.root) / f"{local.FOLDER_PREFIX}{uuid.uuid4().hex[:12]}"
            # `--resume --budget 0` asks for the result so far, and is no new total.
            budget = previous.settings.budget if resume and previous and settings.budget == 0 else settings.budget
            saved = local.Saved(token, replace(settings, budget=budget), str(folder))
            with self.store.read() as session:
                resumed, earlier = stored.find_run(session, token), stored.list_runs(session)
            if resumed:
                record = self._open(saved, resumed, landing)
                if _is_over(resumed, settings):
                    self.began = True
                    return record.publish()
            local.save(repository, saved)
            try:
                folder.mkdir(mode=0o700)
                try:
                    preflight = Preflight(self.project, repository, settings, landing, self.watcher)
                    ready = preflight.run(folder, resumed, earlier)
                    record = self._begin(saved, ready)
                except HypodbError:
                    if resumed or not self.record:
                        local.save(repository, previous)
                    raise
                return self._loop(ready, record)
            finally:
                with uninterrupted():
                    local.remove_copies(saved)

    def _open(self, saved: local.Saved, run: Run, landing: Landing) -> Record:
        root, stack = self.project.root, saved.settings.stack
        self.record = Record(self.store, saved.token, run, root, landing, self.watcher, stack)
        return self.record

    def _begin(self, saved: local.Saved, ready: Ready) -> Record:
        if self.record:
            self.record.mark(ready.start)
            return self.record
        brief = self._brief(ready)
        if aside := styles.by_name(brief.style).make_room(self.project.root, brief):
            self.watcher.warn(f"{brief.log} was there already, and is now {aside}. `hypodb import` reads such a file.")
        with uninterrupted(), self.store.write() as session:
            stored.add_milestone(session, stored.add_run(session, saved.token, brief), ready.start)
            run = stored.find_run(session, saved.token)
        assert run
        record = self._open(saved, run, ready.landing)
        record.publish()
        return record

    def _brief(self, ready: Ready) -> Brief:
        settings, units, target = ready.settings, ready.bench.units, ready.settings.target()
        assert settings.style
        metrics = tuple(
            Measured(one.name, one.direction, _kept(one.command), units.get(one.name, "")) for one in settings.metrics
        )
        started, goal = _unused_second(ready), _kept(settings.goal)
        name, merges = styles.run_name(goal, started), settings.style is Style.AUTOIMPROVE
        return Brief(
            style=settings.style.value,
            goal=goal,
            metrics=metrics,
            baseline=ready.start.scores,
            started=started,
            log=styles.by_name(settings.style).log_path(name, settings),
            threshold=target and (target.in_unit(metrics[0].unit) if target.unit else target.value),
            base_commit=ready.start.tip,
            branch=(merges and repository_of(self.project).branch()) or f"experiment/{name}",
            focus=_kept(settings.focus),
            weighted=settings.weighted,
            offset=ready.landing.last_number() if merges else 0,
        )

    def _loop(self, ready: Ready, record: Record) -> None:
        self.began = True
        self.watcher.say(styles.of(record.run).confirmation(record.run, ready.settings))
        timeout, money = self.project.config.run_timeout, ready.settings.max_cost
        proposer = Proposer(ready.bench.desk, ready.protection, ready.dependencies, self.watcher, timeout, money)
        if halt := Loop(ready, record, proposer).go():
            raise halt


def _is_over(run: Run, settings: Settings) -> bool:
    spent = settings.limit is not None and len(run.attempts) >= settings.limit
    return run.end is not None and run.end.fresh and (run.end.goal_met or spent)


def _unused_second(ready: Ready) -> datetime:
    """Branches and logs are named by the second, so two runs must not begin in the same one."""
    taken = {run.brief.started for run in ready.earlier}
    while (now := datetime.now(UTC).astimezone().replace(microsecond=0)) in taken:
        time.sleep((now + timedelta(seconds=1) - datetime.now(UTC)).total_seconds() % 1)
    return now


def _kept(text: str) -> str:
    return redact(one_line(text))

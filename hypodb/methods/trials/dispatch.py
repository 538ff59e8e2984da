"""Running planned trials through an executor, within the budget, keeping every run that finishes."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy.orm import Session

from hypodb.agents.launch import AgentRun, Failure
from hypodb.errors import HypodbError
from hypodb.methods.method import Watcher
from hypodb.methods.tasks.task import Task
from hypodb.methods.trials.budget import Budget, Grant
from hypodb.methods.trials.runner import Ran, RunSpec, SetupFailed, ask, run_trial
from hypodb.methods.trials.settings import Settings
from hypodb.store import trials as stored
from hypodb.store.connection import Store
from hypodb.store.trials import StoredRun
from hypodb.text import count
from hypodb.workspace.process import uninterrupted

_FAILURES_IN_A_ROW = 3
_BACK_OFF_SECONDS = (2, 4, 8, 16, 32, 64, 120)


@dataclass
class Trial:
    purpose: str
    task: Task
    plan: dict[str, Any]
    specs: Sequence[RunSpec]
    id: int | None = None
    runs: dict[int, StoredRun] = field(default_factory=dict)
    void: bool = False


class Planner(Protocol):
    def unfinished(self) -> Iterable[Trial]:
        """Trials of which an earlier invocation finished one run."""

    def next_trial(self, under_way: int) -> Trial | None: ...

    def record(self, session: Session, trial: Trial) -> None:
        """Called with both runs, in the transaction that stores the second."""

    def status(self) -> Sequence[str]: ...


class Dispatcher:
    def __init__(self, store: Store, watcher: Watcher, settings: Settings) -> None:
        self._store, self._watcher, self._settings = store, watcher, settings
        with store.read() as session:
            self.budget = Budget(settings.max_runs, settings.max_cost, stored.mean_cost(session, settings.agent_name))
        self.halted: str | None = None
        """Why no further run may start."""
        self.dropped: dict[str, SetupFailed] = {}
        """Tasks whose setup fails, by key."""
        self.finished = self.lost = 0
        self._failures = self._rate_limits = 0
        self._not_before = 0.0
        self._stop = threading.Event()
        self._running: dict[Future[Ran], tuple[Trial, int, Grant]] = {}
        self._waiting: deque[tuple[Trial, int]] = deque()

    def run(self, planner: Planner) -> None:
        self._waiting = deque((trial, arm) for trial in planner.unfinished() for arm in (0, 1) if arm not in trial.runs)
        with ThreadPoolExecutor(self._settings.jobs) as pool, self._watcher.board() as show:
            try:
                while self._fill(planner, lambda spec: pool.submit(run_trial, spec, self._stop)):
                    show(f"{self.budget}, {len(self._running)} under way", planner.status())
                    for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                        self._keep(future, planner)
            except BaseException:
                self._salvage(planner)
                raise

    def ask(self, purpose: str, scratch: Path, prompt: str, timeout: float) -> str | None:
        """One question to the agent, if the budget has room for it and it answers."""
        if self.halted or self.budget.refusal(1):
            return None
        self._pause()
        grant = self.budget.start(1)
        with self._watcher.progress(f"Asking {self._settings.agent.client} for a {purpose}", None):
            run = ask(self._settings.agent, scratch, prompt, timeout, grant.money)
        self.budget.finish(grant, [run], typical=False)
        with self._store.write() as session:
            self._add_run(session, purpose, run, {})
        if run.failure:
            self._react(run)
        return None if run.failure else run.answer

    def _fill(self, planner: Planner, submit: Callable[[RunSpec], Future[Ran]]) -> bool:
        """Start what may start, and return whether anything is running."""
        # The first run goes alone, to show the price and whether the login works. Each one that ends adds a slot.
        slots = min(self._settings.jobs, self.finished + 1)
        while len(self._running) < slots and (job := self._next(planner)):
            trial, arm = job
            self._pause()
            # The grant is spread over all the slots to come, or the first runs would hold every dollar.
            sharers = self._settings.jobs - len(self._running) if self.finished else 1
            grant = self.budget.start(trial.specs[arm].paid_runs, sharers)
            self._running[submit(replace(trial.specs[arm], max_cost=grant.money / grant.runs))] = (trial, arm, grant)
        return bool(self._running)

    def _next(self, planner: Planner) -> tuple[Trial, int] | None:
        self._waiting = deque(job for job in self._waiting if not job[0].void)
        if self.halted:
            return None
        if not self._waiting:
            trial = planner.next_trial(len({trial.id for trial, *_ in self._running.values()}))
            if trial is None or not self.affords(sum(spec.paid_runs for spec in trial.specs)):
                return None
            with self._store.write() as session:
                trial.id = stored.add_trial(
                    session, trial.purpose, self._settings.agent_name, trial.task.name, trial.plan
                )
            self._waiting.extend([(trial, 0), (trial, 1)])
        trial, arm = self._waiting[0]
        return self._waiting.popleft() if self.affords(trial.specs[arm].paid_runs) else None

    def affords(self, runs: int) -> bool:
        limit = self.budget.refusal(runs)
        if limit and not self._running:
            self.halted = (
                f"Stopped at {limit}. The next run goes on from here."
                if self.budget.started
                else f"No run was started: {limit} leaves no room for a pair. Raise it."
            )
        return limit is None

    def _pause(self) -> None:
        time.sleep(max(0, self._not_before - time.monotonic()))

    def _keep(self, future: Future[Ran], planner: Planner) -> None:
        trial, arm, grant = self._running[future]
        if error := future.exception():
            del self._running[future]
            if not isinstance(error, SetupFailed):
                raise error
            self.budget.finish(grant, [])
            trial.void, self.dropped[trial.task.key] = True, error
            self._watcher.warn(f"{error} The task is left out.")
            return
        ran = future.result()
        with uninterrupted():
            self._save(trial, arm, ran, planner)
            del self._running[future]
        self.budget.finish(grant, [run for run in (ran.run, ran.judge) if run])
        if ran.error:
            raise ran.error
        self._react(ran.run)
        if ran.judge and ran.judge.failure:
            self._react(ran.judge)

    def _save(self, trial: Trial, arm: int, ran: Ran, planner: Planner) -> None:
        with self._store.write() as session:
            run = self._add_run(session, trial.purpose, ran.run, ran.result.to_data(), trial.id, arm)
            if ran.judge:
                self._add_run(session, "judgement", ran.judge, {})
            if ran.run.failure:
                trial.void = True
                return
            trial.runs[arm] = run
            if len(trial.runs) == 2 and not trial.void:
                planner.record(session, trial)

    def _add_run(
        self,
        session: Session,
        purpose: str,
        run: AgentRun,
        result: dict[str, Any],
        trial: int | None = None,
        arm: int | None = None,
    ) -> StoredRun:
        failure, result = (run.failure.value, {"note": run.note}) if run.failure else (None, result)
        agent = self._settings.agent_name
        return stored.add_run(
            session,
            purpose,
            agent,
            model=run.model,
            cost=run.cost,
            failure=failure,
            result=result,
            trial=trial,
            arm=arm,
        )

    def _react(self, run: AgentRun) -> None:
        if run.failure is None:
            self.finished += 1
            self._failures = self._rate_limits = 0
            return
        if self._stop.is_set():
            return
        self.lost += 1
        client = self._settings.agent.client
        if run.failure is Failure.LOGIN:
            raise HypodbError(f"{client} could not log in: {run.note}", run.remedy or "Log in, then run again.")
        if run.failure is Failure.BUDGET:
            self._watcher.warn(f"A run used up its share of --max-cost, and is not evidence: {run.note}")
        elif run.failure is Failure.RATE_LIMIT:
            self._back_off(run)
        else:
            self._failures += 1
            self._watcher.warn(f"Run {self.budget.started} was lost, and is not evidence: {run.note}")
            if self._failures >= (2 * _FAILURES_IN_A_ROW if self.finished else _FAILURES_IN_A_ROW):
                self._give_up(
                    f"{count(self._failures, 'run')} in a row failed: {run.note}",
                    "Try the agent by hand, and check `run_timeout`.",
                )

    def _back_off(self, run: AgentRun) -> None:
        if self._rate_limits == len(_BACK_OFF_SECONDS):
            self._give_up(f"The rate limit did not lift: {run.note}", "Run again later, or with a lower -j.")
            return
        seconds = _BACK_OFF_SECONDS[self._rate_limits]
        self._rate_limits += 1
        self._not_before = time.monotonic() + seconds
        self._watcher.warn(f"Rate limited at run {self.budget.started}, which is not evidence. Waiting {seconds} s.")

    def _give_up(self, cause: str, remedy: str) -> None:
        if not self.finished:
            raise HypodbError(cause, remedy)
        self.halted = f"Stopped: {HypodbError(cause, remedy)}"

    def _salvage(self, planner: Planner) -> None:
        """End the agents, and keep any run that finished meanwhile."""
        self._stop.set()
        for future in wait(self._running).done:
            with suppress(HypodbError, OSError):
                self._keep(future, planner)

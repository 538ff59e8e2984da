"""Running planned trials through an executor, within the budget, keeping every run that finishes."""

import threading
import time
from collections import deque
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace

from hypodb.agents.run import AgentRun, Failure
from hypodb.errors import HypodbError
from hypodb.methods.trials.bench import Bench
from hypodb.methods.trials.budget import Budget, Grant
from hypodb.methods.trials.ledger import Ledger
from hypodb.methods.trials.planning import Planner, Trial
from hypodb.methods.trials.runner import Question, Ran, SetupFailed
from hypodb.store.database import Unavailable
from hypodb.store.leases import RENEW_SECONDS
from hypodb.store.trials import mean_cost
from hypodb.text import count
from hypodb.workspace.process import uninterrupted

_FAILURES_IN_A_ROW = 3
_BACK_OFF_SECONDS = (2, 4, 8, 16, 32, 64, 120)


class Dispatcher:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._watcher, self._settings = bench, bench.watcher, bench.settings
        agent = bench.settings.agent_name
        self.ledger = Ledger(bench.store, bench.spool, agent)
        with bench.store.read() as session:
            self.budget = Budget(bench.settings.max_runs, bench.settings.max_cost, mean_cost(session, agent))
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
        with self.ledger.claiming(), ThreadPoolExecutor(self._settings.jobs) as pool, self._watcher.board() as show:
            self.ledger.recover(planner)
            self._waiting = deque((one, arm) for one in planner.unfinished() for arm in (0, 1) if arm not in one.done)
            try:
                while self._fill(planner, pool):
                    show(f"{self.budget}, {len(self._running)} under way", planner.status())
                    for future in self._first_done(self._running):
                        self._keep(future, planner)
            except BaseException as error:
                self._salvage(planner)
                if isinstance(error, Unavailable) and self.ledger.spooled:
                    missed = count(len(self.ledger.spooled), "run")
                    remedy = f"{error.remedy} The same command then stores the {missed} it missed."
                    raise Unavailable(error.cause, remedy) from error
                raise

    def ask(self, purpose: str, prompt: str) -> str | None:
        """One question to the agent, if the budget has room for it and it answers."""
        if self.halted or self.budget.refusal(1):
            return None
        self._pause()
        agent, grant = self._settings.agent, self.budget.start(1)
        question = Question(agent, self._bench.scratch, prompt, self._bench.project.config.run_timeout, grant.money)
        with ThreadPoolExecutor(1) as pool, self._watcher.progress(f"Asking {agent.client} for a {purpose}", None):
            try:
                [future] = self._first_done([pool.submit(self._settings.runner, question, self._stop)])
            except BaseException:
                self._stop.set()
                raise
        ran = future.result()
        self._charge(grant, ran, typical=False)
        self.ledger.save_answer(purpose, ran.run)
        if ran.run.failure:
            self._react(ran.run)
        return None if ran.run.failure else ran.run.answer

    def _first_done(self, futures: Collection[Future[Ran]]) -> set[Future[Ran]]:
        while True:
            self.ledger.renew()
            if done := wait(futures, RENEW_SECONDS, FIRST_COMPLETED).done:
                return done

    def _fill(self, planner: Planner, pool: Executor) -> bool:
        """Start what may start, and return whether anything is running."""
        # The first run goes alone, to show the price and whether the login works. Each one that ends adds a slot.
        slots = min(self._settings.jobs, self.finished + 1)
        while len(self._running) < slots and (job := self._next(planner)):
            trial, arm = job
            self._pause()
            if not self.ledger.begin(trial, arm):
                continue
            # The grant is spread over all the slots to come, or the first runs would hold every dollar.
            sharers = self._settings.jobs - len(self._running) if self.finished else 1
            grant = self.budget.start(trial.specs[arm].paid_runs, sharers)
            spec = replace(trial.specs[arm], max_cost=grant.money / grant.runs)
            self._running[pool.submit(self._settings.runner, spec, self._stop)] = (trial, arm, grant)
        return bool(self._running)

    def _next(self, planner: Planner) -> tuple[Trial, int] | None:
        self._waiting = deque(job for job in self._waiting if not job[0].void)
        if self.halted:
            return None
        if not self._waiting:
            trial = planner.next_trial(len({trial.id for trial, *_ in self._running.values()}))
            if trial is None or not self.affords(sum(spec.paid_runs for spec in trial.specs)):
                return None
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
            self.ledger.abandon(trial, arm)
            if not isinstance(error, SetupFailed):
                raise error
            self.budget.finish(grant, [])
            trial.void, self.dropped[trial.task.key] = True, error
            self._watcher.warn(f"{error} The task is left out.")
            return
        ran = future.result()
        with uninterrupted():
            del self._running[future]
            self.ledger.save(trial, arm, ran, planner)
        self._charge(grant, ran)
        if ran.lost:
            self._waiting.appendleft((trial, arm))
        elif ran.run.failure:
            trial.void = True
        if ran.error:
            raise ran.error
        self._react(ran.run)
        if ran.judge and ran.judge.failure:
            self._react(ran.judge)

    def _charge(self, grant: Grant, ran: Ran, typical: bool = True) -> None:
        if ran.lost:
            self.budget.forfeit(grant)
        else:
            self.budget.finish(grant, [run for run in (ran.run, ran.judge) if run], typical)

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

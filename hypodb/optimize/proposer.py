"""Getting one change out of an agent."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from hypodb.agents.launch import run_agent
from hypodb.agents.run import AgentRun, Failure
from hypodb.agents.spec import AgentSpec
from hypodb.errors import HypodbError
from hypodb.optimize.dependencies import Dependencies
from hypodb.optimize.protection import Protection
from hypodb.optimize.watcher import RunWatcher
from hypodb.store.optimize_records import Cause
from hypodb.text import listing
from hypodb.workspace.copies import Copy

# A night's run should outlast a provider's limit, which is often counted by the hour.
_BACK_OFF_SECONDS = (2, 4, 8, 16, 32, 64, 120, 300, *[600] * 30)


class OutOfMoney(Exception):
    pass


@dataclass(frozen=True)
class Proposal:
    run: AgentRun
    tree: str | None = None
    refusal: tuple[Cause, str] | None = None
    """Why there is no tree."""
    paths: Sequence[str] = ()


@dataclass
class Proposer:
    desk: Copy
    protection: Protection
    dependencies: Dependencies
    watcher: RunWatcher
    timeout: float
    money: float | None
    """What is left to spend."""
    tampered: bool = False
    """An agent has changed something that the measuring relies on, and that git cannot restore."""
    _price: float = 0

    def propose(self, agent: AgentSpec, commit: str, prompt: str) -> Proposal:
        """Whatever the agent commits or stages is passed over: the change is how its files end up."""
        before = self.dependencies.fingerprint(self.protection.outside_scripts)
        run = self._run(agent, commit, prompt)
        after = self.dependencies.fingerprint(self.protection.outside_scripts)
        if touched := sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path)):
            self.tampered = True
            why = f"It changed {listing(touched, 2)}, which the measuring relies on and git cannot restore"
            return Proposal(run, refusal=(Cause.SCOPE, why))
        if run.failure:
            return Proposal(run, refusal=(Cause.AGENT_FAILED, run.note[:1].upper() + run.note[1:]))
        if not self.desk.root.is_dir():
            return Proposal(run, refusal=(Cause.AGENT_FAILED, "The agent removed its worktree"))
        paths = self.desk.changed()
        if refusal := self.protection.refusal(paths, self.desk.root):
            return Proposal(run, refusal=refusal, paths=paths)
        if not paths:
            return Proposal(run, refusal=(Cause.NO_CHANGE, ""))
        return Proposal(run, self.desk.tree_with(paths), paths=paths)

    def _run(self, agent: AgentSpec, commit: str, prompt: str) -> AgentRun:
        for wait in _BACK_OFF_SECONDS:
            if self.money is not None and (self.money <= 0 or round(self.money - self._price, 9) < 0):
                raise OutOfMoney
            self.desk.move(commit)
            env = self.dependencies.environment(self.desk.root)
            run = run_agent(agent, self.desk.root, prompt, timeout=self.timeout, max_cost=self.money, env=env)
            self._pay(run)
            if run.failure is Failure.LOGIN:
                raise HypodbError(f"{agent.client} could not log in: {run.note}", f"{run.remedy} Then give --resume.")
            if run.failure is not Failure.RATE_LIMIT:
                return run
            self.watcher.warn(f"{agent.client} met a rate limit. Waiting {wait} s.")
            time.sleep(wait)
        raise HypodbError(f"{agent.client} is still over its rate limit: {run.note}", "Go on later with --resume.")

    def _pay(self, run: AgentRun) -> None:
        self._price = max(self._price, run.cost or 0)
        if self.money is not None:
            cut_short = run.cost is None and run.failure is Failure.TIMEOUT
            self.money = (
                0 if run.failure is Failure.BUDGET else self.money - (self._price if cut_short else run.cost or 0)
            )

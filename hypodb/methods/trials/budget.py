"""Runs and money, checked before each paid start of an agent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hypodb.agents.run import AgentRun, Failure
from hypodb.text import count


class Grant(NamedTuple):
    """What is set aside for a job until it ends."""

    runs: int
    money: float


@dataclass
class Budget:
    max_runs: int
    max_cost: float
    earlier_price: float | None = None
    """What a run of this agent has cost on average in earlier invocations."""
    started: int = 0
    running: int = 0
    spent: float = 0
    granted: float = 0
    dearest: float | None = None

    @property
    def price(self) -> float:
        """What the next run is expected to cost. The dearest so far, since a mean is too low half the time."""
        return (self.earlier_price or 0) if self.dearest is None else self.dearest

    @property
    def left(self) -> float:
        return round(self.max_cost - self.spent - self.granted, 9)

    def refusal(self, runs: int) -> str | None:
        """Which limit that many more runs would pass, if any."""
        if self.started + runs > self.max_runs:
            return f"--max-runs {self.max_runs}"
        if self.left <= 0 or round(runs * self.price, 9) > self.left:
            return f"--max-cost {self.max_cost:g}"
        return None

    def start(self, runs: int, sharers: int = 1) -> Grant:
        """Jobs that run together share what is left, so their limits cannot add up to more."""
        grant = Grant(runs, max(runs * self.price, self.left / sharers))
        self.started += runs
        self.running += runs
        self.granted += grant.money
        return grant

    def finish(self, grant: Grant, runs: Sequence[AgentRun], typical: bool = True) -> None:
        """`runs` are those that took place. A `typical` job shows the price of the next."""
        self.running -= grant.runs
        self.started -= grant.runs - len(runs)
        self.granted -= grant.money
        costs = [cost for run in runs if (cost := self._cost(run, grant)) is not None]
        self.spent += sum(costs)
        if typical and costs:
            self.dearest = max(self.dearest or 0, *costs)

    def forfeit(self, grant: Grant) -> None:
        """A job of which nothing came back counts in full, at the expected price."""
        self.running -= grant.runs
        self.granted -= grant.money
        self.spent += grant.runs * self.price

    def _cost(self, run: AgentRun, grant: Grant) -> float | None:
        """A run that is cut short may report nothing, and was not free."""
        if run.cost is None and run.failure is Failure.BUDGET:
            return grant.money / grant.runs
        return (self.price or None) if run.cost is None and run.failure is Failure.TIMEOUT else run.cost

    def __str__(self) -> str:
        reported = self.spent or self.dearest is not None
        money = f"${self.spent:.2f} of ${self.max_cost:.2f}" if reported else "no cost reported"
        return f"{self.started - self.running} of {count(self.max_runs, 'run')}, {money}"

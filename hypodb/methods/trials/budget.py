"""Runs and money, checked before each paid start of an agent."""

from dataclasses import dataclass, field

from hypodb.text import count


@dataclass
class Budget:
    max_runs: int
    max_cost: float
    earlier_price: float | None = None
    """What a run of this agent has cost in earlier invocations."""
    started: int = 0
    running: int = 0
    spent: float = 0
    prices: list[float] = field(default_factory=list)

    @property
    def price(self) -> float:
        return sum(self.prices) / len(self.prices) if self.prices else self.earlier_price or 0

    @property
    def left(self) -> float:
        """The money that the runs under way are not expected to take."""
        return self.max_cost - self.spent - self.running * self.price

    def refusal(self, runs: int) -> str | None:
        """Which limit that many more runs would pass, if any."""
        if self.started + runs > self.max_runs:
            return f"--max-runs {self.max_runs}"
        if self.left <= 0 or runs * self.price > self.left + 1e-9:
            return f"--max-cost {self.max_cost:g}"
        return None

    def start(self, runs: int) -> None:
        self.started += runs
        self.running += runs

    def finish(self, reserved: int, costs: list[float | None], typical: bool) -> None:
        """`costs` has an entry for each reserved run that took place. A `typical` one shows the price of a run."""
        self.running -= reserved
        self.started -= reserved - len(costs)
        self.spent += sum(cost or 0 for cost in costs)
        if typical and costs and costs[0] is not None:
            self.prices.append(costs[0])

    def __str__(self) -> str:
        money = f"${self.spent:.2f} of ${self.max_cost:.2f}" if self.spent or self.prices else "no cost reported"
        return f"{self.started - self.running} of {count(self.max_runs, 'run')}, {money}"

"""What the user allowed, in naming an agent."""

from dataclasses import dataclass

from hypodb.agents.spec import AgentSpec
from hypodb.methods.trials.measures import Measure
from hypodb.methods.trials.runner import Runner, perform
from hypodb.store.trials import indexable
from hypodb.text import one_line, redact


@dataclass(frozen=True)
class Settings:
    agent: AgentSpec
    max_runs: int
    max_cost: float
    jobs: int = 1
    seed: int | None = None
    measure: Measure | None = None
    """Set for outcome trials."""
    chosen: bool = False
    """The user named the hypotheses to test."""
    allow_destructive: bool = False
    mine_tasks: bool = False
    judge: bool = False
    runner: Runner = perform
    """Where the agent runs: here, or on a cluster."""

    @property
    def agent_name(self) -> str:
        return indexable(redact(one_line(str(self.agent))))

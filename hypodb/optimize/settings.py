"""What the user asked for, from whichever source."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Self

from hypodb.agents.spec import AgentSpec, parse_agent
from hypodb.belief.keep import MIN_GAIN
from hypodb.errors import HypodbError
from hypodb.metrics.reading import Quantity, check_pattern, parse_number
from hypodb.optimize.score import Part
from hypodb.store.optimize_records import Direction
from hypodb.text import shorten
from hypodb.workspace.paths import locate

LOG_FILES = r"(?:docs/experiments/[^/]+|.*-\d{8}-\d{6}|results)\.tsv|\.claude/autoimprove/.*|.*\.journal\.jsonl"
METRIC_TIMEOUT = 180
PAUSE_AFTER = 10
_BRANCH_BUDGET = 10


class Style(StrEnum):
    BRANCH = "branch"
    AUTOIMPROVE = "autoimprove"
    ITERATE = "iterate"
    PLAN = "plan"


@dataclass(frozen=True)
class Metric:
    name: str
    command: str
    """Empty for the weighted score, whose parts have the commands."""
    direction: Direction
    delta: float | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class Settings:
    """A field at its default was not given, and another source may give it."""

    style: Style | None = None
    goal: str = ""
    notes: str = ""
    """More words for the agent."""
    metric: str = ""
    direction: Direction | None = None
    pattern: str | None = None
    listed: tuple[Metric, ...] = ()
    parts: tuple[Part, ...] = ()
    threshold: str = ""
    guard: str = ""
    scope: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    allow_delete: bool = False
    budget: int | None = None
    agents: tuple[str, ...] = ()
    max_cost: float | None = None
    metric_timeout: float | None = None
    samples: int | None = None
    min_gain: float | None = None
    """In per cent."""
    seed: int | None = None
    setup: str = ""
    links: tuple[str, ...] = ()
    focus: str = ""
    areas: tuple[str, ...] = ()
    stack: str = ""
    log_dir: str = ""
    source: str = ""
    """The plan or config that was read, by its name in the project."""
    folder: str = ""
    """Where commands run and globs start, from the project's root."""

    def under(self, other: "Settings") -> Self:
        """These settings, with whatever the other gives in their place."""
        return replace(self, **{name: getattr(other, name) for name in other.given()})

    def given(self) -> list[str]:
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]

    @property
    def weighted(self) -> bool:
        return bool(self.parts) and not self.metric

    @property
    def metrics(self) -> tuple[Metric, ...]:
        if self.weighted:
            return (Metric("score", "", Direction.HIGHER),)
        if self.metric:
            return (Metric("metric", self.metric, self.direction, None, self.pattern),) if self.direction else ()
        return self.listed

    @property
    def gain(self) -> float:
        return MIN_GAIN if self.min_gain is None else self.min_gain / 100

    @property
    def metric_commands(self) -> list[str]:
        return [part.command for part in self.parts] if self.weighted else [one.command for one in self.metrics]

    @property
    def timeout(self) -> float:
        return self.metric_timeout or METRIC_TIMEOUT

    @property
    def limit(self) -> int | None:
        """The most attempts of the whole run."""
        return _BRANCH_BUDGET if self.budget is None and self.style is Style.BRANCH else self.budget

    def missing(self) -> list[str]:
        """The flags that must still be given."""
        described = bool(self.listed or self.parts) and not self.metric
        lacking = {
            "--goal": not (self.goal or self.metric or described),
            "--metric": not (self.metric or described),
            "--direction": not (self.direction or described),
            "--agent": not self.agents,
        }
        return [flag for flag, lacks in lacking.items() if lacks]

    def completed(self) -> Self:
        """With its defaults, and checked. Nothing may be missing."""
        if not self.metric and (self.direction or self.pattern):
            raise HypodbError(f"--direction and --pattern go with --metric, and {self.source} has its own", "Edit it.")
        if self.log_dir and self.style not in (None, Style.BRANCH):
            raise HypodbError(f"The {self.style} style has its own place for its log", "Leave out --log-dir.")
        for metric in self.metrics:
            if metric.pattern is not None:
                check_pattern(metric.pattern)
        if self.target() and self.metrics[0].direction is Direction.STABLE:
            raise HypodbError("A threshold is about the first metric, which is `stable`", "List another one first.")
        goal = self.goal or (self.focus or "Raise the quality score" if self.weighted else self._plain_goal())
        return replace(self, goal=goal, style=self.style or Style.BRANCH)

    def target(self) -> Quantity | None:
        if self.threshold.strip().lower() in ("", "none"):
            return None
        if found := parse_number(self.threshold):
            return found
        raise HypodbError(f'The threshold "{shorten(self.threshold, 40)}" is not a number', "Give one, such as 200ms.")

    def agent_specs(self, root: Path) -> list[AgentSpec]:
        return [parse_agent(text, locate(self.folder, root)) for text in self.agents]

    def _plain_goal(self) -> str:
        first = self.metrics[0]
        verb = {Direction.LOWER: "Lower", Direction.HIGHER: "Raise", Direction.STABLE: "Hold"}[first.direction]
        return f"{verb} {first.command if self.metric else first.name}"

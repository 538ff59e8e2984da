"""What the store hands out about the metric loop."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from itertools import pairwise

Scores = dict[str, float]
"""Values by the name of their metric."""


class Direction(StrEnum):
    LOWER = "lower"
    HIGHER = "higher"
    STABLE = "stable"

    @property
    def sign(self) -> int:
        """What a change is multiplied by to give a gain."""
        return {"lower": -1, "higher": 1, "stable": 0}[self]


class Cause(StrEnum):
    """Why an attempt ended as it did."""

    BETTER = "better"
    SIMPLER = "simpler"
    """As good, with fewer lines."""
    TOLERATED = "tolerated"
    """No better, but within what a plan allows."""
    NO_GAIN = "no-gain"
    UNDECIDED = "undecided"
    GUARD = "guard"
    NO_CHANGE = "no-change"
    PROTECTED = "protected"
    SCOPE = "scope"
    DIRTY = "dirty"
    METRIC_FAILED = "metric-failed"
    AGENT_FAILED = "agent-failed"

    @property
    def status(self) -> str:
        if self in (Cause.BETTER, Cause.SIMPLER, Cause.TOLERATED):
            return "keep"
        return "crash" if self in (Cause.DIRTY, Cause.METRIC_FAILED, Cause.AGENT_FAILED) else "discard"


@dataclass(frozen=True)
class Measured:
    """A metric, as a run remembers it."""

    name: str
    direction: Direction
    command: str = ""
    unit: str = ""
    """That of the baseline's first reading, such as `ms`. All values are in it."""


@dataclass(frozen=True)
class Brief:
    """What is fixed when a run begins."""

    style: str
    """`branch`, `autoimprove`, `iterate` or `plan`; `imported` for a run read from another tool's log."""
    goal: str
    metrics: tuple[Measured, ...]
    """The first is the one that is shown, and that the threshold is about."""
    baseline: Scores
    started: datetime
    log: str
    threshold: float | None = None
    base_commit: str = ""
    branch: str = ""
    """Where the wins go."""
    focus: str = ""
    weighted: bool = False
    """The metric is a score out of 100."""
    offset: int = 0
    """Added to an iteration to number its own branch, so that no branch that was there is touched."""


@dataclass(frozen=True)
class Start:
    after: int
    """How many attempts had been judged."""
    budget: int | None
    tip: str
    scores: Scores
    parts: Scores = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """One run of an agent, and the commit that it led to."""

    agent: str = ""
    commit: str | None = None
    files: tuple[str, ...] = ()
    net_lines: int = 0
    cost: float | None = None
    seconds: float = 0


@dataclass(frozen=True)
class Outcome:
    cause: Cause
    reason: str
    scores: Scores = field(default_factory=dict)
    """Empty where nothing could be measured. They decided the attempt, so a winner's flatter it."""
    tip: str = ""
    """The commit that the next attempt starts from."""
    parts: Scores = field(default_factory=dict)
    """The points that make up a weighted score."""
    rival: Scores = field(default_factory=dict)
    """The incumbent's values beside `scores`. A noisy metric's are from the same pairs."""
    seconds: float = 0


@dataclass(frozen=True)
class Attempt:
    id: str
    row_id: int
    iteration: int
    description: str
    area: str | None
    created_at: datetime
    changes: tuple[Change, ...]
    """The proposal and then each repair."""
    outcome: Outcome | None
    """None while it waits to be measured."""

    @property
    def change(self) -> Change:
        return self.changes[-1]


@dataclass(frozen=True)
class Judged(Attempt):
    outcome: Outcome

    @property
    def status(self) -> str:
        """`keep`, `discard` or `crash`."""
        return self.outcome.cause.status

    @property
    def kept(self) -> bool:
        return self.status == "keep"


@dataclass(frozen=True)
class End:
    reason: str
    baseline: Scores
    best: Scores
    fresh: bool
    """Whether both were measured anew. If not, `best` is what decided the last win, and is no claim."""
    goal_met: bool


@dataclass(frozen=True)
class Run:
    id: str
    row_id: int
    brief: Brief
    starts: tuple[Start, ...]
    attempts: tuple[Judged, ...]
    waiting: Attempt | None
    end: End | None
    """None while it runs, and after an interruption."""

    @property
    def metric(self) -> Measured:
        return self.brief.metrics[0]

    @property
    def wins(self) -> list[Judged]:
        return [attempt for attempt in self.attempts if attempt.kept]

    @property
    def budget(self) -> int | None:
        return self.starts[-1].budget if self.starts else None

    @property
    def cost(self) -> float | None:
        costs = [change.cost for attempt in self.attempts for change in attempt.changes if change.cost is not None]
        return sum(costs) if costs else None

    @property
    def lately(self) -> tuple[Judged, ...]:
        """The attempts since it was last started or resumed."""
        return self.attempts[self.starts[-1].after :] if self.starts else self.attempts

    @property
    def tip(self) -> str:
        """The commit that the next attempt starts from."""
        return self.lately[-1].outcome.tip if self.lately else self.starts[-1].tip

    @property
    def origin(self) -> str:
        """The last commit of the user's own: the base, or one that a resumed run took in."""
        origin = self.brief.base_commit
        for earlier, start in pairwise(self.starts):
            reached = self.attempts[start.after - 1].outcome.tip if start.after > earlier.after else earlier.tip
            origin = origin if start.tip == reached else start.tip
        return origin

    def before(self, iteration: int) -> Start | Outcome:
        """The last measuring of the code that this iteration starts from."""
        start = next((one for one in reversed(self.starts) if one.after < iteration), None)
        since = self.attempts[start.after if start else 0 : iteration - 1]
        won = next((attempt.outcome for attempt in reversed(since) if attempt.kept), None)
        return won or start or Start(0, None, "", self.brief.baseline)

    @property
    def standing(self) -> Scores:
        return self.before(len(self.attempts) + 1).scores

    def meets_goal(self, scores: Scores) -> bool:
        value, threshold = self.value(scores), self.brief.threshold
        return value is not None and threshold is not None and self.metric.direction.sign * (value - threshold) >= 0

    def value(self, scores: Scores) -> float | None:
        """That of the first metric."""
        return scores.get(self.metric.name)

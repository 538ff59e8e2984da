"""What the store hands to the layers above it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from hypodb.belief.confidence import Verdict
from hypodb.belief.gate import Outcomes
from hypodb.belief.lifecycle import Standing, Status
from hypodb.belief.tally import Tally
from hypodb.checks.check import Check
from hypodb.checks.traits import needs_task
from hypodb.workspace.paths import is_outside


class Origin(StrEnum):
    """Who made a check."""

    COMPILED = "compiled"
    USER = "user"
    MODEL = "model"
    PARENT = "parent"
    """A mutation keeps the check of the rule that it rewords."""


class Presence(StrEnum):
    IN_FILE = "in-file"
    ADDED = "added"
    """Entered with `hypothesis add` or by a mutation, and in no file."""
    LEFT = "left"
    NOT_A_RULE = "not-a-rule"


class Action(StrEnum):
    GRADUATE = "graduate"
    KILL = "kill"
    MUTATE = "mutate"
    UNDO = "undo"
    """Never proposed. It takes back the newest decision on its revision that still stands."""


@dataclass(frozen=True)
class Source:
    path: str
    line: int | None = None
    text: str = ""
    """The statement as it was mined there."""
    scope: tuple[str, ...] = ()
    on_demand: bool = False
    named: bool = False
    """The file was given to `seed` by name, so it is read again even though no client would find it."""

    @property
    def outside(self) -> bool:
        return is_outside(self.path)

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Claim:
    """What a revision asserts. Evidence belongs to one claim."""

    statement: str
    domain: str
    safety: bool
    check: Check | None
    check_origin: Origin = Origin.COMPILED

    @property
    def general_check(self) -> Check | None:
        """The check, unless it is only for tasks that list the rule."""
        return None if needs_task(self.check) else self.check


@dataclass(frozen=True)
class Hypothesis:
    """A hypothesis at its current revision."""

    id: str
    row_id: int
    revision_id: int
    revision: int
    claim: Claim
    presence: Presence
    sources: tuple[Source, ...]
    standing: Standing
    experiments: int
    parent: str | None

    @property
    def statement(self) -> str:
        return self.claim.statement

    @property
    def source(self) -> str | None:
        return str(self.sources[0]) if self.sources else None

    @property
    def active(self) -> bool:
        return self.presence in (Presence.IN_FILE, Presence.ADDED) and self.standing.status is not Status.KILLED

    @property
    def on_demand(self) -> bool:
        return bool(self.sources) and all(source.on_demand for source in self.sources)

    @property
    def model_made(self) -> bool:
        """Its finding rests on a model's check or on a model's verdicts."""
        tally = self.standing.tally
        return self.claim.check_origin is Origin.MODEL or bool(tally and tally.judged)


@dataclass(frozen=True)
class Design:
    method: str
    measurement: str
    control: str = ""
    pass_criteria: str = ""
    fail_criteria: str = ""


class Observation(NamedTuple):
    episode: str
    followed: bool
    receipt: str


class Pair(NamedTuple):
    with_rule: Observation
    without_rule: Observation

    @property
    def outcomes(self) -> Outcomes:
        return self.with_rule.followed, self.without_rule.followed


@dataclass(frozen=True)
class Experiment:
    id: str
    row_id: int
    hypothesis: str
    revision_id: int
    revision: int
    design: Design
    tally: Tally | None
    """None where a person designed it."""
    head: str | None
    created_at: datetime
    verdict: Verdict | None
    evidence: str | None
    by_person: bool
    """Whether its verdict is a person's."""
    confidence: float | None
    """The hypothesis's confidence just after the verdict."""

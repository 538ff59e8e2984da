"""What every client's adapter is given, and what it fills in."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from hypodb.agents.fields import Row, parse
from hypodb.agents.paths import Roots
from hypodb.agents.run import Failure
from hypodb.agents.spec import AgentSpec
from hypodb.episodes.episode import Edit, Run, Step

MAX_STEPS = 10_000
_MAX_STEP_CHARACTERS = 16_000_000
# A client that reports its cost as its last act has finished its work, and that work is paid for.
_BUDGET_GRACE_SECONDS = 1.0
# One retry lets a client refresh an expired token. Work that is already paid for is worth a few more.
_FAILED_REQUESTS, _FAILED_REQUESTS_AT_WORK = 2, 5
_LOGIN = re.compile(
    r"\b40[13]\b|unauthori[sz]ed|unauthenticated|authenticat|auth method|api[ _-]?key|not logged in|/login"
    r"|(?:log|sign) ?in again|refresh token|credit balance|billing|insufficient.quota"
    r"|missing environment variable",
    re.IGNORECASE,
)
_RATE_LIMIT = re.compile(
    r"\b(?:429|529)\b|rate[ _-]?limit|too many requests|usage limit|hit your .{0,20}limit|overloaded|quota|exhausted"
    r"|at capacity|high demand",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Job:
    spec: AgentSpec
    workspace: Path
    scratch: Path
    """An empty private folder that is removed after the run."""
    max_cost: float | None = None

    @property
    def origin(self) -> Path:
        return self.workspace.parent / "origin.git"


@dataclass(frozen=True)
class Invocation:
    command: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict)
    unset: frozenset[str] = frozenset()


class Record:
    """What is known of a run so far. Its size is bounded, whatever the agent prints."""

    def __init__(self, job: Job) -> None:
        self.roots = Roots([job.workspace])
        self.steps: list[Step] = []
        self.failed_commands = 0
        self.tokens: int | None = None
        self.cost: float | None = None
        self.model = job.spec.model
        self.answer = ""
        self.finished = False
        """The client said that it had done its work."""
        self.gap = ""
        """Why a command may be missing from the steps."""
        self.failure: Failure | None = None
        self.cause = ""
        self.deadline: float | None = None
        """When to stop the client, on the monotonic clock."""
        self._max_cost = job.max_cost
        self._characters = 0
        self._at_work = False
        self._failed_requests = 0

    def add(self, step: Step, failed: bool = False) -> None:
        self.failed_commands += failed
        self._characters += _size(step)
        if len(self.steps) >= MAX_STEPS or self._characters > _MAX_STEP_CHARACTERS:
            self.gap = "it reported more steps than are kept"
        else:
            self.steps.append(step)

    def spend(self, cost: float | None, tokens: float | None) -> None:
        if tokens is not None:
            self.tokens = (self.tokens or 0) + int(tokens)
        if cost is not None:
            self.cost = (self.cost or 0) + cost
            if self.over_budget() and self.deadline is None:
                self.deadline = time.monotonic() + _BUDGET_GRACE_SECONDS

    def over_budget(self) -> bool:
        return self._max_cost is not None and (self.cost or 0) > self._max_cost

    def fail(self, failure: Failure, cause: str, *, at_once: bool = False) -> None:
        """Note a failure; the first stands. `at_once` stops a client that would go on retrying."""
        if self.failure is None:
            self.failure, self.cause = failure, cause
        if at_once:
            self.deadline = 0.0

    def answered(self) -> None:
        """The model replied, so the login and the server work."""
        self._at_work, self._failed_requests = True, 0

    def retrying(self, failure: Failure, cause: str) -> None:
        """A request failed and the client means to try again, which it may do for minutes or for ever."""
        self._failed_requests += 1
        patient = self._at_work and failure is not Failure.LOGIN
        if self._failed_requests >= (_FAILED_REQUESTS_AT_WORK if patient else _FAILED_REQUESTS):
            self.fail(failure, cause, at_once=True)

    def event(self, line: str) -> Row:
        """A line of the client's stream, or nothing for a line of prose."""
        if not line.startswith("{"):
            return {}
        if (row := parse(line)) is None:
            self.gap = "a line of its stream could not be read"
        return row or {}

    def is_due(self) -> bool:
        return self.deadline is not None and time.monotonic() >= self.deadline


class Adapter(Protocol):
    """One run of one client."""

    login_remedy: str

    def __init__(self, job: Job, record: Record) -> None: ...

    def prepare(self) -> Invocation: ...

    def read(self, line: str) -> None:
        """Take a line of standard output."""

    def read_error(self, line: str) -> None:
        """Take a line of standard error."""

    def finish(self, status: int, errors: str) -> None:
        """Complete the record, and hand back whatever was borrowed. It is called however the run ended."""


def classify(message: str, status: object = None) -> Failure:
    """The kind of a provider's error. Its HTTP status decides, where there is one."""
    if status in (401, 402, 403):
        return Failure.LOGIN
    if status in (429, 529):
        return Failure.RATE_LIMIT
    if isinstance(status, int) and status >= 500:
        return Failure.CRASH
    # A port or a request id can look like a status.
    words = re.sub(r"\w+://\S+|\b\w+(?:-\w+){3,}", "", message[:4000])
    if re.search(r"\b429\b", words):
        return Failure.RATE_LIMIT
    if _LOGIN.search(words):
        return Failure.LOGIN
    return Failure.RATE_LIMIT if _RATE_LIMIT.search(words) else Failure.CRASH


def _size(step: Step) -> int:
    if isinstance(step, Edit):
        return len(step.path) + sum(len(hunk.added) + len(hunk.removed) for hunk in step.hunks)
    return len(step.command if isinstance(step, Run) else step.path)

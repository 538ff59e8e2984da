"""What one run of an agent gave."""

from dataclasses import dataclass
from enum import Enum

from hypodb.episodes.episode import Step


class Failure(Enum):
    LOGIN = "login"
    RATE_LIMIT = "rate limit"
    TIMEOUT = "timeout"
    CRASH = "crash"
    BUDGET = "budget"
    STOPPED = "stopped"


@dataclass(frozen=True)
class AgentRun:
    steps: tuple[Step, ...] = ()
    """What it did, in order. A call that was denied or blocked did not happen and is left out."""
    shows_commands: bool = True
    """False where `steps` may lack a command that ran."""
    failed_commands: int = 0
    tokens: int | None = None
    """Input, cached input and output together."""
    cost: float | None = None
    """In US dollars, as the client reports it."""
    seconds: float = 0.0
    model: str | None = None
    answer: str = ""
    """Its whole final message. It is not redacted, because it may be data to parse."""
    summary: str = ""
    """One redacted line about its change."""
    failure: Failure | None = None
    note: str = ""
    """One redacted line: the cause of a failure, or why commands may be missing."""
    remedy: str = ""
    """What the user can do about a LOGIN failure."""

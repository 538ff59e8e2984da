"""A trial, and what the dispatcher asks of whoever plans them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy.orm import Session

from hypodb.methods.tasks.task import Task
from hypodb.methods.trials.runner import RunSpec
from hypodb.store.trials import StoredTrial


@dataclass
class Trial:
    purpose: str
    task: Task
    plan: dict[str, Any]
    specs: Sequence[RunSpec]
    id: int | None = None
    done: frozenset[int] = frozenset()
    """The arms that an earlier invocation finished."""
    void: bool = False


class Planner(Protocol):
    purpose: str

    def unfinished(self) -> Iterable[Trial]:
        """Trials of which one run is stored."""

    def next_trial(self, under_way: int) -> Trial | None: ...

    def record(self, session: Session, trial: StoredTrial) -> None:
        """Called once with both runs, in the transaction that stores the second."""

    def status(self) -> Sequence[str]: ...

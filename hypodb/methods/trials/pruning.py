"""The pruned instruction files against the original, before a removal is offered.

Task success and cost cannot be pinned on one rule of many, so they are reported for the whole file.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from hypodb.methods.tasks.task import Task
from hypodb.methods.trials.bench import Bench
from hypodb.methods.trials.dispatch import Dispatcher
from hypodb.methods.trials.planning import Trial
from hypodb.methods.trials.result import Result
from hypodb.store.records import Hypothesis
from hypodb.store.trials import StoredRun, StoredTrial, list_trials
from hypodb.text import count

PAIRS = 5
_PURPOSE = "pruning"


@dataclass(frozen=True)
class Pruned:
    removed: int
    original: Sequence[StoredRun]
    pruned: Sequence[StoredRun]

    def objections(self, hypothesis: str) -> Iterator[str]:
        """Too few pairs for the gate, so these are reasons to look and no verdict."""
        enough = min(2, len(self.original))
        if _successes(self.original) - _successes(self.pruned) >= enough:
            yield "The pruned files did worse."
        original, pruned = (_broken(runs, hypothesis) for runs in (self.original, self.pruned))
        if pruned - original >= enough:
            yield (
                f"With the pruned files it was broken in {pruned} of {count(len(self.pruned), 'run')}, "
                f"against {original}. Another of the removed rules may have been doing its work: keep one of them."
            )

    def __str__(self) -> str:
        results = [Result.from_data(run.result) for run in self.original]
        verb = (
            "passed `verify`"
            if all(result.verified is not None for result in results)
            else "made a change (not every task has a `verify`)"
        )
        return (
            f"Trialled with {count(self.removed, 'rule')} removed together: "
            f"{_successes(self.pruned)} of {len(self.pruned)} runs {verb}, "
            f"against {_successes(self.original)} with the original. "
            f"A run cost {_cost(self.pruned)}, against {_cost(self.original)}."
        )


def _successes(runs: Sequence[StoredRun]) -> int:
    return sum(Result.from_data(run.result).succeeded for run in runs)


def _broken(runs: Sequence[StoredRun], hypothesis: str) -> int:
    return sum(Result.from_data(run.result).scores.get(hypothesis, ("",))[0] == "broken" for run in runs)


def _cost(runs: Sequence[StoredRun]) -> str:
    results = [Result.from_data(run.result) for run in runs]
    if all(run.cost is not None for run in runs):
        return f"${sum(run.cost or 0 for run in runs) / len(runs):.3f}"
    if all(result.tokens is not None for result in results):
        return f"{sum(result.tokens or 0 for result in results) / len(runs):,.0f} tokens"
    return f"{sum(result.seconds for result in results) / len(runs):.1f} s"


def pruning_results(session: Session) -> dict[int, Pruned]:
    """The latest trial of a pruned file that lacked each rule, by revision id."""
    groups: dict[tuple[str, tuple[int, ...]], list[StoredTrial]] = {}
    for trial in list_trials(session, _PURPOSE):
        if len(trial.runs) == 2:
            groups.setdefault((trial.agent, tuple(trial.plan["removed"])), []).append(trial)
    return {
        revision: Pruned(
            len(removed), *([trial.runs[(trial.plan["pruned_arm"] + side) % 2] for trial in trials] for side in (1, 0))
        )
        for (_, removed), trials in groups.items()
        for revision in removed
    }


class Pruning:
    purpose = _PURPOSE

    def __init__(
        self, bench: Bench, dispatcher: Dispatcher, doomed: Sequence[Hypothesis], tasks: Sequence[Task]
    ) -> None:
        self._bench, self._dispatcher, self._arms = bench, dispatcher, bench.arms()
        self._tasks = [task for task in tasks if task.verify] or tasks
        self._checks = {one.id: check for one in doomed if (check := one.claim.general_check)}
        self._removed = sorted(one.revision_id for one in doomed)
        self._files = self._arms.files(), self._arms.files(without=[one.id for one in doomed], as_evolve=True)
        earlier = self._stored()
        self._done, self._planned = sum(len(trial.runs) == 2 for trial in earlier), len(earlier)

    def unfinished(self) -> Iterator[Trial]:
        by_key = {task.key: task for task in self._tasks}
        for trial in self._stored():
            task = by_key.get(trial.plan["task"])
            if (
                task
                and len(trial.runs) == 1
                and not trial.void
                and trial.plan == self._plan(task, trial.plan["pruned_arm"])
            ):
                yield replace(self._trial(task, trial.plan["pruned_arm"]), id=trial.id, done=frozenset(trial.runs))

    def next_trial(self, under_way: int) -> Trial | None:
        tasks = [task for task in self._tasks if task.key not in self._dispatcher.dropped]
        if self._done + under_way >= PAIRS or not tasks:
            return None
        self._planned += 1
        # The two files take turns to go first, since the second run can profit from a provider's cache.
        return self._trial(tasks[self._planned % len(tasks)], self._planned % 2)

    def record(self, session: Session, trial: StoredTrial) -> None:
        self._done += trial.plan["removed"] == self._removed

    def status(self) -> list[str]:
        return [f"The pruned files against the original: {self._done} of {PAIRS} pairs"]

    def _stored(self) -> list[StoredTrial]:
        with self._bench.store.read() as session:
            earlier = list_trials(session, _PURPOSE, self._bench.settings.agent_name)
        return [trial for trial in earlier if trial.plan["removed"] == self._removed]

    def _plan(self, task: Task, pruned_arm: int) -> dict[str, object]:
        return {
            "task": task.key,
            "commit": task.commit,
            "files": self._arms.digest,
            "removed": self._removed,
            "pruned_arm": pruned_arm,
        }

    def _trial(self, task: Task, pruned_arm: int) -> Trial:
        specs = [self._bench.spec(task, self._arms, self._files[arm == pruned_arm]) for arm in (0, 1)]
        return Trial(
            _PURPOSE, task, self._plan(task, pruned_arm), [replace(spec, checks=self._checks) for spec in specs]
        )

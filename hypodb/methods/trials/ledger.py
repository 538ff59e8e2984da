"""The store's side of running trials: who does which, and that each finished run counts exactly once."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy.orm import Session

from hypodb.agents.run import AgentRun
from hypodb.methods.trials.planning import Planner, Trial
from hypodb.methods.trials.runner import Ran
from hypodb.methods.trials.spool import Spool
from hypodb.store import leases
from hypodb.store import trials as stored
from hypodb.store.connection import Store
from hypodb.store.database import Unavailable


class Ledger:
    def __init__(self, store: Store, spool: Spool, agent: str) -> None:
        self._store, self._spool, self._agent = store, spool, agent
        self._holder, self._renewed = leases.new_holder(), time.monotonic()
        self._outage: Unavailable | None = None
        self.spooled: set[tuple[int, int]] = set()
        """Finished runs that the store could not take."""

    @contextmanager
    def claiming(self, subjects: Iterable[str] = ()) -> Iterator[set[str]]:
        """Those of the subjects that no other process has. Every claim ends with the block."""
        try:
            with self._store.write() as session:
                taken = {subject for subject in subjects if leases.take(session, self._holder, subject)}
            yield taken
        finally:
            with suppress(Unavailable), self._write() as session:
                leases.release(session, self._holder)

    def renew(self) -> None:
        """A store that is away for now is no reason to end runs that are paid for: it may be back when they finish."""
        if time.monotonic() - self._renewed >= leases.RENEW_SECONDS:
            with suppress(Unavailable), self._store.write() as session:
                leases.renew(session, self._holder)
            self._renewed = time.monotonic()

    def begin(self, trial: Trial, arm: int) -> bool:
        """Whether this run is still to do, and is ours. A new trial is stored first."""
        with self._write() as session:
            if trial.id is None:
                trial.id = stored.add_trial(session, trial.purpose, self._agent, trial.task.name, trial.plan)
            found = stored.get_trial(session, trial.id)
            if not found or found.void or arm in found.runs or not self._claim(session, trial.id):
                return False
        self._spool.reserve(trial.id, arm)
        return True

    def abandon(self, trial: Trial, arm: int) -> None:
        assert trial.id
        self._spool.drop(trial.id, arm)

    def save(self, trial: Trial, arm: int, ran: Ran, planner: Planner) -> None:
        assert trial.id
        run = _columns(ran.run, ran.result.to_data()) | ({"failure": stored.WORKER_LOST} if ran.lost else {})
        entry = {"agent": self._agent, "plan": trial.plan, "run": run, "judge": ran.judge and _columns(ran.judge, {})}
        if not ran.run.failure and self._spool.put(trial.id, arm, entry):
            self.spooled.add((trial.id, arm))
        with self._write() as session:
            self._enter(session, trial.id, arm, entry, planner)
        self._spool.drop(trial.id, arm)
        self.spooled.discard((trial.id, arm))

    def save_answer(self, purpose: str, run: AgentRun) -> None:
        with self._write() as session:
            stored.add_run(session, purpose, self._agent, **_columns(run, {}))

    def recover(self, planner: Planner) -> None:
        """Store the runs that an earlier invocation finished and could not store."""
        for number, arm in self._spool:
            with self._write() as session:
                trial = stored.get_trial(session, number)
                if trial and not self._claim(session, number):
                    continue
                entry = self._spool.get(number, arm)
                # A store that was made anew can have another trial of that number.
                if trial and entry and (entry["agent"], entry["plan"]) == (trial.agent, trial.plan):
                    if (trial.agent, trial.purpose) != (self._agent, planner.purpose):
                        continue
                    if arm not in trial.runs:
                        self._enter(session, number, arm, entry, planner)
            self._spool.drop(number, arm)

    def _claim(self, session: Session, trial: int) -> bool:
        return leases.take(session, self._holder, f"trial {trial}")

    def _enter(self, session: Session, number: int, arm: int, entry: dict[str, Any], planner: Planner) -> None:
        """It goes by the stored runs and not by the claim, which may have expired while this process slept."""
        trial = stored.get_trial(session, number)
        assert trial
        columns = entry["run"] | ({"failure": stored.REPEATED} if arm in trial.runs else {})
        run = stored.add_run(session, trial.purpose, self._agent, trial=number, arm=arm, **columns)
        if entry["judge"]:
            stored.add_run(session, "judgement", self._agent, **entry["judge"])
        if columns["failure"] is None and trial.runs and not trial.void:
            planner.record(session, trial._replace(runs={**trial.runs, arm: run}))

    @contextmanager
    def _write(self) -> Iterator[Session]:
        """After one failure the invocation is ending, and must not wait out a time limit for each run."""
        if self._outage:
            raise self._outage
        try:
            with self._store.write() as session:
                yield session
        except Unavailable as error:
            self._outage = error
            raise


def _columns(run: AgentRun, result: dict[str, Any]) -> dict[str, Any]:
    failure, result = (run.failure.value, {"note": run.note}) if run.failure else (None, result)
    return {"model": run.model, "cost": run.cost, "failure": failure, "result": result}
